package host

import (
	"context"
	"slices"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/record"
)

// startIfAgreed starts a room's match once everyone in it is ready.
func (l *lobbyServer) startIfAgreed(r *room) *refusal {
	if !r.agreed() {
		r.agreedAt = time.Time{}
		return nil
	}
	if fleets && l.fleet != nil && !l.fleet.place(r) {
		return nil
	}
	if l.drained != nil {
		r.quick = false
		r.unready()
		return errDraining
	}
	l.start(r)
	l.changed(r)
	return nil
}

// start begins a room's match, with everyone in the room.
func (l *lobbyServer) start(r *room) {
	l.launch(r, func(env matchEnv) matchHandle { return l.options.newMatch(r.setup(), env) })
	r.said, r.lacks, r.placed, r.agreedAt = nil, "", false, time.Time{}
	var taken []*slot
	for _, person := range r.people() {
		taken = append(taken, r.slotOf(person))
	}
	l.sit(r, taken...)
	for _, watcher := range r.watchers {
		r.match.watch(watcher)
	}
	if !r.venue.IsZero() {
		r.tell(r.venue)
	}
}

// launch gives a room a match, and plays that on a goroutine of its own.
func (l *lobbyServer) launch(r *room, create func(matchEnv) matchHandle) {
	if l.beat.IsZero() {
		l.beat = l.options.Pace.Now()
	}
	env := matchEnv{beat: l.beat, sync: *l.sync.Load(), lastID: &l.lastID, counters: l.counters, observed: l.observed == nil, onOver: l.matchOver}
	env.pauses, env.clock, env.keeper = l.options.Pauses, l.options.Pace, r.keeper
	env.folder = archive{record.Folder{Path: l.options.Record, Limit: l.options.RecordLimit}, l.options.RecordFailed}
	if r.watchable {
		env.delay = l.options.SpectatorDelay
	}
	env.replays = slices.ContainsFunc(r.members(), func(m *member) bool { return m.replays })
	env.name, env.people = r.name, len(r.people())
	m := create(env)
	if env.observed {
		l.observed = m
	}
	ctx, stop := context.WithCancelCause(l.ctx)
	r.match, r.stop = m, stop
	log := l.options.Logger.With("room", int64(r.id))

	l.matches.Go(func() {
		defer m.wait()
		fault := m.run(ctx, log)
		if fault == nil {
			return
		}
		l.counters.panics.Add(1)
		log.Error("match failed", "panic", fault.text, "stack", fault.stack)
		l.mu.Lock()
		defer l.mu.Unlock()
		if r.match == m {
			l.close(r, lobby.MatchFailed)
		}
	})
}

// stopMatch stops a room's match, and leaves its members in the room.
func (l *lobbyServer) stopMatch(r *room, why lobby.Code) {
	for _, m := range r.members() {
		m.leaveSeat(true)
	}
	for i := range r.slots {
		s := &r.slots[i]
		if s.occupant = nil; s.member != nil { // the match may still be using the old one
			s.occupant = &occupant{name: s.member.name, token: hashOf(s.member.token)}
		}
	}
	r.stopWaiting()
	l.dropMatch(r, nil)
	l.options.Logger.Info("match closed", "room", int64(r.id), "reason", why.With().String())
	l.checkDrained()
}

// dropMatch stops the goroutine of a room's match. With no cause, the match is at an end.
func (l *lobbyServer) dropMatch(r *room, cause error) {
	if r.stop(cause); l.observed == r.match {
		l.observed = nil
	}
	r.match, r.venue = nil, lobby.Reason{}
}

// close ends a room, and tells whoever is still in it why.
func (l *lobbyServer) close(r *room, why lobby.Code) {
	if r.match != nil {
		l.stopMatch(r, why)
	}
	l.retire(r.invite, errInviteClosed)
	r.closed, l.rooms = true, slices.DeleteFunc(l.rooms, func(other *room) bool { return other == r })
	if l.relist(); r.keeper != nil {
		r.keeper.due.Raise()
	}
	for _, m := range r.members() {
		m.room, m.token = nil, ""
		l.dismiss(m, why)
	}
}

// matchOver is called by a match when it has been decided.
func (l *lobbyServer) matchOver() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.checkDrained()
}

// drain stops new matches, and returns a channel that is closed once none is being played.
func (l *lobbyServer) drain() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.drained == nil && (l.fleet == nil || l.fleet.emptiest() == nil) {
		for m := range l.members {
			m.notify(&wire.Notice{Chat: news(lobby.StoppingSoon.With())})
		}
	}
	l.beginDrain()
	l.checkDrained()
	return l.drained.Done()
}

func (l *lobbyServer) beginDrain() {
	if l.drained == nil {
		l.drained, l.endDrain = context.WithCancel(context.Background())
	}
	for m := range l.members {
		if s := m.seated(); s != nil {
			s.cancelRematch()
		}
	}
	for _, r := range l.rooms {
		if r.keeper != nil {
			r.keeper.due.Raise()
		}
	}
}

func (l *lobbyServer) checkDrained() {
	wanted := func(r *room) bool { return r.playing() && (len(r.people()) > 0 || r.abandonTimer != nil) }
	if l.drained != nil && !slices.ContainsFunc(l.rooms, wanted) {
		l.endDrain()
	}
}

// eachMatch calls f for every match, with the lobby held still.
func (l *lobbyServer) eachMatch(f func(matchHandle)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range l.rooms {
		if r.match != nil {
			f(r.match)
		}
	}
}

// stopTimeout is how long a host that is stopping waits for a step to end.
const stopTimeout = time.Second

// shutDown closes every room once its members have gone, and waits for the matches to
// stop. One that is stuck in a step is left to stop by itself.
func (l *lobbyServer) shutDown() {
	l.mu.Lock()
	for _, r := range slices.Clone(l.rooms) {
		l.close(r, lobby.ShuttingDown)
	}
	l.mu.Unlock()
	stopped := make(chan struct{})
	go func() {
		l.matches.Wait()
		close(stopped)
	}()
	select {
	case <-stopped:
	case <-time.After(stopTimeout):
	}
}
