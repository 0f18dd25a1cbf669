package host

import (
	"cmp"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/wire"
)

// handle carries out a member's request, or says why not.
func (l *lobby) handle(m *member, q *wire.Request) *refusal {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, present := l.members[m]
	switch r := m.room; {
	case !present: // another connection has taken its seat back
		return nil
	case q.Action == wire.Say:
		return l.say(m, q)
	case q.Action == wire.Rematch:
		return l.rematch(m, wire.MatchID(q.Value))
	case q.Action == wire.Resign:
		return l.resign(m)
	case l.fixed != nil:
		return refuse(causeRequest, "this host plays one match, and has no lobby")
	case q.Action == wire.Leave:
		l.expel(m, "")
		return nil
	case q.Action == wire.Reopen:
		return l.reopen(m)
	case r != nil && r.match != nil:
		return refuse(causeRequest, "the match has started")
	case q.Action == wire.Rename:
		l.rename(m, q.Text)
		if m.refresh(); r != nil {
			l.changed(r)
		}
		return nil
	case r == nil:
		return l.choose(m, q)
	default:
		defer l.changed(r)
		return cmp.Or(l.arrange(m, r, q), l.startIfAgreed(r))
	}
}

// choose handles the requests of a member who is in no room.
func (l *lobby) choose(m *member, q *wire.Request) *refusal {
	if !m.starts.Allow() {
		return refuse(causeRate, "you are changing rooms too fast")
	}
	if q.Action == wire.Reclaim {
		r, kept := l.keptFor(m.tokens, false)
		if kept == nil {
			return refuse(causeToken, "no seat is being kept for you")
		}
		l.reclaim(m, r, kept)
		return nil
	}
	if l.drained != nil {
		return errDraining
	}

	wanted := func(r *room) bool { return r.id == q.Room }
	if q.Action == wire.Quick {
		wanted = func(r *room) bool { return r.quick && r.vacancy() != nil }
	}
	var r *room
	if i := slices.IndexFunc(l.rooms, wanted); i >= 0 {
		r = l.rooms[i]
	}
	switch {
	case q.Action == wire.Create, q.Action == wire.Quick && r == nil:
		if no := l.mayOpen(m); no != nil {
			return no
		}
		r = l.open(m, q)
	case q.Action != wire.Join && q.Action != wire.Watch && q.Action != wire.Quick:
		return refuse(causeRequest, "you are not in a room")
	case r == nil:
		return refuse(causeRequest, "that room has closed")
	case q.Action == wire.Watch && !r.watchable:
		return refuse(causeRequest, "that room allows no spectators")
	case q.Action == wire.Watch && r.awaits(m):
		return refuse(causeRequest, "you have a seat in that match, so you cannot watch it")
	case q.Action == wire.Watch && !r.canWatch():
		return refuseAt(causeFull, "a room takes at most %d spectators", maxWatchers)
	case q.Action == wire.Watch:
		l.watch(m, r)
		return nil
	case r.vacancy() == nil:
		return refuse(causeFull, "that room is full, or its match has started")
	}
	l.seat(m, r, r.vacancy())
	return l.startIfAgreed(r)
}

// mayOpen says why a member cannot open a room, if it cannot. A room outlasts a
// connection that is cut off, so the limit on connections does not bound them.
func (l *lobby) mayOpen(m *member) *refusal {
	limits, held := l.options.Limits, 0
	for _, r := range l.rooms {
		if r.opener == m.from {
			held++
		}
	}
	switch {
	case len(l.rooms) >= limits.Rooms:
		return refuseAt(causeRooms, "the host has no space for another room: it holds %d", limits.Rooms)
	case limits.spent(m.from, held):
		return refuseAt(causeRooms, "the host holds at most %d rooms from one address", limits.PerAddress)
	}
	return nil
}

// open makes a room laid out like the host's Setup, or for two if it is a quick one.
// Nobody may watch it until its owner allows that.
func (l *lobby) open(m *member, q *wire.Request) *room {
	l.lastRoom++
	r := &room{
		id: l.lastRoom, name: cmp.Or(wire.CleanText(q.Text, wire.MaxName), m.name), board: l.options.Setup.Map,
		opener: m.from, quick: q.Action == wire.Quick,
	}
	teams := l.options.Setup.Teams
	if r.quick {
		teams = []game.Team{1, 2}
	}
	for i := range int(game.MaxPlayers) {
		s := slot{fill: wire.Closed, team: game.Team(i + 1)}
		if i < len(teams) {
			s = slot{fill: wire.Open, team: teams[i]}
		}
		r.slots = append(r.slots, s)
	}
	l.rooms = append(l.rooms, r)
	return r
}
