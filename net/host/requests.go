package host

import (
	"cmp"
	"math"
	"net/netip"
	"slices"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// handle carries out a member's request, or says why not.
func (l *lobbyServer) handle(m *member, q *wire.Request) *refusal {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, present := l.members[m]
	switch r := m.room; {
	case !present: // another connection has taken its seat back, or it has been sent on
		return nil
	case q.Action == wire.Say:
		return l.say(m, q)
	case q.Action == wire.Distances:
		return l.takeTrips(m, q.Trips)
	case q.Action == wire.Browse:
		m.page = int(min(max(q.Value, 0), math.MaxInt32))
		m.stale.Raise()
		return nil
	case r != nil && r.moving && q.Action != wire.Leave && q.Action != wire.Resign:
		return errMoving
	case q.Action == wire.Rematch:
		return l.rematch(m, wire.MatchID(q.Value))
	case q.Action == wire.Resign:
		return l.resign(m)
	case q.Action == wire.SetPaused:
		return l.setPaused(m, q.On)
	case !l.options.Lobby:
		return refuse(causeRequest, lobby.NoLobby)
	case q.Action == wire.Leave:
		l.expel(m, 0)
		return nil
	case q.Action == wire.SetPrivate:
		return l.setPrivate(m, q.On)
	case q.Action == wire.Remove:
		return l.remove(m, q.Text)
	case q.Action == wire.Reopen:
		return l.reopen(m)
	case r != nil && r.match != nil:
		return refuse(causeRequest, lobby.MatchStarted)
	case q.Action == wire.Rename && r != nil && !m.renames.Allow():
		return refuse(causeRate, lobby.ReadyTooFast)
	case q.Action == wire.Rename:
		l.rename(m, q.Text)
		if m.stale.Raise(); r != nil {
			if s := r.slotOf(m); s != nil {
				s.occupant.name = m.name
			}
			l.changed(r)
		}
		return nil
	case r == nil:
		return l.choose(m, q, false)
	default:
		defer l.changed(r)
		return cmp.Or(l.configure(m, r, q), l.startIfAgreed(r))
	}
}

var (
	errMoving     = refuse(causeRequest, lobby.RoomMoving)
	errRoomClosed = refuse(causeRequest, lobby.RoomClosed)
)

// takeTrips notes how far a member is from the fleet's hosts, which its match may have been waiting to know.
func (l *lobbyServer) takeTrips(m *member, trips []wire.Trip) *refusal {
	if m.trips = trips; m.room == nil {
		return nil
	}
	defer l.changed(m.room)
	return l.startIfAgreed(m.room)
}

// choose handles the requests of a member who is in no room. It may have been referred here with this one, by another host.
func (l *lobbyServer) choose(m *member, q *wire.Request, referred bool) *refusal {
	if !m.starts.Allow() {
		return refuse(causeRate, lobby.RoomsTooFast)
	}
	enters := q.Action == wire.Join || q.Action == wire.Watch
	switch {
	case enters && q.Invite != "":
		return l.accept(m, q)
	case m.guest:
		return refuse(causePassword, lobby.PasswordNeeded)
	case q.Action == wire.Reclaim:
		r, kept, token := l.keptFor(m.tokens, false)
		if kept == nil {
			return refuse(causeToken, lobby.NoSeatKept)
		}
		l.reclaim(m, r, kept, token)
		return nil
	}
	r := l.room(q.Room)
	if q.Action == wire.Quick {
		if i := slices.IndexFunc(l.rooms, func(r *room) bool { return r.quick && r.vacancy() != nil }); i >= 0 {
			r = l.rooms[i]
		} else {
			r = nil
		}
	}
	opens := q.Action == wire.Create || q.Action == wire.Quick && r == nil
	if f := l.fleet; fleets && f != nil && r == nil && enters {
		if room := f.elsewhere[q.Room].Room; room != nil && !room.Private {
			return f.follow(m, q.Room, q)
		}
	} else if fleets && f != nil && opens && !referred && (l.drained != nil || len(l.rooms) >= l.options.Limits.Rooms) {
		if to := f.emptiest(m); to != nil {
			f.sendOn(m, &wire.Move{To: to.Peer, Then: &wire.Request{Action: q.Action, Text: lobby.CleanText(q.Text, lobby.MaxName)}})
			return nil
		}
	}

	switch {
	case l.drained != nil:
		return errDraining
	case opens:
		return l.create(m, q)
	case !enters && q.Action != wire.Quick:
		return refuse(causeRequest, lobby.NotInRoom)
	case r == nil || r.private: // which nobody can tell apart
		return errRoomClosed
	}
	if no := r.bars(m); no != nil {
		return no
	}
	return l.enter(m, r, q.Action)
}

// enter puts a member in a room that it has a right to enter: to watch, or else in a seat.
func (l *lobbyServer) enter(m *member, r *room, action wire.Action) *refusal {
	switch {
	case l.drained != nil:
		return errDraining
	case r.moving:
		return errMoving
	case action == wire.Watch && !r.watchable:
		return refuse(causeRequest, lobby.RoomUnwatchable)
	case action == wire.Watch && r.awaits(m):
		return refuse(causeRequest, lobby.SeatedThere)
	case action == wire.Watch && !r.canWatch():
		return refuse(causeFull, lobby.TooManySpectators, maxWatchers)
	case action == wire.Watch:
		l.watch(m, r)
		return nil
	case r.vacancy() == nil:
		return refuse(causeFull, lobby.RoomFull)
	}
	return l.join(m, r)
}

// join puts a member in a room's first free slot, which may be all that its match was waiting for.
func (l *lobbyServer) join(m *member, r *room) *refusal {
	s := r.vacancy()
	m.token = newToken(r.id)
	s.occupant, s.ready = &occupant{name: m.name, token: hashOf(m.token)}, r.quick
	l.seat(m, r, s)
	return l.startIfAgreed(r)
}

// create opens the room that a member asks for, which is for two if it is a quick one.
// Nobody may watch it until its owner allows that.
func (l *lobbyServer) create(m *member, q *wire.Request) *refusal {
	limits := l.options.Limits
	switch {
	case len(l.rooms) >= limits.Rooms:
		return refuse(causeRooms, lobby.TooManyRooms, limits.Rooms)
	case l.hasOpenedEnough(m.from):
		return refuse(causeRooms, lobby.TooManyOwnRooms, limits.PerAddress)
	}
	layout, quick := l.options.rules.Layout, q.Action == wire.Quick
	if quick {
		layout = []lobby.Team{1, 2}[:min(2, l.options.rules.Seats(make([]int, len(l.options.rules.Settings))))]
	}
	r := l.open(cmp.Or(lobby.CleanText(q.Text, lobby.MaxName), m.name), layout)
	r.opener, r.quick = m.from, quick
	no := l.join(m, r)
	if fleets && quick && l.fleet != nil {
		l.fleet.pairQuickRooms()
	}
	return no
}

// hasOpenedEnough reports whether an address may have no more rooms. A room outlasts a
// connection that is cut off, so the limit on connections does not bound them.
func (l *lobbyServer) hasOpenedEnough(from netip.Prefix) bool {
	held := 0
	for _, r := range l.rooms {
		if r.opener == from {
			held++
		}
	}
	return l.options.Limits.spent(from, held)
}

// open adds an empty room.
func (l *lobbyServer) open(name string, layout []lobby.Team) *room {
	r := newRoom(&l.options.rules, layout)
	if l.lastRoom++; l.fleet != nil {
		l.lastRoom = newRoomID(l.lastRoom)
	}
	r.id, r.name, l.rooms = l.lastRoom, name, append(l.rooms, r)
	if fleets && l.fleet != nil {
		l.fleet.keep(r, new(storedRoom).nextTerm(), 0, nil)
	}
	return r
}
