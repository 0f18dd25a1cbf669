package client

import (
	"slices"
	"time"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// maxMessages is how many are kept.
const maxMessages = 100

// Lobby is a client's view of its host's rooms and chat, as of the last frame, and
// its way of asking for changes. Like the [Client], it is not safe for concurrent use.
type Lobby struct {
	lobby.State

	conn  *transport.Conn // the client's present one
	codec wire.Codec
	chat  chat
	// leaving says that it has asked to leave its room, which it asks again on each new connection.
	leaving bool
}

// Lobby returns the client's lobby. Each [Client.Frame] brings it up to date.
func (c *connection) Lobby() *Lobby { return &c.lobby }

// frame does the lobby's part of a frame, once the notices have been taken in.
func (l *Lobby) frame(now time.Duration, r *redial) {
	l.Redialling, l.GivesUpIn = r.shown(now), r.left(now)
	l.Restarting, l.Moving = r.active && r.restarting, r.asked
	l.resendChat(now)
	l.Unheard = l.Unheard[:0]
	for _, line := range l.chat.unheard {
		l.Unheard = append(l.Unheard, line.text)
	}
}

// update takes in what a notice says of the lobby.
func (l *Lobby) update(n *wire.Notice) {
	if w := n.Welcome; w != nil {
		l.Open, l.Settings, l.Teams, l.Bots, l.Spectators = w.Lobby, w.Settings, w.Teams, w.Bots, w.Watching
		if l.chat.welcomed = true; !w.Seated {
			l.withdraw()
		}
		if l.leaving {
			l.LeaveRoom()
		}
	}
	if n.Chat != nil {
		l.hear(n.Chat)
	}
	l.chat.settle(n.Unsaid)
	if why := n.Refusal; !why.IsZero() {
		l.add(lobby.Message{Text: why.English(l.Bots), Reason: why, Refusal: true})
	}
	if state := n.Lobby; state != nil {
		l.Name, l.Offer, l.Room, l.Rooms = state.Name, state.Offer, state.Room, state.Rooms
		l.Page, l.Pages, l.leaving = state.Page, state.Pages, l.leaving && state.Room != nil
	}
}

// nameOf returns the name of whoever plays a seat: its person's, or else its bot's.
func (l *Lobby) nameOf(s wire.Seat) string {
	if s.Name == "" && int(s.StandIn) < len(l.Bots) {
		return l.Bots[s.StandIn]
	}
	return s.Name
}

// note adds a piece of news to the messages.
func (l *Lobby) note(news lobby.Reason) {
	l.add(lobby.Message{Text: news.English(l.Bots), Reason: news})
}

func (l *Lobby) add(m lobby.Message) {
	l.Messages = appendLatest(l.Messages, m)
	l.Heard++
}

// appendLatest appends to a list that keeps only its last maxMessages.
func appendLatest[T any](list []T, item T) []T {
	return append(slices.Delete(list, 0, max(len(list)+1-maxMessages, 0)), item)
}
