package host

import (
	"cmp"
	"slices"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// Which host of a fleet a room, or a person, should be on.

const (
	// measureWait is how long a match waits for its players to measure their round trips to the hosts.
	measureWait = 3 * time.Second
	// Two round trips are equal if they differ by no more than sameTrip, or by a tenth.
	sameTrip = 15 * time.Millisecond
	// shunTime is for how long a host that has failed to take a room is offered no other.
	shunTime = 3 * time.Second
	// claimTime is for how long a quick room that has been sent a player counts as full.
	claimTime = 3 * time.Second
	// After quickPatience to twice that, somebody whose turn has come to nothing goes to any quick room that they can reach.
	quickPatience = 4 * time.Second
)

// tripTo returns a member's round trip to a host. That is zero if it could not reach the host, or has not tried.
func (m *member) tripTo(address string) (trip time.Duration, tried bool) {
	if i := slices.IndexFunc(m.trips, func(t wire.Trip) bool { return t.Host == address }); i >= 0 {
		return m.trips[i].RoundTrip, true
	}
	return 0, false
}

func (m *member) cannotReach(address string) bool {
	trip, tried := m.tripTo(address)
	return tried && trip == 0
}

// venue is a host that could play a room's match.
type venue struct {
	peer    *peer // nil for this one
	address string
	worst   time.Duration // of the players' round trips
	matches int
}

// takes reports whether a host has space for a room of so many.
func (f *fleetMember) takes(p *peer, people int) bool {
	return p.Protocol == f.lobby.options.protocol && !p.Draining && p.Peer.Address != f.Address && time.Since(p.refused) > shunTime &&
		p.Rooms > p.promised && p.Clients >= people*(p.promised+1)
}

// venues returns the hosts that have space for a room and that all its players have reached, the nearest first.
func (f *fleetMember) venues(r *room) (venues []venue) {
	people := r.people()
	if f.lobby.drained == nil {
		venues = append(venues, venue{address: f.Address, worst: f.worstHere(r), matches: f.card().Matches})
	}
	for _, p := range f.peers {
		v, fit := venue{peer: p, address: p.Peer.Address, matches: p.Matches + p.promised}, f.takes(p, len(r.members())) && p.Rules == f.rules
		for _, m := range people {
			trip, _ := m.tripTo(v.address)
			v.worst, fit = max(v.worst, trip), fit && trip > 0
		}
		if fit {
			venues = append(venues, v)
		}
	}
	slices.SortFunc(venues, func(a, b venue) int { return cmp.Or(cmp.Compare(a.worst, b.worst), cmp.Compare(a.address, b.address)) })
	return venues
}

func (f *fleetMember) worstHere(r *room) (worst time.Duration) {
	for _, m := range r.people() {
		trip, _ := m.tripTo(f.Address)
		worst = max(worst, cmp.Or(trip, m.conn.Path().RTT))
	}
	return worst
}

func milliseconds(d time.Duration) int { return int(d.Round(time.Millisecond).Milliseconds()) }

func (f *fleetMember) venueHere(r *room) lobby.Reason {
	return lobby.VenueUnmoved.About(f.Address, milliseconds(f.worstHere(r)))
}

// choose returns the host that gives a room's players the lowest worst round trip, or nil for this one, and
// says why. Of those that are equally near it takes the one with the fewest matches, and of those this one.
func (f *fleetMember) choose(r *room) (*peer, lobby.Reason) {
	venues := f.venues(r)
	switch {
	case len(f.peers) == 0 || len(venues) == 0:
		return nil, lobby.Reason{}
	case f.health.fault() != nil && f.lobby.drained == nil:
		return nil, f.venueHere(r)
	}
	best, equals := venues[0], 0
	for _, v := range venues {
		if v.worst <= venues[0].worst+max(sameTrip, venues[0].worst/10) {
			if equals++; v.matches < best.matches || v.matches == best.matches && v.peer == nil {
				best = v
			}
		}
	}
	switch worst := milliseconds(best.worst); {
	case len(venues) == 1:
		return best.peer, lobby.VenueOnly.About(best.address, worst)
	case equals == 1:
		return best.peer, lobby.VenueNearest.About(best.address, worst, milliseconds(venues[1].worst))
	default:
		return best.peer, lobby.VenueEmptiest.About(best.address, worst)
	}
}

// place chooses the host for a room whose people are ready, and reports whether its match can start here and now.
func (f *fleetMember) place(r *room) (here bool) {
	if r.moving || r.placed || f.Bus == nil {
		return !r.moving
	}
	if r.agreedAt.IsZero() {
		r.agreedAt = time.Now()
		time.AfterFunc(measureWait, func() { f.lobby.retryStart(r) })
	}
	if !f.measured(r) && time.Since(r.agreedAt) < measureWait {
		return false
	}
	var to *peer
	to, r.venue = f.choose(r)
	if r.placed, r.moving = true, to != nil; r.moving {
		f.sendTo(r, to)
		r.keeper.due.Raise()
	}
	return !r.moving
}

// measured reports whether a room's players have tried every host that they were told of.
func (f *fleetMember) measured(r *room) bool {
	for _, m := range r.people() {
		for _, p := range f.offered[1:] {
			if _, tried := m.tripTo(p.Address); !tried {
				return false
			}
		}
	}
	return true
}

func (l *lobbyServer) retryStart(r *room) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !r.closed {
		_ = l.startIfAgreed(r) // which only a host that is draining refuses
	}
}

// refuge returns the host to which a draining one should hand a room, or nil if none can take it.
func (f *fleetMember) refuge(r *room) *peer {
	if to, _ := f.choose(r); to != nil {
		return to
	}
	return f.emptiest(r.members()...)
}

// emptiest returns the other host with the fewest matches, of those that have space for some people and that they may reach; or nil.
func (f *fleetMember) emptiest(people ...*member) (best *peer) {
	for _, p := range f.peers {
		reached := !slices.ContainsFunc(people, func(m *member) bool { return m.cannotReach(p.Peer.Address) })
		if reached && f.takes(p, len(people)) && (best == nil || p.Matches+p.promised < best.Matches+best.promised) {
			best = p
		}
	}
	return best
}

// follow sends a member to the host of the room that it has asked for, which is another's.
func (f *fleetMember) follow(m *member, id lobby.RoomID, q *wire.Request) *refusal {
	to := f.peerOf(f.elsewhere[id].host)
	switch {
	case to.Address == "":
		return errRoomClosed
	case m.cannotReach(to.Address):
		return &refusal{causeRequest, lobby.RoomUnreachable.About(to.Address)}
	}
	f.sendOn(m, &wire.Move{To: to, Then: &wire.Request{Action: q.Action, Room: q.Room, Invite: q.Invite}})
	return nil
}

// pairQuickRooms makes one queue of every host's. Of all who wait for a quick match, in order of their rooms' age, the second
// goes to the first, the fourth to the third, and so on. Whoever then finds the room full only waits at that host instead.
func (f *fleetMember) pairQuickRooms() {
	waits := func(r *lobby.Room) bool { return r.Quick && !r.Playing && r.Free > 0 && r.People > 0 }
	l := f.lobby
	var queue []lobby.RoomID
	for _, r := range l.rooms {
		if waits(r.listed) && !r.moving {
			queue = append(queue, r.id)
		}
	}
	if len(queue) == 0 {
		return
	}
	for id, room := range f.elsewhere {
		if p := f.peers[room.host]; waits(room.Room) && time.Since(room.claimed) > claimTime && !p.Draining && l.room(id) == nil {
			queue = append(queue, id)
		}
	}
	slices.Sort(queue)
	for i, id := range queue {
		r := l.room(id)
		if r == nil || !waits(r.listed) || len(r.people()) != 1 {
			continue
		}
		if r.quickSince.IsZero() {
			r.quickSince = time.Now()
		}
		others := queue[i&^1 : i]
		// The wait differs from room to room, so that two people do not swap places.
		if time.Since(r.quickSince) > quickPatience+time.Duration(id%1000)*quickPatience/1000 {
			others = queue
		}
		for _, other := range others {
			if other != id && f.sendToQuickRoom(r.people()[0], other) {
				break
			}
		}
	}
}

// sendToQuickRoom takes a member out of its room and to another, and reports whether it could.
func (f *fleetMember) sendToQuickRoom(m *member, id lobby.RoomID) bool {
	l := f.lobby
	if r := l.room(id); r != nil { // which has come from another host
		if r.vacancy() == nil {
			return false
		}
		l.leave(m, true)
		_ = l.join(m, r) // which only a host that is draining refuses
		return true
	}
	room := f.elsewhere[id]
	to := f.peerOf(room.host)
	if to.Address == "" || m.cannotReach(to.Address) || time.Since(room.claimed) <= claimTime {
		return false
	}
	room.claimed = time.Now()
	f.elsewhere[id] = room
	l.leave(m, true)
	f.sendOn(m, &wire.Move{To: to, Then: &wire.Request{Action: wire.Quick}})
	return true
}
