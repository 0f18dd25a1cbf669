package host

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// lobbyServer is who is on a host and which rooms they are in.
//
// One lock covers all of it. Nothing that is slow happens under it: a match is
// only left word in its mailbox (mailbox.go), so the lobby never waits for a tick.
type lobbyServer struct {
	options  *Options // with its defaults filled in
	counters *counters
	fleet    *fleetMember // nil without one
	guesses  *guesses

	ctx     context.Context // of every match
	matches sync.WaitGroup
	lastID  atomic.Int64 // of any match
	sync    atomic.Pointer[Sync]

	mu       sync.Mutex
	members  map[*member]struct{}
	rooms    []*room
	listing  []*lobby.Room // of the whole fleet, in the order shown; nil if it is out of date
	page     string        // its URL, if it has one
	lastRoom lobby.RoomID
	retired  []retired       // oldest first
	said     transcript      // by those who are in no room
	observed matchHandle     // the one that OnTick sees
	drained  context.Context // nil until draining; ended, by endDrain, once no match is being played
	endDrain context.CancelFunc
	beat     time.Time // when the first match started
}

// checkRules reports a mistake in a game's rules. Without a lobby, nobody could mend a room's fault.
func checkRules(rules *lobby.Rules, hasLobby bool) error {
	if err := rules.Validate(); err != nil || hasLobby {
		return err
	}
	r := newRoom(rules, rules.Layout)
	r.dropIn = true
	if fault := r.fault(); !fault.IsZero() {
		return fmt.Errorf("lobby rules: Check refuses the one match of a host with no lobby: %s", fault)
	}
	return nil
}

// addMember lets a member in, and returns its name. One that is resuming goes to its own
// seat. Any other goes to the list of rooms or, if there is no lobby, into the one room.
// wrong is what vet said of the request that it came with.
func (l *lobbyServer) addMember(m *member, hello *wire.Hello, wrong *refusal) (name string, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.expireSeats()
	m.tokens, m.trips = hello.Tokens, hello.Trips
	r, kept, token := l.keptFor(m.tokens, hello.Resume || m.ownsTokens)
	seated := !l.options.Lobby || hello.Resume && kept != nil
	switch {
	case kept != nil:
	case seated && hello.Resume:
		return "", errSeatGone
	case m.guest && hello.Resume:
		return "", l.whyGone(m.tokens)
	case m.guest && wrong != nil:
		return "", wrong
	case l.drained != nil:
		return "", errDraining
	case seated:
		if r = l.dropInRoom(); r.vacancy() == nil && !r.canWatch() {
			return "", refuse(causeFull, lobby.MatchFull, r.size())
		}
	}

	l.rename(m, hello.Name)
	l.members[m] = struct{}{}
	rules := &l.options.rules
	welcome := &wire.Notice{Page: l.page, Welcome: &wire.Welcome{
		Seated: seated, Lobby: l.options.Lobby, Settings: rules.Settings, Teams: rules.Teams, Bots: rules.Bots, Watching: l.options.Spectators,
	}}
	if f := l.fleet; f != nil {
		if welcome.Welcome.Lasting, welcome.Welcome.Address, welcome.Peers = true, f.Address, f.offered; seated {
			welcome.Welcome.Term = r.keeper.term
		}
	}
	m.notify(welcome)
	switch {
	case seated && kept != nil:
		l.reclaim(m, r, kept, token)
	case seated && r.vacancy() != nil:
		_ = l.join(m, r) // which only a host that is draining refuses
	case seated:
		l.watch(m, r)
	case hello.Resume:
		l.refuse(m, l.whyGone(m.tokens))
	case hello.Then != nil:
		if no := l.arrive(m, hello.Then, wrong); no != nil && m.guest {
			delete(l.members, m)
			return "", no
		} else if no != nil {
			l.refuse(m, no)
		}
	}
	m.stale.Raise()
	return m.name, nil
}

// room returns this host's room of some ID, or nil.
func (l *lobbyServer) room(id lobby.RoomID) *room {
	if i := slices.IndexFunc(l.rooms, func(r *room) bool { return r.id == id }); i >= 0 {
		return l.rooms[i]
	}
	return nil
}

// inUse reports whether anyone in a room has lately been heard from.
func (l *lobbyServer) inUse(r *room) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(r.people(), (*member).live)
}

// dropInRoom returns the room of a host that has no lobby. Like any other, it
// opens for the first who comes, and closes behind the last.
func (l *lobbyServer) dropInRoom() *room {
	if len(l.rooms) == 0 {
		r := l.open("Match", l.options.rules.Layout)
		r.dropIn, r.watchable = true, l.options.Spectators
	}
	return l.rooms[0]
}

var (
	errDraining = refuse(causeDraining, lobby.Draining)
	errSeatGone = refuse(causeToken, lobby.SeatGone)
)

// refuse tells a member no, and keeps its connection. It needs no lock.
func (l *lobbyServer) refuse(m *member, r *refusal) {
	l.counters.refused(r.cause)
	m.notify(&wire.Notice{Refusal: r.reason})
}

// removeMember takes a member out. If it did not mean to go, its seat is kept.
func (l *lobbyServer) removeMember(m *member, meant bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.leave(m, meant)
	delete(l.members, m)
}

// hasRoom reports whether a newcomer could play.
func (l *lobbyServer) hasRoom() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.expireSeats()
	open := slices.ContainsFunc(l.rooms, func(r *room) bool { return r.vacancy() != nil })
	return l.drained == nil && (open || len(l.rooms) < l.options.Limits.Rooms)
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
