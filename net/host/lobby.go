package host

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/wire"
)

// lobby is who is on a host and which rooms they are in.
//
// One lock covers all of it. A match has a lock of its own, which is taken inside
// this one and never the other way round, so no tick waits for the lobby.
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
	observed *match        // the one that OnTick sees
	drained  chan struct{} // nil until draining; closed once no match is being played
}

// arrive lets a member in: to its own seat if it is resuming, to the one room if
// there is no lobby, and otherwise to the list of rooms.
func (l *lobby) arrive(m *member, hello *wire.Hello) (*member, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	m.tokens = hello.Tokens
	r, kept := l.keptFor(m, hello.Resume)
	welcome := &wire.Welcome{Seated: l.fixed != nil || hello.Resume, Lobby: l.fixed == nil, Watching: l.options.Spectators}
	for _, board := range l.options.maps {
		welcome.Maps = append(welcome.Maps, mapName(board))
	}
	switch {
	case hello.Resume && kept == nil:
		return nil, refuse(causeToken, "the match that you were in is over, or its host has restarted")
	case l.drained != nil && kept == nil:
		return nil, errDraining
	case l.fixed != nil && kept == nil && l.fixed.vacancy() == nil && !l.fixed.canWatch():
		return nil, refuseAt(causeFull, "the match is full: every one of its seats (%d) is taken", len(l.fixed.slots))
	}

	m.name = l.uniqueName(m, hello.Name)
	l.members[m] = struct{}{}
	m.notify(&wire.Notice{Welcome: welcome})
	switch {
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

var errDraining = refuse(causeDraining, "the host is about to stop, and starts no new matches")

// depart takes a member out. If it did not mean to go, its seat is kept.
func (l *lobby) depart(m *member, meant bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.leave(m, meant)
	delete(l.members, m)
}

// uniqueName returns what a member asked to be called, cleaned, and numbered if
// somebody else has that name or a seat is being kept under it.
func (l *lobby) uniqueName(m *member, wanted string) string {
	taken := map[string]bool{}
	for other := range l.members {
		taken[strings.ToLower(other.name)] = taken[strings.ToLower(other.name)] || other != m
	}
	for _, r := range l.rooms {
		for i := range r.slots {
			if s := &r.slots[i]; s.token != "" && s.member != m {
				taken[strings.ToLower(s.name)] = true
			}
		}
	}
	wanted = cmp.Or(wire.CleanText(wanted, wire.MaxName), "Player")
	name := wanted
	for n := 2; taken[strings.ToLower(name)]; n++ {
		suffix := fmt.Sprint(" ", n)
		name = wire.CleanText(wanted, wire.MaxName-len(suffix)) + suffix
	}
	return name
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

// changed tells everyone who can see a room that it is different.
func (l *lobby) changed(r *room) {
	for m := range l.members {
		if m.room == nil || m.room == r {
			m.refresh()
		}
	}
}

// show sends a member the lobby as it is now.
func (l *lobby) show(m *member) {
	l.mu.Lock()
	defer l.mu.Unlock()
	state := &wire.Lobby{Name: m.name}
	if m.room != nil {
		state.Room = m.room.inFull()
	} else {
		for _, r := range l.rooms {
			state.Rooms = append(state.Rooms, r.summary())
		}
		if r, _ := l.keptFor(m, false); r != nil {
			state.Offer = r.name
		}
	}
	m.notify(&wire.Notice{Lobby: state})
}

// measure brings a member's ping up to date.
func (l *lobby) measure(m *member) {
	l.mu.Lock()
	defer l.mu.Unlock()
	ping := wire.PingOf(m.conn.Path().RTT)
	if m.room != nil && m.room.match == nil && ping != m.ping {
		for _, other := range m.room.members() {
			other.refresh()
		}
	}
	if r, _ := l.keptFor(m, false); m.room == nil && r != nil {
		m.refresh() // the seat's last connection may only now have gone quiet
	}
	m.ping = ping
}

func mapName(m *game.Map) string { return wire.CleanText(m.Name, wire.MaxChat) }
