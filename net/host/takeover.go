package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// A host takes a room from another only when a player turns up with a token for it, and that other does not answer.
// It does so by writing its own name over the stored revision. There is no lease to wait out, and a host that
// has merely lost the store keeps its matches, since their players stay.

const (
	// askTimeout is how long another host has to answer.
	askTimeout = time.Second
	// findTimeout is how long a client waits to learn where its seat is.
	findTimeout = 3 * time.Second
	// patientHops is how many hosts tell a client to look on, when none has its room and the store has never heard of it.
	// Its host may be playing on without the store.
	patientHops = 20
)

var (
	errTryElsewhere = refuse(causeStore, lobby.TryElsewhere)
	errNotStored    = fmt.Errorf("%w: it is not stored", errSeatGone)
)

// question asks a host whether it has a room. If it does, it answers with its card.
type question struct {
	Room lobby.RoomID `json:"room"`
	// Token, if it is set, asks also whether that is for one of the room's seats.
	Token tokenHash `json:"token_sha256,omitzero"`
	// Take, if it is not zero, asks it first to take the room, which is stored at this revision.
	Take Revision `json:"take,omitzero"`
	// Placed says that the room has chosen it for its match, and Venue why.
	Placed bool         `json:"placed,omitzero"`
	Venue  lobby.Reason `json:"venue,omitzero"`
	// Opener is the address that the room counts against. It is not stored.
	Opener netip.Prefix `json:"opener,omitzero"`
}

// reply is the answer of a host that has the room.
type reply struct {
	card
	NoSeat bool `json:"no_seat,omitzero"` // for the token
}

// whereTo returns what find does, given a reply. Only the holder of a seat learns where its room is, since that may be private.
func (r *reply) whereTo() (*wire.Peer, error) {
	if r.NoSeat {
		return nil, errSeatGone
	}
	return &r.Peer, nil
}

func (f *fleetMember) ask(ctx context.Context, host hostID, q question, timeout time.Duration) (answer reply, has bool) {
	if f.Bus == nil || host == f.id || !host.valid() {
		return answer, false
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	message, err := f.Bus.Ask(ctx, host.topic(), encodeJSON(q))
	return answer, err == nil && json.Unmarshal(message, &answer) == nil && answer.valid()
}

// answer answers another host's question.
func (f *fleetMember) answer(message []byte) []byte {
	var q question
	if json.Unmarshal(message, &q) != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(f.ctx, 2*storeTimeout)
	defer cancel()
	done, err := f.lockRoom(ctx, q.Room)
	if err != nil {
		return nil
	}
	defer done()
	if q.Take != 0 {
		stored, revision, err := f.load(ctx, q.Room)
		if err != nil || revision != q.Take || f.adopt(ctx, stored, revision, q) != nil {
			return nil
		}
	}
	f.lobby.mu.Lock()
	defer f.lobby.mu.Unlock()
	r := f.lobby.room(q.Room)
	if r == nil {
		return nil
	}
	seated := slices.ContainsFunc(r.slots, func(s slot) bool { return s.occupant != nil && s.occupant.token == q.Token })
	return encodeJSON(reply{f.card(), q.Token != "" && !seated})
}

// lockRoom waits until nothing else on this host is looking for a room or taking it, and keeps that so until done is called.
func (f *fleetMember) lockRoom(ctx context.Context, id lobby.RoomID) (done func(), err error) {
	mine := make(chan struct{})
	for {
		other, busy := f.busy.LoadOrStore(id, mine)
		if !busy {
			return func() { f.busy.Delete(id); close(mine) }, nil
		}
		select {
		case <-other.(chan struct{}):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// route returns where else a client should go, or nil if it is to be let in here. The room of any seat that it has may be here by then.
func (f *fleetMember) route(ctx context.Context, hello *wire.Hello) (*wire.Move, error) {
	ctx, cancel := context.WithTimeout(ctx, findTimeout)
	defer cancel()
	if hello.Resume && len(hello.Tokens) > 0 {
		switch to, err := f.find(ctx, hello.Tokens[0], hello.Term); {
		case to != nil:
			return &wire.Move{To: *to, Token: hello.Tokens[0]}, nil
		case errors.Is(err, errNotStored) && f.Bus != nil && hello.Hops < patientHops:
			return nil, errTryElsewhere
		case !errors.Is(err, errSeatGone):
			return nil, err
		}
	} else if hello.Hops == 0 && f.Bus != nil && !f.lobby.keeps(hello.Tokens, true) {
		// A client that has been started again is offered its seat by the host that has it.
		for _, token := range hello.Tokens {
			if to, err := f.find(ctx, token, 0); to != nil {
				return &wire.Move{To: *to}, nil
			} else if !errors.Is(err, errSeatGone) {
				break
			}
		}
	}
	if f.lobby.keeps(hello.Tokens, hello.Resume) {
		return nil, nil
	}
	f.lobby.mu.Lock()
	defer f.lobby.mu.Unlock()
	if to := f.emptiest(&member{trips: hello.Trips}); to != nil && f.lobby.drained != nil {
		return &wire.Move{To: to.Peer, Then: hello.Then}, nil
	}
	return nil, nil
}

// find returns the host to which a token's holder should go, or nil if its room is here, as it may be by now.
// The holder has had its seat in the given term.
func (f *fleetMember) find(ctx context.Context, token wire.Token, term wire.Term) (*wire.Peer, error) {
	id, ok := roomOfToken(token)
	if !ok {
		return nil, errSeatGone
	}
	done, err := f.lockRoom(ctx, id)
	if err != nil {
		return nil, errTryElsewhere
	}
	defer done()

	f.lobby.mu.Lock()
	r, listed := f.lobby.room(id), f.elsewhere[id]
	f.lobby.mu.Unlock()
	switch {
	case r != nil && r.keeper.term < term: // so it has been taken from this host, which has yet to find out
		return nil, errTryElsewhere
	case r != nil:
		return nil, nil
	}

	// The directory is tried before the store, since it works while that is down.
	silent, asked := listed.host, question{Room: id, Token: hashOf(token)}
	if answer, has := f.ask(ctx, silent, asked, askTimeout); has {
		return answer.whereTo()
	}
	for {
		stored, revision, err := f.load(ctx, id)
		switch {
		case err != nil:
			return f.afterAdopting(id, err)
		case stored == nil:
			return nil, errNotStored
		case !stored.holds(token):
			return nil, errSeatGone
		case stored.Host != silent:
			if answer, has := f.ask(ctx, stored.Host, asked, askTimeout); has {
				return answer.whereTo()
			}
			silent = stored.Host
		}
		if err := f.adopt(ctx, stored, revision, question{Room: id}); !errors.Is(err, ErrConflict) {
			return f.afterAdopting(id, err)
		} // or else another host was quicker, or the room's own is still writing
	}
}

// afterAdopting returns what find does, once this host has taken a room or failed to.
func (f *fleetMember) afterAdopting(id lobby.RoomID, err error) (*wire.Peer, error) {
	if errors.Is(err, errUnreadable) {
		if f.log.Error("room not restored", "room", int64(id), "cause", err); f.Bus == nil {
			return nil, errSeatGone
		}
	}
	f.lobby.mu.Lock()
	defer f.lobby.mu.Unlock()
	if to := f.emptiest(new(member)); to != nil && errors.Is(err, errNoSpace) {
		return &to.Peer, nil
	} else if err != nil {
		return nil, errTryElsewhere
	}
	return nil, nil
}

var errNoSpace = errors.New("the host has no space for the room")

// adopt makes a stored room this host's. Whatever can go wrong with it does so before the store is written.
func (f *fleetMember) adopt(ctx context.Context, stored *storedRoom, revision Revision, q question) error {
	l := f.lobby
	r, err := stored.room(&l.options.rules)
	var resume func(matchEnv) matchHandle
	if stored.Game != l.options.game {
		err = fmt.Errorf("it is of the game %.40q", stored.Game)
	} else if err == nil && stored.Match != nil {
		resume, err = l.options.resumeMatch(stored, r)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errUnreadable, err)
	}

	l.mu.Lock()
	own := f.card()
	if own.Draining || f.Bus != nil && own.Rooms <= 0 || l.room(q.Room) != nil || q.Placed && l.hasOpenedEnough(q.Opener) {
		l.mu.Unlock()
		return errNoSpace
	}
	f.keepers++ // so that a host which begins to stop waits for this room too
	f.arriving++
	l.mu.Unlock()

	stored.Host, stored.Term = f.id, stored.nextTerm()
	revision, err = f.put(ctx, roomKey(q.Room), stored.encode(), revision)

	l.mu.Lock()
	defer l.mu.Unlock()
	defer f.fewer.Raise()
	f.keepers--
	if f.arriving--; err != nil || f.ctx.Err() != nil {
		return errors.Join(err, f.ctx.Err())
	}
	r.id, r.placed, r.venue, r.opener = q.Room, q.Placed, q.Venue, q.Opener
	l.rooms = append(l.rooms, r)
	f.keep(r, stored.Term, revision, stored.Match)
	var attributes []any
	if resume != nil {
		l.launch(r, resume)
		attributes = append(stored.Match.attributes(), "over", stored.Match.Over)
	}
	if q.Take != 0 {
		f.arrivals.Add(1)
		r.keeper.log.Info("room arrived", attributes...)
	} else {
		f.takeovers.Add(1)
		r.keeper.log.Info("room taken over", attributes...)
	}
	if f.Bus != nil && !q.Placed {
		r.tell(lobby.RoomMoved.About(f.Address))
	}
	if l.await(r); q.Take != 0 { // its people are on their way
		l.limitKeptPlaces(r)
	}
	l.changed(r)
	return nil
}

// restoreAll takes back every room in a store that is this host's alone.
func (f *fleetMember) restoreAll() {
	ctx, cancel := context.WithTimeout(f.ctx, leaveWait)
	defer cancel()
	keys, err := f.Store.Keys(ctx, roomKeys)
	if err != nil {
		f.log.Error("the stored rooms cannot be listed: each comes back when one of its players does", "cause", err)
	}
	slices.Sort(keys)
	for _, key := range keys {
		id, _ := roomOfToken(wire.Token(strings.TrimPrefix(key, roomKeys+".")))
		stored, revision, err := f.load(ctx, id)
		switch {
		case stored == nil:
		case stored.Closed:
			err = errors.Join(f.remove(ctx, chunksKey(id)), f.remove(ctx, key))
		default:
			err = f.adopt(ctx, stored, revision, question{Room: id})
		}
		if err != nil {
			f.log.Error("room not restored", "room", int64(id), "cause", err)
		}
	}
}
