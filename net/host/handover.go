package host

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// A room changes host by agreement in three steps. Its match halts, and is stored. The other host is
// asked to take it at that revision. Its people are told where to go. If a step fails, the match carries on.

const (
	// leaveWait is how long a host that is stopping waits for a store that is failing.
	leaveWait = 15 * time.Second
	// hangUpWait is how long a client that has been sent on has to take that in, and hang up.
	hangUpWait = 2 * time.Second
)

// errStays says that a room is still this host's, though it was meant to leave.
var errStays = errors.New("the room could not leave")

// depart hands the room over if it is to leave, or leaves it in the store if the host is stopping and no other will have it.
func (k *keeper) depart(ctx context.Context) error {
	f, r := k.fleet, k.room
	l := f.lobby
	l.mu.Lock()
	to, match := r.destination, r.match
	if to == nil && l.drained != nil {
		to = f.refuge(r)
	}
	if r.closed || to == nil && !f.leaving {
		l.mu.Unlock()
		return nil
	}
	offer := question{Room: r.id, Opener: r.opener}
	if r.destination != nil {
		offer.Placed, offer.Venue = true, r.venue
	}
	f.sendTo(r, to)
	r.moving = true
	l.mu.Unlock()

	err := k.halt(ctx, match)
	if offer.Take = k.revision; err == nil && to != nil {
		err = k.handTo(ctx, to, offer)
	}
	if err != nil {
		if match != nil {
			match.carryOn()
		}
		return err
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	if to == nil {
		k.log.Info("room stored", k.matchAttributes()...)
		f.release(r, wire.Peer{})
	} else {
		f.moves.Add(1)
		k.log.Info("room handed over", append(k.matchAttributes(), "to", to.Peer.Address)...)
		f.release(r, to.Peer)
	}
	return errReleased
}

// halt stops the room's match, if it has one, and stores the room as it then is.
func (k *keeper) halt(ctx context.Context, match matchHandle) error {
	if match != nil {
		halted := make(chan struct{})
		match.halt(func() { close(halted) })
		select {
		case <-halted:
		case <-time.After(askTimeout):
			return errStays
		}
	}
	return k.store(ctx)
}

// stay calls off any move. A match that was waiting for that starts here.
func (k *keeper) stay() {
	f, r := k.fleet, k.room
	f.lobby.mu.Lock()
	defer f.lobby.mu.Unlock()
	if !r.moving {
		return
	}
	f.sendTo(r, nil)
	if r.moving = false; r.placed && !r.closed {
		r.venue = f.venueHere(r)
		_ = f.lobby.startIfAgreed(r) // which only a host that is draining refuses
		f.lobby.changed(r)
	}
}

// sendTo notes which host a room is on its way to, or that it is on its way to none.
func (f *fleetMember) sendTo(r *room, to *peer) {
	if r.destination != nil {
		r.destination.promised--
	}
	if r.destination = to; to != nil {
		to.promised++
	}
}

// handTo asks a host to take the room. That has to read and write it, which will be about as slow as it is from here.
func (k *keeper) handTo(ctx context.Context, to *peer, q question) error {
	f, r := k.fleet, k.room
	answer, took := f.ask(ctx, to.id, q, askTimeout+3*k.took)
	f.lobby.mu.Lock()
	defer f.lobby.mu.Unlock()
	if !took {
		to.refused = time.Now()
		return errStays
	}
	to.card = answer.card // which counts the room
	f.sendTo(r, nil)
	return nil
}

// release lets go of a room that lives on in the store, and sends its people to the host that has it, if that is known.
// Its match is only stopped: it has no result, and its replay no end.
func (f *fleetMember) release(r *room, to wire.Peer) {
	l := f.lobby
	if r.closed {
		return
	}
	for _, m := range r.members() {
		move := &wire.Move{To: to, Token: m.token}
		if r.slotOf(m) == nil {
			move.Then = &wire.Request{Action: wire.Watch, Room: r.id, Invite: r.invite}
		}
		if r.match != nil {
			m.swapSeat(nil)
		}
		m.room = nil
		f.sendOn(m, move)
	}
	if r.stopWaiting(); r.match != nil {
		l.dropMatch(r, errReleased)
	}
	r.closed, l.rooms = true, slices.DeleteFunc(l.rooms, func(other *room) bool { return other == r })
	l.relist()
	l.checkDrained()
}

// sendOn tells a member that is in no room to go to another host or, if the move names none, to look for one.
func (f *fleetMember) sendOn(m *member, move *wire.Move) {
	delete(f.lobby.members, m)
	why, wait := lobby.TryElsewhere, time.Duration(0)
	if move.To.Address != "" {
		m.notify(&wire.Notice{Move: move})
		wait = hangUpWait
	} else if f.leaving {
		why = lobby.Restarting
	}
	f.parting++
	go func() {
		select {
		case <-m.gone:
		case <-time.After(wait):
			closeFor(m.conn, why.With())
		}
		f.lobby.mu.Lock()
		defer f.lobby.mu.Unlock()
		f.parting--
		f.fewer.Raise()
	}()
}

// leave empties a host that is stopping: each room goes to another host, or else waits in the store.
func (f *fleetMember) leave() {
	l := f.lobby
	l.mu.Lock()
	f.leaving = true
	l.beginDrain()
	for m := range l.members {
		if to := f.emptiest(m); m.room == nil && to != nil {
			f.sendOn(m, &wire.Move{To: to.Peer})
		}
	}
	f.awaitLeft(time.After(leaveWait))
	f.stop()
	for _, r := range slices.Clone(l.rooms) {
		f.log.Error("room not stored: it goes on from an earlier state, if from any", "room", int64(r.id), "cause", f.health.fault())
		f.release(r, wire.Peer{})
	}
	f.awaitLeft(nil)
	l.mu.Unlock()
	f.workers.Wait()
}

// awaitLeft lets go of the lobby's lock until every room and every client that has been sent on is gone, or until a time.
func (f *fleetMember) awaitLeft(deadline <-chan time.Time) {
	for late := false; f.keepers+f.parting > 0 && !late; {
		f.lobby.mu.Unlock()
		select {
		case <-f.fewer:
		case <-deadline:
			late = true
		}
		f.lobby.mu.Lock()
	}
}
