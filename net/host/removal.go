package host

import (
	"cmp"
	"net/netip"
	"slices"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// A room's owner can remove somebody. The room then gets a new code, which lets in anyone who is given it. The way in from
// the list is harder to shut, since a person has no identity but a connection, a name, and an address that a whole class may share.

const (
	// barTime is for how long after a removal a new connection from that address needs the room's code.
	barTime = 2 * time.Minute
	// maxBars is how many removals a room remembers.
	maxBars = 64
)

// bar is what a room remembers of somebody who was removed from it.
type bar struct {
	gone  <-chan struct{} // their member's, which tells that connection from any other
	from  netip.Prefix
	looks skeleton  // their name's
	token tokenHash // that their seat had, or a spectator's ticket
	at    time.Time
}

var errRemoved = refuse(causeRequest, lobby.Removed)

// whyGone says what became of the seat that a client has come back for. It may have been removed while it was cut off.
func (l *lobbyServer) whyGone(tokens []wire.Token) *refusal {
	for _, token := range tokens {
		id, ok := roomOfToken(token)
		if r := l.room(id); ok && r != nil && r.removed(token) {
			return errRemoved
		}
	}
	return errSeatGone
}

// removed reports whether a token or a ticket is that of somebody who was removed.
func (r *room) removed(token wire.Token) bool {
	return slices.ContainsFunc(r.barred, func(b bar) bool { return b.token.matches(token) })
}

// bars returns why a member may not enter the room without its code, if there is a reason.
func (r *room) bars(m *member) *refusal {
	for _, b := range r.barred {
		switch {
		case b.gone == m.gone:
			return errRemoved
		case b.from != m.from:
		case b.looks == m.looks, m.since.After(b.at) && time.Since(b.at) < barTime:
			return refuse(causeRequest, lobby.InviteNeeded)
		}
	}
	return nil
}

// remove puts somebody out of the owner's room. The players of a match that can still be won stay, or the owner could win it so.
func (l *lobbyServer) remove(owner *member, name string) *refusal {
	if no := owner.mustOwn(); no != nil {
		return no
	}
	r := owner.room
	members := r.members()
	present := slices.IndexFunc(members, func(m *member) bool { return m.name == name && m != owner })
	away := slices.IndexFunc(r.slots, func(s slot) bool { return s.kept() && s.occupant.name == name && !s.occupant.owns })
	switch {
	case present < 0 && away < 0:
		return refuse(causeRequest, lobby.NobodyToRemove)
	case (present < 0 || r.slotOf(members[present]) != nil) && r.playing() && !r.rules.Endless:
		return refuse(causeRequest, lobby.RemovalTooLate)
	}

	l.changeInvite(r)
	r.quick = false
	b := bar{looks: skeletonOf(name), at: time.Now()}
	if present >= 0 {
		m := members[present]
		b.gone, b.from, b.token = m.gone, m.from, hashOf(cmp.Or(m.token, m.ticket))
		l.expel(m, lobby.Removed)
	} else {
		s := &r.slots[away]
		b.from, b.token, s.occupant.expiry = s.occupant.from, s.occupant.token, nil
		if r.match != nil {
			r.match.giveUp(s.occupant)
		}
		s.occupant = nil
		r.tellLeft(name)
		r.unready()
	}
	r.barred = append(r.barred[max(len(r.barred)+1-maxBars, 0):], b)
	r.tell(lobby.PlayerRemoved.About(name))
	l.changed(r)
	return nil
}
