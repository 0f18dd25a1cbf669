package host

import (
	"context"
	"net/netip"
	"slices"
	"time"

	"example.com/headstart/net/lobby"
)

// room is a match being set up or played. It belongs to the lobby, under its lock.
type room struct {
	rules     *lobby.Rules
	id        lobby.RoomID
	name      string
	opener    netip.Prefix
	listed    *lobby.Room // its summary, as of the last change, which replaces it
	choices   []int       // by setting
	slots     []slot
	watchers  []*member
	owner     *member
	said      transcript
	invite    lobby.Invite
	private   bool
	barred    []bar
	tickets   []tokenHash // of those who were watching when its code last changed
	watchable bool
	quick     bool // it starts by itself, once it is full
	dropIn    bool // it starts with its first player, and others take its open slots as they come

	match        matchHandle // nil until it starts
	stop         context.CancelCauseFunc
	abandonTimer *time.Timer // running while the match waits for somebody to come back
	closed       bool
	// seenByStranger says that somebody who came in with no code has left, knowing it.
	seenByStranger bool

	// The rest is for a fleet.
	keeper      *keeper
	lacks       string       // the setting for which it came with a choice that this host does not have
	quickSince  time.Time    // when it was first seen to wait for a quick match
	agreedAt    time.Time    // when its people were all ready
	placed      bool         // the host for its next match has been chosen
	venue       lobby.Reason // which, and why
	moving      bool         // nothing about it may change
	destination *peer
}

// slot is a place in a room.
type slot struct {
	fill   lobby.Fill
	team   lobby.Team
	member *member
	ready  bool
	// occupant is set while the slot is somebody's. Without a member, it is being kept for them.
	occupant *occupant
}

func (s slot) kept() bool { return s.occupant != nil && s.member == nil }

func (s slot) free() bool { return s.fill == lobby.Open && s.member == nil && s.occupant == nil }

// newRoom returns an empty room with the first choice of each setting. See [lobby.Rules.Layout].
func newRoom(rules *lobby.Rules, layout []lobby.Team) *room {
	r := &room{rules: rules, invite: lobby.NewInvite(), choices: make([]int, len(rules.Settings)), slots: make([]slot, rules.Players)}
	for i := range r.slots {
		s := &r.slots[i]
		s.fill, s.team = lobby.Closed, lobby.Team(i+1)
		if len(layout) == 0 && i < r.capacity() {
			s.fill = lobby.Open
		} else if i < len(layout) && layout[i] != 0 {
			s.fill, s.team = lobby.Open, layout[i]
		}
	}
	return r
}

func (r *room) playing() bool { return r.match != nil && !r.match.decided() }

// persistent reports whether the room's match runs on while it is empty.
func (r *room) persistent() bool { return r.rules.Endless && r.dropIn }

// vacancy returns the first slot that a newcomer could take, or nil.
func (r *room) vacancy() *slot {
	first := max(int(r.rules.First)-1, 0)
	for i := range r.slots {
		if s := &r.slots[(first+i)%len(r.slots)]; s.free() && !r.moving && (r.match == nil || r.dropIn) {
			return s
		}
	}
	return nil
}

func (r *room) canWatch() bool { return r.watchable && len(r.watchers) < maxWatchers }

// slotOf returns m's slot, or nil if it is only watching.
func (r *room) slotOf(m *member) *slot {
	if i := slices.IndexFunc(r.slots, func(s slot) bool { return s.member == m }); i >= 0 {
		return &r.slots[i]
	}
	return nil
}

// people returns those in the slots.
func (r *room) people() (people []*member) {
	for _, s := range r.slots {
		if s.member != nil {
			people = append(people, s.member)
		}
	}
	return people
}

// members returns everyone in the room.
func (r *room) members() []*member { return append(r.people(), r.watchers...) }

// unready makes everyone agree again, after a change to what they agreed to.
func (r *room) unready() {
	r.placed = false
	for i := range r.slots {
		r.slots[i].ready = r.quick
	}
}

// agreed reports whether the match can start.
func (r *room) agreed() bool {
	waiting := slices.ContainsFunc(r.slots, func(s slot) bool { return s.kept() || s.member != nil && !s.ready })
	ready := r.dropIn || !waiting && (!r.quick || r.vacancy() == nil)
	return r.match == nil && len(r.people()) > 0 && ready && r.fault().IsZero()
}

func (r *room) capacity() int { return r.rules.Seats(r.choices) }

// size returns how many slots are not closed.
func (r *room) size() (n int) {
	for _, s := range r.slots {
		if s.fill != lobby.Closed {
			n++
		}
	}
	return n
}

// seats yields each slot that would play if the match started now, and its seat there.
func (r *room) seats(yield func(*slot, lobby.Seat) bool) {
	var player lobby.Player
	for i := range r.slots {
		s := &r.slots[i]
		bot, chosen := s.fill.Bot()
		if !chosen && len(r.rules.Bots) > 0 {
			bot = r.rules.DefaultBot
		}
		if s.fill == lobby.Closed || s.member == nil && bot == lobby.NoBot && !r.dropIn {
			continue
		}
		if player++; r.dropIn {
			player = lobby.Player(i + 1)
		}
		seat := lobby.Seat{Player: player, Team: s.team, Bot: bot}
		if !r.rules.Teams {
			seat.Team = lobby.Team(player)
		}
		if !yield(s, seat) {
			return
		}
	}
}

// setup returns the match that the room describes.
func (r *room) setup() lobby.Setup {
	setup := lobby.Setup{Choices: slices.Clone(r.choices)}
	for _, seat := range r.seats {
		setup.Players = append(setup.Players, seat)
	}
	return setup
}

// fault returns why the room cannot start as it is, if there is a reason.
func (r *room) fault() lobby.Reason {
	if r.rules.Check == nil {
		return lobby.Reason{}
	}
	fault := r.rules.Check(r.setup())
	fault.Name = lobby.CleanText(fault.Name, lobby.MaxChat) // or clients would refuse it
	return fault
}

func (r *room) summary() *lobby.Room {
	s := &lobby.Room{
		ID: r.id, Name: r.name, Choices: r.choices, People: len(r.people()),
		Playing: r.match != nil, Watchable: r.canWatch(), Quick: r.quick, Invite: r.invite, Private: r.private,
	}
	for _, slot := range r.slots {
		if r.match == nil && slot.free() {
			s.Free++
		}
	}
	return s
}

func (r *room) inFull() *lobby.Room {
	full := r.summary()
	full.Watchable, full.Capacity, full.Venue = r.watchable, r.capacity(), r.venue
	if r.match == nil {
		full.Fault = r.fault()
	}
	for _, s := range r.slots {
		shown := lobby.Slot{Fill: s.fill, Team: s.team}
		if m := s.member; m != nil {
			shown.Name, shown.Ping, shown.Ready, shown.Owner = m.name, m.ping, s.ready, m == r.owner
		} else if s.kept() {
			shown.Name, shown.Ready = s.occupant.name, s.ready
		}
		full.Slots = append(full.Slots, shown)
	}
	for _, m := range r.watchers {
		full.Watchers = append(full.Watchers, m.name)
	}
	return full
}
