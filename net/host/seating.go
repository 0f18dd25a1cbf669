package host

import (
	"slices"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// liveTime is how lately a seat must have been heard from to count as in use. Two
// windows on one machine share their tokens, and must not be offered each other's seats.
const liveTime = 500 * time.Millisecond

// seat puts a member in the slot whose occupant it is.
func (l *lobbyServer) seat(m *member, r *room, s *slot) {
	m.room, m.ping, s.member = r, wire.PingOf(m.conn.Path().RTT), m
	s.occupant.from = m.from
	if r.owner == nil || s.occupant.owns {
		r.owner, s.occupant.owns = m, false
	}
	if !r.opener.IsValid() { // it has come from another host
		r.opener = m.from
	}
	if r.stopWaiting(); r.match != nil {
		l.sit(r, s)
	}
	s.occupant.expiry = nil
	l.limitKeptPlaces(r)
	l.changed(r)
}

// sit takes the members of slots into the room's match.
func (l *lobbyServer) sit(r *room, slots ...*slot) {
	for s, seat := range r.seats {
		if s.member != nil && s.occupant.player == 0 {
			s.occupant.player = seat.Player
		}
	}
	r.match.sit(slots...)
}

func (l *lobbyServer) watch(m *member, r *room) {
	m.room, r.watchers = r, append(r.watchers, m)
	if r.match != nil {
		r.match.watch(m)
	}
	l.changed(r)
}

// keptFor returns the seat that one of a client's tokens is for, and that token; or nil. A seat
// that is in use counts only if the client insists, having just been cut off from it.
func (l *lobbyServer) keptFor(tokens []wire.Token, insist bool) (*room, *slot, wire.Token) {
	for _, token := range tokens {
		id, _ := roomOfToken(token)
		if r := l.room(id); r != nil {
			if s := r.keptFor(token, insist); s != nil {
				return r, s, token
			}
		}
	}
	return nil, nil, ""
}

func (r *room) keptFor(token wire.Token, insist bool) *slot {
	for i := range r.slots {
		s := &r.slots[i]
		if s.occupant != nil && s.occupant.token.matches(token) && (insist || s.member == nil || !s.member.live()) {
			return s
		}
	}
	return nil
}

// awaits reports whether m could take a seat back in r. If so it may not watch,
// or it would see through the fog and then play on.
func (r *room) awaits(m *member) bool {
	return slices.ContainsFunc(m.tokens, func(token wire.Token) bool { return r.keptFor(token, false) != nil })
}

// keeps is keptFor, for a client that is not yet a member.
func (l *lobbyServer) keeps(tokens []wire.Token, insist bool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, kept, _ := l.keptFor(tokens, insist)
	return kept != nil
}

// live reports whether m, which is in a room, has lately been heard from. Outside
// a match a client has little to say, so it is live unless it has missed a call.
func (m *member) live() bool {
	if s := m.seated(); s != nil {
		return s.quiet() < liveTime
	}
	return !m.called() || time.Now().Before(m.call.due)
}

// call is a datagram sent to find out whether a client is still there. If so, its transport acknowledges it.
type call struct {
	due      time.Time
	received int64 // bytes from the client, until then
}

// called reports whether m has a call to answer.
func (m *member) called() bool {
	return !m.call.due.IsZero() && m.conn.Path().Received == m.call.received
}

// callHolders calls whoever is in a seat that one of the tokens is for. It returns how long it will take to know whether they are live.
func (l *lobbyServer) callHolders(tokens []wire.Token) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	wait := liveTime
	for _, token := range tokens {
		r, s, _ := l.keptFor([]wire.Token{token}, true)
		if s == nil || s.member == nil || r.match != nil {
			continue
		}
		m := s.member
		if path := m.conn.Path(); !m.called() {
			m.call = call{time.Now().Add(liveTime + 3*path.RTT), path.Received} // time enough to mend a loss
			m.conn.Post(heartbeat)
		}
		wait = max(wait, time.Until(m.call.due))
	}
	return wait
}

// reclaim gives a member the seat that was kept for it, and its name there.
func (l *lobbyServer) reclaim(m *member, r *room, s *slot, token wire.Token) {
	if old := s.member; old != nil {
		if r.match != nil {
			old.leaveSeat(false)
		}
		delete(l.members, old)
		if old.room = nil; r.owner == old {
			r.owner = m
		}
		go closeFor(old.conn, lobby.SeatTakenBack.With()) // that waits, and this is under the lock
	}
	m.setName(s.occupant.name)
	m.token = token
	r.said.replay(m)
	l.seat(m, r, s)
	_ = l.startIfAgreed(r) // which only a host that is draining refuses
}

// expel takes a member out of any room for good, and tells it so.
func (l *lobbyServer) expel(m *member, why lobby.Code) {
	if m.room != nil {
		l.leave(m, true)
		l.dismiss(m, why)
	}
}

// leave takes a member out of its room. Unless it means to go, a seat in a match
// that is being played is kept for it. In a fleet any place is, since the client may only have tried another host,
// and so is that of a client which came by an invite, since its page may be reloading.
func (l *lobbyServer) leave(m *member, meant bool) {
	r := m.room
	if r == nil {
		return
	}
	defer l.checkDrained()
	defer l.changed(r)
	r.seenByStranger = r.seenByStranger || !r.private && !m.invited && m != r.owner
	meant = meant || !r.playing() && l.fleet == nil && !m.invited
	if r.match != nil {
		m.leaveSeat(meant)
	}
	m.room, m.token, r.watchers = nil, "", slices.DeleteFunc(r.watchers, func(w *member) bool { return w == m })
	s := r.slotOf(m)
	if s == nil {
		return
	}
	if s.member = nil; meant {
		s.occupant = nil
		r.tellLeft(m.name)
	} else {
		s.occupant.left, s.occupant.owns = time.Now(), r.owner == m && r.match == nil
		l.limitKeptPlaces(r)
	}
	if people := r.people(); len(people) > 0 {
		if r.owner == m {
			r.owner = people[0]
		}
		if meant {
			r.unready()
		}
		return
	}

	if r.owner = nil; slices.ContainsFunc(r.slots, slot.kept) {
		l.await(r)
	} else {
		l.abandon(r)
	}
}

// await keeps a room that has nobody in it for a while, in case one of them comes back.
func (l *lobbyServer) await(r *room) {
	var timer *time.Timer
	timer = time.AfterFunc(keepTime, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if r.abandonTimer == timer {
			l.abandon(r)
		}
	})
	r.abandonTimer = timer
}

// returnWait is how long a place is kept in a room that has yet to start.
const returnWait = 10 * time.Second

// limitKeptPlaces starts that time for each such place, unless it has begun.
func (l *lobbyServer) limitKeptPlaces(r *room) {
	for i := range r.slots {
		s, who := &r.slots[i], r.slots[i].occupant
		if r.match != nil || !s.kept() || who.expiry != nil {
			continue
		}
		var timer *time.Timer
		timer = time.AfterFunc(returnWait, func() {
			l.mu.Lock()
			defer l.mu.Unlock()
			if r.closed || who.expiry != timer {
				return
			}
			s.occupant = nil
			r.unready()
			if l.changed(r); len(r.people()) == 0 && !slices.ContainsFunc(r.slots, slot.kept) {
				l.abandon(r)
			}
			if fleets && l.fleet != nil {
				l.fleet.pairQuickRooms()
			}
		})
		who.expiry = timer
	}
}

// tellLeft tells the others in a match that a player has gone for good, and who plays for them.
func (r *room) tellLeft(name string) {
	switch {
	case r.match == nil:
	case r.rules.Endless || len(r.rules.Bots) == 0:
		r.tell(lobby.PlayerLeft.About(name))
	case r.playing():
		r.tell(lobby.BotTakesOver.About(name))
	default:
		r.tell(lobby.BotInRematch.About(name))
	}
}

// abandon gives up on a room that has nobody left to play for.
func (l *lobbyServer) abandon(r *room) {
	if r.stopWaiting(); !r.persistent() {
		l.close(r, lobby.MatchDeserted)
	}
	l.expireSeats()
	l.checkDrained()
}

func (r *room) stopWaiting() {
	if r.abandonTimer != nil {
		r.abandonTimer.Stop()
		r.abandonTimer = nil
	}
}

// expireSeats frees the seats that have been kept too long in a match that would keep them for ever.
func (l *lobbyServer) expireSeats() {
	for _, r := range l.rooms {
		for i := range r.slots {
			if s := &r.slots[i]; r.persistent() && s.kept() && time.Since(s.occupant.left) >= keepTime {
				s.occupant = nil
			}
		}
	}
}
