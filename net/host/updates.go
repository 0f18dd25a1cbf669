package host

import (
	"bytes"
	"cmp"
	"context"
	"reflect"
	"slices"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

const (
	// lobbyInterval is the least time between two updates of one client's lobby, and
	// lobbyRate the most bytes a second that they take. However busy the lobby is,
	// each client is sent only its latest state.
	lobbyInterval = 150 * time.Millisecond
	lobbyRate     = 32_000
	// pingInterval is how often the pings in a room are brought up to date.
	pingInterval = 2 * time.Second
)

// sendUpdates sends a member the lobby whenever it has changed, until ctx ends.
func (l *lobbyServer) sendUpdates(ctx context.Context, m *member) {
	pings := time.NewTicker(pingInterval)
	defer pings.Stop()
	var heartbeats <-chan time.Time
	if l.fleet != nil {
		heartbeats = time.Tick(wire.HeartbeatInterval)
	}
	for {
		select {
		case <-m.stale:
			pause(ctx, max(lobbyInterval, time.Duration(l.sendLobby(m))*time.Second/lobbyRate))
			for m.conn.Unsent() > 0 && ctx.Err() == nil {
				pause(ctx, lobbyInterval)
			}
		case <-pings.C:
			l.measure(m)
		case <-heartbeats:
			l.heartbeat(m)
		case <-ctx.Done():
			return
		}
	}
}

// heartbeat is a snapshot of no match.
var heartbeat = new(wire.Codec).Encode(&wire.Snapshot{Seq: 1})

// heartbeat lets a member that is in a room tell a host which has nothing to say from one that has died.
func (l *lobbyServer) heartbeat(m *member) {
	if m.posted.Swap(false) || m.conn.Backlogged() {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if m.room != nil {
		m.conn.Post(heartbeat)
	}
}

// changed tells everyone who can see a room that it is different.
func (l *lobbyServer) changed(r *room) {
	for _, m := range r.members() {
		m.stale.Raise()
	}
	if r.keeper != nil {
		r.keeper.due.Raise()
	}
	if summary := r.summary(); !reflect.DeepEqual(summary, r.listed) {
		r.listed = summary
		l.relist()
	}
}

// relist tells everyone who is in no room that the list of them is different.
func (l *lobbyServer) relist() {
	l.listing = nil
	for m := range l.members {
		if m.room == nil {
			m.stale.Raise()
		}
	}
}

// sendLobby sends a member the lobby as it is now, unless it has that already, and returns how many bytes that took.
func (l *lobbyServer) sendLobby(m *member) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	notice := new(wire.Codec).Encode(&wire.Notice{Lobby: l.lobbyFor(m)})
	if _, present := l.members[m]; !present || bytes.Equal(notice, m.shown) {
		return 0
	}
	m.shown = notice
	m.send(notice)
	return len(notice)
}

// dismiss tells a member that it is out of its match or room, where it is now, and
// perhaps why. With no lobby to go back to, that ends its connection.
func (l *lobbyServer) dismiss(m *member, why lobby.Code) {
	if m.shown = nil; m.guest && m.room == nil {
		delete(l.members, m)
		go closeFor(m.conn, cmp.Or(why, lobby.InviteOver).With()) // that waits, and this is under the lock
	} else if l.options.Lobby {
		m.notify(&wire.Notice{Left: true, Lobby: l.lobbyFor(m), Refusal: why.With()})
	} else {
		go closeFor(m.conn, why.With()) // that waits, and this is under the lock
	}
}

func (l *lobbyServer) lobbyFor(m *member) *wire.Lobby {
	state := &wire.Lobby{Name: m.name}
	if r := m.room; r != nil {
		if state.Room = r.inFull(); r.match != nil || l.fleet != nil || m.invited {
			state.Token = m.token
		}
		if fleets && l.fleet != nil && r.match == nil && !r.placed {
			_, state.Room.Venue = l.fleet.choose(r)
		}
		return state
	}
	rooms := l.list()
	state.Pages = (len(rooms) + lobby.RoomsPerPage - 1) / lobby.RoomsPerPage
	state.Page = max(min(m.page, state.Pages-1), 0)
	for _, room := range rooms[state.Page*lobby.RoomsPerPage : min((state.Page+1)*lobby.RoomsPerPage, len(rooms))] {
		listed := *room
		listed.Invite = ""
		if len(m.tokens) > 0 && listed.Watchable {
			r := l.room(room.ID)
			listed.Watchable = r == nil || !r.awaits(m)
		}
		state.Rooms = append(state.Rooms, listed)
	}
	r, _, _ := l.keptFor(m.tokens, false)
	if m.offered = r != nil; m.offered {
		state.Offer = r.name
	}
	return state
}

// list returns every room in the fleet that is not private: those that have a free slot first, and otherwise the oldest.
func (l *lobbyServer) list() []*lobby.Room {
	if l.listing != nil {
		return l.listing
	}
	own := map[lobby.RoomID]bool{}
	for _, r := range l.rooms {
		l.listing, own[r.id] = append(l.listing, r.listed), true
	}
	if l.fleet != nil {
		for id, room := range l.fleet.elsewhere {
			if !own[id] {
				l.listing = append(l.listing, room.Room)
			}
		}
	}
	l.listing = slices.DeleteFunc(l.listing, func(r *lobby.Room) bool { return r.Private })
	slices.SortFunc(l.listing, func(a, b *lobby.Room) int { return cmp.Or(min(b.Free, 1)-min(a.Free, 1), cmp.Compare(a.ID, b.ID)) })
	return l.listing
}

// measure brings up to date what changes with nobody's asking: a member's ping,
// and whether a seat of its own is in use.
func (l *lobbyServer) measure(m *member) {
	l.mu.Lock()
	defer l.mu.Unlock()
	before := m.ping
	m.ping = wire.PingOf(m.conn.Path().RTT)
	switch r := m.room; {
	case r == nil:
		if kept, _, _ := l.keptFor(m.tokens, false); m.offered != (kept != nil) {
			m.stale.Raise()
		}
	case r.match == nil && m.ping != before:
		l.changed(r)
	case r.match == nil && l.fleet != nil:
		m.stale.Raise() // the venue may have changed
	}
}
