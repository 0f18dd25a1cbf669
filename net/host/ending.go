package host

import (
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// What players can ask for at the end of a match: to lose it, to play it again, or to set up another.

func (l *lobbyServer) resign(m *member) *refusal {
	switch r := m.room; {
	case !m.playing() || !r.playing():
		return refuse(causeRequest, lobby.NotPlaying)
	case r.rules.Endless:
		return refuse(causeRequest, lobby.MatchEndless)
	}
	m.seated().resign()
	return nil
}

func (l *lobbyServer) rematch(m *member, after wire.MatchID) *refusal {
	if l.drained != nil {
		return errDraining
	}
	if m.playing() && m.room.lacks != "" {
		return &refusal{causeRequest, lobby.NoSuchChoice.About(m.room.lacks)}
	} else if m.playing() {
		m.seated().requestRematch(after)
	}
	return nil
}

// reopen takes everyone in a match that is over back to its room.
func (l *lobbyServer) reopen(m *member) *refusal {
	switch r := m.room; {
	case r == nil || r.slotOf(m) == nil:
		return refuse(causeRequest, lobby.NotPlaying)
	case r.playing():
		return refuse(causeRequest, lobby.MatchNotOver)
	case r.match != nil: // or else another player asked first
		l.stopMatch(r, lobby.MatchReopened)
		r.quick = false
		r.unready()
		l.changed(r)
		for _, other := range r.members() {
			l.dismiss(other, 0)
		}
		r.tell(lobby.RoomReopened.About(m.name))
	}
	return nil
}
