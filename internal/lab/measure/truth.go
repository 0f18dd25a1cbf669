package measure

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/predict"
)

// memory is the most of the past that is kept for a client that has stopped following.
const memory = 20 * time.Second

// placed is a unit's place, in tiles.
type placed struct {
	id  game.UnitID
	own bool
	pos predict.Vec
}

// places is sorted by ID.
type places []placed

func (p places) find(id game.UnitID) (predict.Vec, bool) {
	i, found := slices.BinarySearchFunc(p, id, func(u placed, id game.UnitID) int { return cmp.Compare(u.id, id) })
	if !found {
		return predict.Vec{}, false
	}
	return p[i].pos, true
}

// step is the world as one tick left it. It never changes.
type step struct {
	tick  game.Tick
	when  time.Time
	units places
}

// record is what the host has done. A copy stays as it was.
type record struct {
	steps         []*step // of consecutive ticks, up to the newest
	first         *step
	lastMove      game.Tick
	rails, others Rails
}

// truth hands the record from the host's goroutine to the client's.
type truth struct {
	mu     sync.Mutex
	record record
}

func (t *truth) add(w *game.World, now time.Time) {
	s := &step{tick: w.Tick, when: now, units: make(places, len(w.Units))}
	for i := range w.Units {
		u := &w.Units[i]
		s.units[i] = placed{u.ID, u.Player == Player, predict.Vec{X: u.Pos.X.Tiles(), Y: u.Pos.Y.Tiles()}}
	}

	t.mu.Lock()
	defer t.mu.Unlock()
	r := &t.record
	if last := r.newest(); last != nil && !slices.Equal(last.units, s.units) {
		r.lastMove = w.Tick
	}
	r.first, r.steps = cmp.Or(r.first, s), append(r.steps, s)
	r.forget(w.Tick - w.Rules.TickRate.Ticks(memory))
	for _, spell := range w.Spells() {
		if rail := w.Rules.Kinds.Ability(spell.Kind).Effect == game.Rail; rail && spell.Player == Player {
			r.rails.count(spell)
		} else if rail {
			r.others.count(spell)
		}
	}
}

// since returns the record, and gives up for good its steps before a tick.
func (t *truth) since(tick game.Tick) record {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.record.forget(tick)
	return t.record
}

func (r *record) forget(before game.Tick) {
	for len(r.steps) > 1 && r.steps[0].tick < before {
		r.steps = r.steps[1:]
	}
}

// newest returns nil before the first tick.
func (r *record) newest() *step {
	if len(r.steps) == 0 {
		return nil
	}
	return r.steps[len(r.steps)-1]
}

// at returns nil for a tick that is forgotten or yet to come.
func (r *record) at(tick game.Tick) *step {
	if len(r.steps) == 0 || tick < r.steps[0].tick || tick > r.newest().tick {
		return nil
	}
	return r.steps[tick-r.steps[0].tick]
}

func (r *Rails) count(rail game.Spell) {
	if r.Shots++; rail.Hit != 0 {
		r.Hits++
	}
}
