package host

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/headstart/net/internal/wire"
)

// lobby is who is on a host and which rooms they are in.
//
// One lock covers all of it. Nothing that is slow happens under it: a match is
// only left errands (errands.go), so the lobby never waits for a tick.
type lobby struct {
	options  *Options // with its defaults filled in
	log      *slog.Logger
	counters *counters
	fixed    *room // on a host with no lobby, its one room

	ctx     context.Context // of every match
	matches sync.WaitGroup
	lastID  atomic.Int64 // of any match

	mu       sync.Mutex
	sync     Sync
	members  map[*member]struct{}
	rooms    []*room // oldest first
	lastRoom wire.RoomID
	said     transcript    // by those who are in no room
	observed *match        // the one that OnTick sees
	drained  chan struct{} // nil until draining; closed once no match is being played
}

// arrive lets a member in: to its own seat if it is resuming, to the one room if
// there is no lobby, and otherwise to the list of rooms.
func (l *lobby) arrive(m *member, hello *wire.Hello) (*member, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	m.tokens = hello.Tokens
	if l.fixed != nil {
		l.fixed.lapse()
	}
	r, kept := l.keptFor(m.tokens, hello.Resume)
	lost := hello.Resume && kept == nil
	welcome := &wire.Welcome{Seated: l.fixed != nil || hello.Resume && !lost, Lobby: l.fixed == nil, Watching: l.options.Spectators}
	for _, board := range l.options.maps {
		welcome.Maps = append(welcome.Maps, mapName(board))
	}
	switch {
	case lost && l.fixed != nil:
		return nil, errSeatGone
	case l.drained != nil && kept == nil:
		return nil, errDraining
	case l.fixed != nil && kept == nil && l.fixed.vacancy() == nil && !l.fixed.canWatch():
		return nil, refuseAt(causeFull, "the match is full: every one of its seats (%d) is taken", len(l.fixed.slots))
	}

	l.rename(m, hello.Name)
	l.members[m] = struct{}{}
	m.notify(&wire.Notice{Welcome: welcome})
	switch {
	case lost:
		l.refuse(m, errSeatGone)
	case welcome.Seated && kept != nil:
		l.reclaim(m, r, kept)
	case welcome.Seated && l.fixed.vacancy() != nil:
		l.seat(m, l.fixed, l.fixed.vacancy())
	case welcome.Seated:
		l.watch(m, l.fixed)
	}
	m.refresh()
	return m, nil
}

var (
	errDraining = refuse(causeDraining, "the host is about to stop, and starts no new matches")
	errSeatGone = refuse(causeToken, "the match that you were in is over, or its host has restarted")
)

// refuse tells a member no, and keeps its connection. It needs no lock.
func (l *lobby) refuse(m *member, r *refusal) {
	l.counters.refused(r.cause)
	m.notify(&wire.Notice{Refusal: wire.CleanText(r.text, wire.MaxChat)})
}

// depart takes a member out. If it did not mean to go, its seat is kept.
func (l *lobby) depart(m *member, meant bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.leave(m, meant)
	delete(l.members, m)
}

func (l *lobby) nameOf(m *member) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return m.name
}

// hasRoom reports whether a newcomer could play.
func (l *lobby) hasRoom() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.fixed != nil {
		l.fixed.lapse()
	}
	open := slices.ContainsFunc(l.rooms, func(r *room) bool { return r.vacancy() != nil })
	return l.drained == nil && (open || l.fixed == nil && len(l.rooms) < l.options.Limits.Rooms)
}

func (l *lobby) count() (clients, rooms, matches int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range l.rooms {
		if r.playing() {
			matches++
		}
	}
	return len(l.members), len(l.rooms), matches
}
