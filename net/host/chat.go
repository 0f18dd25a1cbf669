package host

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// transcriptLines is how many of a place's last lines are kept.
const transcriptLines = 32

// transcript is the last lines that everyone in a place was sent. A connection can
// die with lines on their way in either direction, and this tells which they were.
type transcript []wire.Chat

func (t *transcript) add(line wire.Chat) {
	*t = append(slices.Delete(*t, 0, max(len(*t)+1-transcriptLines, 0)), line)
}

// replay sends a member every line again. Its client passes over those that it has heard.
func (t transcript) replay(m *member) {
	for i := range t {
		m.notify(&wire.Notice{Chat: &t[i]})
	}
}

// say passes a line to the member's room or, outside one, to everyone else who is.
// The member hears it too, and so knows that it arrived.
func (l *lobbyServer) say(m *member, q *wire.Request) *refusal {
	if !m.chat.Allow() {
		m.notify(&wire.Notice{Unsaid: q.Line})
		return refuse(causeRate, lobby.ChatTooFast)
	}
	line := wire.Chat{ID: cmp.Or(q.Line, newLineID()), From: m.name, Text: lobby.CleanText(q.Text, lobby.MaxChat)}
	said := &l.said
	if m.room != nil {
		said = &m.room.said
	}
	if line.Text == "" {
		return nil
	}
	if slices.Contains(*said, line) {
		m.notify(&wire.Notice{Chat: &line})
		return nil
	}
	// A spectator sees through the fog, and so is not heard by those who are playing.
	spectatorsOnly := m.room != nil && m.room.playing() && m.room.slotOf(m) == nil
	if !spectatorsOnly {
		said.add(line)
	}
	if l.broadcast(line, m.room, spectatorsOnly); m.room == nil && l.fleet != nil {
		l.fleet.relay(line)
	}
	return nil
}

// broadcast sends a line to those in a room or, if that is nil, to those in none.
func (l *lobbyServer) broadcast(line wire.Chat, r *room, spectatorsOnly bool) {
	notice := new(wire.Codec).Encode(&wire.Notice{Chat: &line})
	for m := range l.members {
		if m.room == r && (!spectatorsOnly || r.slotOf(m) == nil) {
			m.send(notice)
		}
	}
}

// tell gives everyone in the room a piece of news.
func (r *room) tell(what lobby.Reason) {
	line := news(what)
	r.said.add(*line)
	for _, m := range r.members() {
		m.notify(&wire.Notice{Chat: line})
	}
}

func news(what lobby.Reason) *wire.Chat {
	return &wire.Chat{ID: newLineID(), News: what}
}

func newLineID() wire.LineID { return wire.LineID(rand.Int64()) }
