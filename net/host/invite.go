package host

import (
	"context"
	"net/netip"
	"slices"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// A room's code leads into it, whether it is listed or not. On a host with a password it stands in for that, but for
// its own room alone: whoever comes in so is a guest, who is never shown the lobby and whose connection ends when they are out of the room.

var (
	errNoSuchInvite   = refuse(causeInvite, lobby.NoSuchInvite)
	errInviteChanged  = refuse(causeInvite, lobby.InviteChanged)
	errInviteClosed   = refuse(causeInvite, lobby.RoomClosed)
	errTooManyInvites = refuse(causeInvite, lobby.TooManyInvites)
)

// maxRetired is how many codes a host remembers that no longer lead anywhere.
const maxRetired = 1024

// retired is such a code, and what to tell whoever gives it.
type retired struct {
	invite lobby.Invite
	why    *refusal
}

func (l *lobbyServer) retire(invite lobby.Invite, why *refusal) {
	l.retired = append(l.retired[max(len(l.retired)+1-maxRetired, 0):], retired{invite, why})
}

// changeInvite gives a room a new code. It notes who is watching, since one who is cut off will not hear of that.
func (l *lobbyServer) changeInvite(r *room) {
	l.retire(r.invite, errInviteChanged)
	r.invite, r.tickets = lobby.NewInvite(), nil
	for _, m := range r.watchers {
		r.tickets = append(r.tickets, hashOf(m.ticket))
	}
}

// readmit answers a request whose code has been replaced. If it is from a spectator who missed that, and was not the one
// removed, it is given the new code. Only the room's own host can tell. It must be called without the lobby's lock.
func (l *lobbyServer) readmit(q *wire.Request, ticket wire.Token) (*wire.Move, *refusal) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch r := l.room(q.Room); {
	case ticket == "" || q.Action != wire.Watch:
	case r == nil:
		if f := l.fleet; fleets && f != nil {
			if to := f.peerOf(f.elsewhere[q.Room].host); to.Address != "" {
				return &wire.Move{To: to, Then: &wire.Request{Action: q.Action, Room: q.Room, Invite: q.Invite}}, nil
			}
		}
	case r.removed(ticket):
		return nil, errRemoved
	case slices.ContainsFunc(r.tickets, func(h tokenHash) bool { return h.matches(ticket) }):
		q.Invite = r.invite
		return nil, nil
	}
	return nil, errInviteChanged
}

// invitedTo returns the ID of the room that has a code, on any host of the fleet, or else why there is none.
func (l *lobbyServer) invitedTo(invite lobby.Invite) (lobby.RoomID, *refusal) {
	if i := slices.IndexFunc(l.rooms, func(r *room) bool { return r.invite == invite }); i >= 0 {
		return l.rooms[i].id, nil
	}
	if l.fleet != nil {
		for id, room := range l.fleet.elsewhere {
			if room.Room.Invite == invite && l.room(id) == nil {
				return id, nil
			}
		}
	}
	for _, old := range slices.Backward(l.retired) {
		if old.invite == invite {
			return 0, old.why
		}
	}
	return 0, errNoSuchInvite
}

// vet waits for an address's turn to try a request's code, if it has one, and refuses a code that leads nowhere.
// Nothing else may act on a code until it has passed here. It must be called without the lobby's lock.
func (l *lobbyServer) vet(ctx context.Context, from netip.Prefix, q *wire.Request) (no *refusal) {
	if q == nil || q.Invite == "" {
		return nil
	}
	look := func() (wrong bool) {
		l.mu.Lock()
		defer l.mu.Unlock()
		_, no = l.invitedTo(q.Invite)
		return no == errNoSuchInvite
	}
	if !l.guesses.try(ctx, from, look) {
		return errTooManyInvites
	}
	if no != nil && l.fleet != nil && l.fleet.Bus != nil { // the room may be too new, or too lately moved, to have been heard of
		pause(ctx, 2*bulletinBeat)
		look()
	}
	return no
}

// arrive does what a newcomer has come for. wrong is what vet said of that.
func (l *lobbyServer) arrive(m *member, q *wire.Request, wrong *refusal) *refusal {
	r, kept, token := l.keptFor(m.tokens, m.ownsTokens)
	switch {
	case wrong == nil:
		return l.choose(m, q, true)
	case kept != nil && (m.guest || wrong == errInviteChanged): // a page has been reloaded, whose link is out of date
		l.reclaim(m, r, kept, token)
		return nil
	case q.Room != 0 && !m.guest && wrong != errRemoved: // a spectator is back, and needs no code if the room is listed
		if no := l.choose(m, &wire.Request{Action: q.Action, Room: q.Room}, true); no != errRoomClosed {
			return no
		}
	}
	return wrong
}

// accept takes a member into the room whose code it has given: back to its own seat, or to a free one, or else to watch.
func (l *lobbyServer) accept(m *member, q *wire.Request) *refusal {
	id, no := l.invitedTo(q.Invite)
	if no != nil {
		return no
	}
	r := l.room(id)
	if fleets && r == nil {
		return l.fleet.follow(m, id, q)
	}
	for _, token := range m.tokens {
		if kept := r.keptFor(token, m.ownsTokens); kept != nil && q.Action == wire.Join {
			l.reclaim(m, r, kept, token)
			return nil
		}
	}
	switch {
	case q.Action == wire.Watch || r.match != nil && r.watchable:
		return l.enter(m, r, wire.Watch)
	case r.match != nil:
		return refuse(causeRequest, lobby.BegunUnwatchable)
	case r.vacancy() == nil && !r.moving:
		return refuse(causeFull, lobby.NoSeatFree)
	}
	return l.enter(m, r, wire.Join)
}

// setPrivate takes a room out of every list, or puts it back.
func (l *lobbyServer) setPrivate(m *member, private bool) *refusal {
	if no := m.mustOwn(); no != nil {
		return no
	}
	if r := m.room; private && r.seenByStranger {
		l.changeInvite(r)
		r.seenByStranger = false
	}
	m.room.private, m.room.quick = private, false
	l.changed(m.room)
	return nil
}

// mustOwn refuses a member that is not the owner of a room.
func (m *member) mustOwn() *refusal {
	switch {
	case m.room == nil:
		return refuse(causeRequest, lobby.NotInRoom)
	case m.room.owner != m:
		return refuse(causeRequest, lobby.NotOwner)
	}
	return nil
}
