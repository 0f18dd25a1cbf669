package host

import (
	"context"
	"reflect"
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
	for {
		select {
		case <-m.stale:
			pause(ctx, max(lobbyInterval, time.Duration(l.sendLobby(m))*time.Second/lobbyRate))
			for m.conn.Unsent() > 0 && ctx.Err() == nil {
				pause(ctx, lobbyInterval)
			}
		case <-pings.C:
			l.measure(m)
		case <-ctx.Done():
			return
		}
	}
}

// changed tells everyone who can see a room that it is different.
func (l *lobbyServer) changed(r *room) {
	for _, m := range r.members() {
		m.stale.Raise()
	}
	if summary := r.summary(); !reflect.DeepEqual(summary, r.listed) {
		r.listed = summary
		l.relist()
	}
}

// relist tells everyone who is in no room that the list of them is different.
func (l *lobbyServer) relist() {
	for m := range l.members {
		if m.room == nil {
			m.stale.Raise()
		}
	}
}

// sendLobby sends a member the lobby as it is now, and returns how many bytes that took.
func (l *lobbyServer) sendLobby(m *member) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	notice := new(wire.Codec).Encode(&wire.Notice{Lobby: l.lobbyFor(m)})
	m.send(notice)
	return len(notice)
}

// dismiss tells a member that it is out of its match or room, where it is now, and
// perhaps why. With no lobby to go back to, that ends its connection.
func (l *lobbyServer) dismiss(m *member, why lobby.Code) {
	if l.options.Lobby {
		m.notify(&wire.Notice{Left: true, Lobby: l.lobbyFor(m), Refusal: why.With()})
	} else {
		go closeFor(m.conn, why.With()) // that waits, and this is under the lock
	}
}

func (l *lobbyServer) lobbyFor(m *member) *wire.Lobby {
	state := &wire.Lobby{Name: m.name}
	if m.room != nil {
		state.Room = m.room.inFull()
		return state
	}
	for _, r := range l.rooms {
		listed := r.listed
		listed.Watchable = listed.Watchable && !r.awaits(m)
		state.Rooms = append(state.Rooms, listed)
	}
	r, _ := l.keptFor(m.tokens, false)
	if m.offered = r != nil; m.offered {
		state.Offer = r.name
	}
	return state
}

// measure brings up to date what changes with nobody's asking: a member's ping,
// and whether a seat of its own is in use.
func (l *lobbyServer) measure(m *member) {
	l.mu.Lock()
	defer l.mu.Unlock()
	before := m.ping
	m.ping = wire.PingOf(m.conn.Path().RTT)
	if m.room == nil {
		if r, _ := l.keptFor(m.tokens, false); m.offered != (r != nil) {
			m.stale.Raise()
		}
	} else if m.room.match == nil && m.ping != before {
		l.changed(m.room)
	}
}
