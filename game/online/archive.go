package online

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/record"
)

// Archive is the past of a match, tick by tick: a [Replay], or what a [Live] has kept of one that is being played.
type Archive interface {
	// Ticks returns the first that it has, and the last.
	Ticks() (first, last game.Tick)
	// At returns a tick, or the nearest that it has.
	At(game.Tick) (*Recorded, error)
	// NewScreen returns one that has shown nothing yet.
	NewScreen() *Screen

	playedBy() *game.Rules
}

func (r *Replay) playedBy() *game.Rules { return r.Rules }

// A [Live] keeps liveTime of a match, or less if that would be more than liveUnits over all its ticks.
const (
	liveTime  = 10 * time.Second
	liveUnits = 1 << 18
)

// Live keeps the last seconds of a host's match, for a window in the same process. That
// includes all that the fog hides, so it is for matches against bots. The zero value is ready for [HostOptions].
type Live struct {
	match atomic.Pointer[recent]
	world *game.World // that it is of; only the host touches this
}

// Archive returns the match that is being played, or nil. A match that starts again is another Archive.
func (l *Live) Archive() Archive {
	if r := l.match.Load(); r != nil {
		return r
	}
	return nil
}

// record implements [sim.Game.OnRecord].
func (l *Live) record(s *state, seats []record.Seat) {
	r := l.match.Load()
	if s.world != l.world {
		l.world, r = s.world, &recent{title: s.title, rules: new(game.NewWorld(s.world.Rules).Rules)} // with a terrain of its own
	}
	t := &Recorded{Seats: slices.Clone(seats), rules: r.rules}
	kept := &t.frame.State.stored
	*kept = s.stored
	kept.Units, kept.Pending, kept.seen, kept.scripts = slices.Clone(kept.Units), slices.Clone(kept.Pending), slices.Clone(kept.seen), slices.Clone(kept.scripts)
	kept.spells, kept.orders = slices.Clone(kept.spells), slices.Clone(kept.orders)
	t.State, t.Spells, t.Orders = &kept.State, kept.spells, kept.orders
	r.add(t)
	l.match.Store(r)
}

// recent is the last ticks of one match. The host adds to it while a window reads it; a tick never changes.
type recent struct {
	title string
	rules *game.Rules

	mu    sync.Mutex
	ticks []*Recorded
	units int
}

func (r *recent) add(t *Recorded) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ticks, r.units = append(r.ticks, t), r.units+len(t.Units)
	for len(r.ticks) > int(r.rules.TickRate.Ticks(liveTime)) || r.units > liveUnits {
		r.units -= len(r.ticks[0].Units)
		r.ticks = slices.Delete(r.ticks, 0, 1)
	}
}

func (r *recent) Ticks() (first, last game.Tick) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.ticks[0].Tick, r.ticks[len(r.ticks)-1].Tick
}

func (r *recent) At(tick game.Tick) (*Recorded, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.ticks[min(max(int(tick-r.ticks[0].Tick), 0), len(r.ticks)-1)], nil
}

func (r *recent) NewScreen() *Screen    { return newScreen(r) }
func (r *recent) playedBy() *game.Rules { return r.rules }
