// Package casting works out what the ability key would do: which kind of the
// selected units it speaks to, which one of them would cast, or why none can.
package casting

import (
	"math"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/selection"
)

// preferred is the order in which abilities are offered: those that hurt come first.
var preferred = [...]game.Effect{game.Rail, game.Barrage, game.Slam, game.Leap, game.Dash}

// patience is how long a unit that was told to cast is passed over, if nothing comes of it.
const patience = 3 * time.Second

// Roster follows the casters in a selection. The zero value is ready.
type Roster struct {
	active game.Kind
	chosen bool // active stands; if not, it is picked afresh
	pinned bool // the player chose it, so it stands even with nobody ready

	// Without prediction a cooldown shows a round trip late. Until then only this
	// keeps a second press from going to the same unit.
	spent []spent
}

type spent struct {
	unit game.UnitID
	kind game.Kind
	at   time.Time
}

// Reset forgets the active kind, for a new selection.
func (r *Roster) Reset() { r.chosen, r.pinned = false, false }

// Spend notes that a unit has been told to cast, or a Core to recall.
func (r *Roster) Spend(u *online.Unit, now time.Time) {
	r.spent = append(r.spent, spent{u.ID, u.Kind, now})
}

// Update follows a new view.
func (r *Roster) Update(v *online.View, now time.Time) {
	r.spent = slices.DeleteFunc(r.spent, func(s spent) bool {
		refused := slices.ContainsFunc(v.Events, func(e online.Event) bool {
			// A refused Recall names one of its passengers, and not the Core.
			return e.Kind == online.Refused && e.UnitKind == s.kind && (e.Unit == s.unit || s.kind == game.Core)
		})
		u := v.Find(s.unit)
		return refused || u == nil || u.Cooldown > 0 || now.Sub(s.at) >= patience
	})
}

// Choose settles the active kind and returns its stock, which has no Units if no
// caster is selected. A kind stays active while it has a caster ready, so that the
// key does not change its meaning under the player's finger; with hold it stays regardless.
func (r *Roster) Choose(v *online.View, s *selection.Selection, hold bool) Stock {
	stocks := r.stocks(v, s)
	best := stocks[r.active]
	if !r.chosen || best.Units == 0 {
		best, r.pinned = Stock{}, false
	} else if hold || r.pinned {
		return best
	}
	for _, effect := range preferred {
		for _, other := range stocks {
			if other.Units > 0 && v.Rules.Kinds.Ability(other.Kind).Effect == effect && (best.Units == 0 || best.Ready == 0 && other.Ready > 0) {
				best = other
			}
		}
	}
	r.active, r.chosen = best.Kind, best.Units > 0
	return best
}

// Cycle makes the next kind in the selection active, and reports whether there is another.
func (r *Roster) Cycle(v *online.View, s *selection.Selection) bool {
	from, stocks := r.Choose(v, s, true).Kind, r.stocks(v, s)
	for step := game.Kind(1); step < game.MaxKinds; step++ {
		if kind := (from + step) % game.MaxKinds; stocks[kind].Units > 0 {
			r.active, r.pinned = kind, true
			return true
		}
	}
	return false
}

// Caster returns the unit of the active kind that is to cast, or nil if none is
// ready. It is the nearest to the aim or, for an ability that is not aimed, to an enemy.
func (r *Roster) Caster(v *online.View, s *selection.Selection, aim predict.Vec) (caster *online.Unit) {
	least := math.Inf(1)
	for i := range v.Units {
		u := &v.Units[i]
		if u.Kind != r.active || !s.Has(u.ID) || r.verdict(v, u) != game.Accepted {
			continue
		}
		distance := u.Pos.Sub(aim).Len()
		if !v.Rules.Kinds.Ability(u.Kind).Aimed() {
			if gap, found := EnemyDistance(v, u.Pos); found {
				distance = gap
			}
		}
		if distance < least {
			caster, least = u, distance
		}
	}
	return caster
}

// EnemyDistance returns how many tiles from a place the nearest enemy in sight is, if any is.
func EnemyDistance(v *online.View, from predict.Vec) (tiles float64, found bool) {
	tiles = math.Inf(1)
	for i := range v.Units {
		if u := &v.Units[i]; v.Rules.Hostile(u.Player, v.Player) {
			tiles, found = min(tiles, u.Pos.Sub(from).Len()), true
		}
	}
	return tiles, found
}
