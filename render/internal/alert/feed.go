// Package alert notices what a player should be told of, wherever they are looking.
package alert

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/camera"
)

// Kind says what an alert is about.
type Kind uint8

// The kinds of alert.
const (
	UnitsAttacked Kind = iota + 1 // off screen
	CoreAttacked
	WellTaken     // by the player's team
	WellContested // an enemy is taking one of the team's
	WellLost
	WellClaimed // by an enemy, from somebody else
	PlayerOut
	SupplyCapped
	DefeatNear // an enemy team has most of the winning score
	AllyMet    // at the start, to show where help is
	Snagged    // units cannot do as they were told
)

// Urgent reports whether the player stands to lose something by not looking.
func (k Kind) Urgent() bool {
	return k != WellTaken && k != WellClaimed && k != PlayerOut && k != AllyMet && k != Snagged
}

// Alert is one thing that happened.
type Alert struct {
	Kind   Kind
	Player game.Player // whom it is about, if anyone
	Why    game.Why    // for Snagged
	Place  predict.Vec
	Placed bool // it has a Place
	At     time.Time
}

const (
	// Lifetime is how long an alert is shown.
	Lifetime = 5 * time.Second
	// Shown is the most alerts that are shown at once.
	Shown = 3

	// An alert is not repeated within quietTime and quietRange tiles of its like,
	// so that one fight is one alert.
	quietTime  = 15 * time.Second
	quietRange = 14
)

// Feed makes alerts from one view after another. The zero value is ready.
type Feed struct {
	recent []Alert // oldest first
	last   Alert   // the foremost with a place, when one was last shown
	urgent bool

	started bool
	before  game.Status
	capped  bool
}

// Update follows a new view, and reports whether it raised an urgent alert.
func (f *Feed) Update(v *online.View, onScreen func(predict.Vec) bool, now time.Time) bool {
	f.recent = slices.DeleteFunc(f.recent, func(a Alert) bool { return now.Sub(a.At) >= quietTime })
	f.urgent = false
	switch {
	case v.Status.Result.Over():
	case !f.started:
		f.allies(v, now)
	default:
		f.hits(v, onScreen, now)
		f.snags(v, now)
		f.wells(v, now)
		f.players(v, now)
		f.scores(v, now)
	}
	f.started, f.before = true, v.Status
	for _, a := range f.Showing(now) {
		if a.Placed {
			f.last = a
		}
	}
	return f.urgent
}

// Showing returns the alerts to show, the foremost last: urgent ones come after mere
// news, and newer after older.
func (f *Feed) Showing(now time.Time) (showing []Alert) {
	for _, urgent := range [...]bool{false, true} {
		for _, a := range f.recent {
			if a.Kind.Urgent() == urgent && now.Sub(a.At) < Lifetime {
				showing = append(showing, a)
			}
		}
	}
	return showing[max(len(showing)-Shown, 0):]
}

// Last returns the place of the foremost alert or, if none is showing, of the last that was.
func (f *Feed) Last() (predict.Vec, bool) { return f.last.Place, f.last.Placed }

func (f *Feed) allies(v *online.View, now time.Time) {
	for i, start := range v.Rules.Starts {
		if p := game.Player(i + 1); p != v.Player && !v.Rules.Hostile(p, v.Player) {
			f.raise(Alert{Kind: AllyMet, Player: p, Place: camera.Tiles(start), Placed: true, At: now})
		}
	}
}

func (f *Feed) hits(v *online.View, onScreen func(predict.Vec) bool, now time.Time) {
	for _, e := range v.Events {
		switch hit := e.Kind == online.Shielded || e.Kind == online.Damaged || e.Kind == online.Died; {
		case !hit || e.Player != v.Player:
		case e.UnitKind == game.Core:
			f.raiseOnce(Alert{Kind: CoreAttacked, Place: e.From, Placed: true, At: now})
		case !onScreen(e.From):
			f.raiseOnce(Alert{Kind: UnitsAttacked, Place: e.From, Placed: true, At: now})
		}
	}
}

// snags raises one alert for a group, and another as soon as that has gone: each answers an order.
func (f *Feed) snags(v *online.View, now time.Time) {
	for _, e := range v.Events {
		if e.Kind == online.Snagged && !slices.ContainsFunc(f.recent, func(a Alert) bool { return a.Why == e.Why && now.Sub(a.At) < Lifetime }) {
			f.raise(Alert{Kind: Snagged, Why: e.Why, Place: e.From, Placed: true, At: now})
		}
	}
}

func (f *Feed) wells(v *online.View, now time.Time) {
	ours := func(p game.Player) bool { return !v.Rules.Hostile(p, v.Player) }
	for i, place := range v.Rules.Wells {
		was, is := f.before.Wells[i], v.Status.Wells[i]
		a := Alert{Player: is.Owner, Place: camera.Tiles(place), Placed: true, At: now}
		switch {
		case is.Owner == game.Neutral:
			continue
		case is.Owner == was.Owner:
			if ours(is.Owner) && is.Taker != game.Neutral && was.Taker == game.Neutral {
				a.Kind = WellContested
				f.raiseOnce(a)
			}
			continue
		case ours(is.Owner):
			a.Kind = WellTaken
		case ours(was.Owner):
			a.Kind = WellLost
			f.recent = slices.DeleteFunc(f.recent, func(b Alert) bool { return b.Kind == WellContested && b.Place == a.Place })
		default:
			a.Kind = WellClaimed
		}
		f.raise(a)
	}
}

func (f *Feed) players(v *online.View, now time.Time) {
	for p, out := range v.Status.Out {
		if out && !f.before.Out[p] {
			f.raise(Alert{Kind: PlayerOut, Player: game.Player(p), At: now})
		}
	}
	e := &v.Status.Economy
	capped := e.Queued > 0 && e.Ready == 0 && e.Supply+v.Rules.Kinds.Stats(e.Queue[0]).Supply > v.Rules.MaxSupply()
	if capped && !f.capped {
		f.raiseOnce(Alert{Kind: SupplyCapped, At: now})
	}
	f.capped = capped
}

func (f *Feed) scores(v *online.View, now time.Time) {
	nearScore := v.Rules.WinningScore() * 4 / 5 // in a duel that leaves 40 seconds to answer, against every well
	for p := game.Player(1); p <= game.MaxPlayers; p++ {
		if team := v.Rules.Team(p); v.Rules.Hostile(p, v.Player) && f.before.Scores[team] < nearScore && v.Status.Scores[team] >= nearScore {
			f.raiseOnce(Alert{Kind: DefeatNear, Player: p, At: now})
		}
	}
}

func (f *Feed) raiseOnce(a Alert) {
	if !slices.ContainsFunc(f.recent, func(b Alert) bool { return b.Kind == a.Kind && b.Place.Sub(a.Place).Len() < quietRange }) {
		f.raise(a)
	}
}

func (f *Feed) raise(a Alert) {
	f.recent, f.urgent = append(f.recent, a), f.urgent || a.Kind.Urgent()
}
