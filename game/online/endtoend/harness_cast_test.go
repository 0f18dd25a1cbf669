package endtoend

import (
	"slices"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/host"
	"example.com/headstart/predict"
)

// synced sets the host's rates and its lag compensation.
func synced(s host.Sync) func(*online.HostOptions) { return func(o *online.HostOptions) { o.Sync = s } }

// afterTick has the host show its world to f after each step.
func afterTick(f func(*game.World)) func(*online.HostOptions) {
	return func(o *online.HostOptions) {
		record := o.OnTick
		o.OnTick = func(world *game.World) {
			f(world)
			record(world)
		}
	}
}

// skirmish makes the host play a whole match, which has Wardens, walls and fog.
func skirmish(ground game.Map, teams ...game.Team) func(*online.HostOptions) {
	return func(o *online.HostOptions) { o.Scenario, o.Setup = nil, &game.Setup{Map: &ground, Teams: teams} }
}

func newTerrain(t *testing.T, width, height int, wall func(x, y int) bool) *game.Terrain {
	t.Helper()
	terrain, err := game.NewTerrain(width, height, wall)
	check(t, err)
	return terrain
}

// first returns a player's first unit of some kind.
func (m *match) first(player game.Player, kind game.Kind) game.Unit {
	units := m.truth.at(m.truth.tick())
	return units[slices.IndexFunc(units, func(u game.Unit) bool { return u.Player == player && u.Kind == kind })]
}

func (p *player) cast(unit game.UnitID, at predict.Vec) {
	p.match.t.Helper()
	check(p.match.t, p.Order(game.Order{Verb: game.Cast, Units: []game.UnitID{unit}, To: place(at)}))
}

func (p *player) recall(units ...game.UnitID) {
	p.match.t.Helper()
	check(p.match.t, p.Order(game.Order{Verb: game.Recall, Units: units}))
}

// step runs the match up to and including p's next frame.
func (p *player) step() { p.match.run(time.Until(p.nextFrame)) }

// until runs the match until one of p's frames meets a condition.
func (p *player) until(met func() bool) {
	p.match.t.Helper()
	for deadline := time.Now().Add(time.Minute); !met(); p.step() {
		if time.Now().After(deadline) {
			p.match.t.Fatal("a minute has passed, and what was awaited has not come")
		}
	}
}

func place(v predict.Vec) game.Vec { return game.At(v.X, v.Y) }

// tape is the casts and events that one player was shown.
type tape struct {
	events map[online.EventKind][]timed[online.Event]
	casts  []timed[online.Cast]
}

// timed is something in one frame.
type timed[T any] struct {
	is          T
	frame       int           // from 1, on this tape
	after       time.Duration // since the tape began
	own, remote float64
}

// tape records from the next frame on. It takes the place of any onFrame.
func (p *player) tape() *tape {
	tp, frame, began := &tape{events: map[online.EventKind][]timed[online.Event]{}}, 0, time.Now()
	p.onFrame = func(v *online.View) {
		frame++
		for _, e := range v.Events {
			tp.events[e.Kind] = append(tp.events[e.Kind], timed[online.Event]{e, frame, time.Since(began), v.OwnTick, v.RemoteTick})
		}
		for _, c := range v.Casts {
			tp.casts = append(tp.casts, timed[online.Cast]{c, frame, time.Since(began), v.OwnTick, v.RemoteTick})
		}
	}
	return tp
}

// only returns the one event of some kind, and fails unless there is just one.
func (tp *tape) only(t *testing.T, kind online.EventKind) timed[online.Event] {
	t.Helper()
	if len(tp.events[kind]) != 1 {
		t.Fatalf("events of kind %d: %+v, want one", kind, tp.events[kind])
	}
	return tp.events[kind][0]
}

// of returns the part of the tape that is about one unit.
func (tp *tape) of(unit game.UnitID) *tape {
	part := &tape{events: map[online.EventKind][]timed[online.Event]{}}
	part.casts = slices.DeleteFunc(slices.Clone(tp.casts), func(c timed[online.Cast]) bool { return c.is.Unit != unit })
	for kind, events := range tp.events {
		part.events[kind] = slices.DeleteFunc(slices.Clone(events), func(e timed[online.Event]) bool { return e.is.Unit != unit })
	}
	return part
}

// wantUnbroken fails unless the tape has one cast, in every frame from its first
// to its last, that never goes back.
func (tp *tape) wantUnbroken(t *testing.T) {
	t.Helper()
	if len(tp.casts) == 0 {
		t.Fatal("no cast was drawn")
	}
	for i, c := range tp.casts[1:] {
		was := tp.casts[i]
		launched := c.is.Flying && !was.is.Flying
		if c.frame != was.frame+1 || !launched && (c.is.Flying != was.is.Flying || c.is.Progress < was.is.Progress) {
			t.Fatalf("%+v is followed by %+v", was, c)
		}
	}
}
