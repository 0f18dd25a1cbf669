package host

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// lobbyServer is who is on a host and which rooms they are in.
//
// One lock covers all of it. Nothing that is slow happens under it: a match is
// only left word in its mailbox (mailbox.go), so the lobby never waits for a tick.
type lobbyServer struct {
	options  *Options // with its defaults filled in
	rules    *lobby.Rules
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
	lastRoom lobby.RoomID
	said     transcript    // by those who are in no room
	observed matchHandle   // the one that OnTick sees
	drained  chan struct{} // nil until draining; closed once no match is being played
}

func newLobbyServer(options *Options, c *counters) *lobbyServer {
	l := &lobbyServer{
		options: options, rules: &options.rules, log: options.Logger, counters: c,
		sync: options.Sync, members: map[*member]struct{}{},
	}
	if !options.Lobby {
		l.fixed = l.open("Match", l.rules.Layout)
		l.fixed.dropIn, l.fixed.watchable = true, options.Spectators
	}
	return l
}

// checkRules reports a mistake in a game's rules. Without a lobby, nobody could mend a room's fault.
func checkRules(rules *lobby.Rules, hasLobby bool) error {
	if err := rules.Validate(); err != nil || hasLobby {
		return err
	}
	r := newRoom(rules, rules.Layout)
	r.dropIn = true
	if fault := r.fault(); fault.Code != 0 {
		return fmt.Errorf("lobby rules: Check refuses the one match of a host with no lobby: %s", fault)
	}
	return nil
}

// welcome returns the answer to a Hello.
func (l *lobbyServer) welcome(seated bool) *wire.Welcome {
	w := &wire.Welcome{Seated: seated, Lobby: l.fixed == nil, Teams: l.rules.Teams, Bots: l.rules.Bots, Watching: l.options.Spectators}
	for _, s := range l.rules.Settings {
		w.Settings = append(w.Settings, wire.Setting(s))
	}
	return w
}

// arrive lets a member in: to its own seat if it is resuming, to the one room if
// there is no lobby, and otherwise to the list of rooms.
func (l *lobbyServer) arrive(m *member, hello *wire.Hello) (*member, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	m.tokens = hello.Tokens
	if l.fixed != nil {
		l.fixed.lapse()
	}
	r, kept := l.keptFor(m.tokens, hello.Resume)
	lost := hello.Resume && kept == nil
	welcome := l.welcome(l.fixed != nil || hello.Resume && !lost)
	switch {
	case lost && l.fixed != nil:
		return nil, errSeatGone
	case l.drained != nil && kept == nil:
		return nil, errDraining
	case l.fixed != nil && kept == nil && l.fixed.vacancy() == nil && !l.fixed.canWatch():
		return nil, refuse(causeFull, lobby.MatchFull, l.fixed.size())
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
		if l.fixed.agreed() {
			l.start(l.fixed)
		}
	case welcome.Seated:
		l.watch(m, l.fixed)
	}
	m.refresh()
	return m, nil
}

var (
	errDraining = refuse(causeDraining, lobby.Draining)
	errSeatGone = refuse(causeToken, lobby.SeatGone)
)

// refuse tells a member no, and keeps its connection. It needs no lock.
func (l *lobbyServer) refuse(m *member, r *refusal) {
	l.counters.refused(r.cause)
	m.notify(&wire.Notice{Refusal: wire.NewReason(r.reason)})
}

// depart takes a member out. If it did not mean to go, its seat is kept.
func (l *lobbyServer) depart(m *member, meant bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.leave(m, meant)
	delete(l.members, m)
}

func (l *lobbyServer) nameOf(m *member) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return m.name
}

// hasRoom reports whether a newcomer could play.
func (l *lobbyServer) hasRoom() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.fixed != nil {
		l.fixed.lapse()
	}
	open := slices.ContainsFunc(l.rooms, func(r *room) bool { return r.vacancy() != nil })
	return l.drained == nil && (open || l.fixed == nil && len(l.rooms) < l.options.Limits.Rooms)
}

func (l *lobbyServer) count() (clients, rooms, matches int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range l.rooms {
		if r.playing() {
			matches++
		}
	}
	return len(l.members), len(l.rooms), matches
}
