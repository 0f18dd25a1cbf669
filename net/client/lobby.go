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
}

// Lobby returns the client's lobby. Each [Client.Frame] brings it up to date.
func (c *connection) Lobby() *Lobby { return &c.lobby }

// connect moves the lobby to a new connection.
func (l *Lobby) connect(conn *transport.Conn) { l.conn, l.chat.welcomed = conn, false }

// frame does the lobby's part of a frame, once the notices have been taken in.
func (l *Lobby) frame(now time.Duration, r *redial) {
	l.Redialling, l.GivesUpIn = r.active, r.left(now)
	l.resendChat(now)
	l.listUnheard()
}

// update takes in what a notice says of the lobby.
func (l *Lobby) update(n *wire.Notice) {
	if n.Welcome != nil {
		l.welcome(n.Welcome)
	}
	if n.Chat != nil {
		l.hear(n.Chat)
	}
	l.chat.settle(n.Unsaid)
	if n.Refusal != nil {
		why := n.Refusal.Value()
		l.add(lobby.Message{Text: why.English(l.Bots), Reason: why, Refusal: true})
	}
	if state := n.Lobby; state != nil {
		l.Name, l.Offer, l.Room, l.Rooms = state.Name, state.Offer, nil, nil
		if state.Room != nil {
			l.Room = new(roomOf(state.Room))
		}
		for i := range state.Rooms {
			l.Rooms = append(l.Rooms, roomOf(&state.Rooms[i]))
		}
	}
}

func (l *Lobby) welcome(w *wire.Welcome) {
	l.Open, l.Settings, l.Teams, l.Bots, l.Spectators = w.Lobby, nil, w.Teams, w.Bots, w.Watching
	for _, s := range w.Settings {
		l.Settings = append(l.Settings, lobby.Setting(s))
	}
	if l.chat.welcomed = true; !w.Seated {
		l.withdraw()
	}
}

// nameOf returns the name of whoever plays a seat: its person's, or else its bot's.
func (l *Lobby) nameOf(s wire.Seat) string {
	if s.Name == "" && s.StandIn < int64(len(l.Bots)) {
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

func roomOf(r *wire.Room) lobby.Room {
	room := lobby.Room{
		ID: r.ID, Name: r.Name, People: int(r.People), Free: int(r.Free),
		Playing: r.Playing, Watchable: r.Watchable, Quick: r.Quick, Capacity: int(r.Capacity), Fault: r.Fault.Value(), Watchers: r.Watchers,
	}
	for _, choice := range r.Choices {
		room.Choices = append(room.Choices, int(choice))
	}
	for _, s := range r.Slots {
		room.Slots = append(room.Slots, lobby.Slot{
			Fill: lobby.Fill(s.Fill), Team: lobby.Team(s.Team),
			Name: s.Name, Ping: time.Duration(s.Ping) * time.Millisecond, Ready: s.Ready, Owner: s.Owner,
		})
	}
	return room
}
