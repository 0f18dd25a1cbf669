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
	switch r := m.room; {
	case q.Action == wire.Say:
		return l.say(m, q.Text)
	case q.Action == wire.Rematch:
		return l.rematch(m, wire.MatchID(q.Value))
	case l.fixed != nil:
		return refuse(causeRequest, "this host plays one match, and has no lobby")
	case q.Action == wire.Leave:
		l.leave(m, true)
		return nil
	case r != nil && r.match != nil:
		return refuse(causeRequest, "the match has started")
	case q.Action == wire.Rename:
		m.name = l.uniqueName(m, q.Text)
		l.changed(r)
		return nil
	case r == nil:
		return l.choose(m, q)
	default:
		defer l.changed(r)
		return cmp.Or(l.arrange(m, r, q), l.startIfAgreed(r))
	}
}

// say passes a line to the member's room or, outside one, to everyone else who is.
func (l *lobby) say(m *member, text string) *refusal {
	if !m.chat.Allow() {
		return refuse(causeRate, "you are chatting too fast")
	}
	if text = wire.CleanText(text, wire.MaxChat); text == "" {
		return nil
	}
	// A spectator sees through the fog, and so is not heard by those who are playing.
	muffled := m.room != nil && m.room.playing() && m.room.slotOf(m) == nil
	for other := range l.members {
		if other.room == m.room && (!muffled || m.room.slotOf(other) == nil) {
			other.notify(&wire.Notice{Chat: &wire.Chat{From: m.name, Text: text}})
		}
	}
	return nil
}

func (l *lobby) rematch(m *member, after wire.MatchID) *refusal {
	if l.drained != nil {
		return errDraining
	}
	if s := m.seat.Load(); s != nil {
		s.rematch.Store(int64(after))
	}
	return nil
}

// choose handles the requests of a member who is in no room.
func (l *lobby) choose(m *member, q *wire.Request) *refusal {
	if !m.starts.Allow() {
		return refuse(causeRate, "you are changing rooms too fast")
	}
	if q.Action == wire.Reclaim {
		r, kept := l.keptFor(m, false)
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
		if len(l.rooms) >= l.options.Limits.Rooms {
			return refuseAt(causeRooms, "the host has no space for another room: it holds %d", l.options.Limits.Rooms)
		}
		r = l.open(m, q)
	case q.Action != wire.Join && q.Action != wire.Watch && q.Action != wire.Quick:
		return refuse(causeRequest, "you are not in a room")
	case r == nil:
		return refuse(causeRequest, "that room has closed")
	case q.Action == wire.Watch && !r.canWatch():
		return refuse(causeRequest, "that room takes no more spectators")
	case q.Action == wire.Watch:
		l.watch(m, r)
		return nil
	case r.vacancy() == nil:
		return refuse(causeFull, "that room is full, or its match has started")
	}
	l.seat(m, r, r.vacancy())
	return l.startIfAgreed(r)
}

// open makes a room laid out like the host's Setup, or for two if it is a quick one.
func (l *lobby) open(m *member, q *wire.Request) *room {
	l.lastRoom++
	r := &room{
		id: l.lastRoom, name: cmp.Or(wire.CleanText(q.Text, wire.MaxName), m.name), board: l.options.Setup.Map,
		quick: q.Action == wire.Quick, watchable: l.options.Spectators,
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

// arrange handles the requests of a member whose room has yet to start.
func (l *lobby) arrange(m *member, r *room, q *wire.Request) *refusal {
	own, named := r.slotOf(m), &r.slots[q.Slot]
	switch {
	case q.Action < wire.Ready:
		return refuse(causeRequest, "you are in a room already")
	case own == nil:
		return refuse(causeRequest, "a spectator changes nothing")
	case q.Action == wire.Ready && q.Value != 0 && !m.starts.Allow():
		return refuse(causeRate, "you are changing your mind too fast")
	case q.Action == wire.Ready:
		own.ready = q.Value != 0
		return nil
	case q.Action == wire.TakeSlot && (named.fill != wire.Open || named.member != nil):
		return refuse(causeRequest, "that slot is not open")
	case q.Action == wire.TakeSlot:
		own.member, named.member = nil, m
	case m != r.owner && (q.Action != wire.SetTeam || named != own):
		return refuse(causeRequest, "only the room's owner can change that")
	case q.Action == wire.SetTeam && q.Value >= 1 && q.Value <= int64(game.MaxPlayers):
		named.team = game.Team(q.Value)
	case q.Action == wire.SetFill && wire.Fill(q.Value).Valid() && named.member == nil:
		named.fill = wire.Fill(q.Value)
	case q.Action == wire.SetWatch && l.options.Spectators:
		r.watchable = q.Value != 0
		for !r.watchable && len(r.watchers) > 0 {
			l.leave(r.watchers[0], true)
		}
	case q.Action == wire.SetMap:
		i := slices.IndexFunc(l.options.maps, func(board *game.Map) bool { return mapName(board) == q.Text })
		if i < 0 {
			return refuse(causeRequest, "the host has no such map")
		}
		r.board = l.options.maps[i]
	default:
		return refuse(causeRequest, "that cannot be set so")
	}
	r.quick = false
	r.unready()
	return nil
}
