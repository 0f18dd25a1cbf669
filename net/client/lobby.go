package client

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/wire"
)

// The most characters in a name and in a line of chat. The host cuts off the rest.
const (
	MaxName = wire.MaxName
	MaxChat = wire.MaxChat
)

// maxMessages is how many are kept.
const maxMessages = 100

// Lobby is what a client knows of its host, apart from a match. All text in it is
// a single printable line, though it is other people's.
type Lobby struct {
	// Open says that the host has rooms. If not, it has one match, and only Messages is of use.
	Open bool
	// Maps are those that a room can choose, and Spectators says whether one can allow those.
	Maps       []string
	Spectators bool

	// Redialling says that the connection is lost, and is being made again. Requests are lost meanwhile, but chat is not.
	Redialling bool
	// GivesUpIn is for how much longer it will be tried, which is as long as the host keeps a seat.
	GivesUpIn time.Duration

	Name string // the client's own, as the host has it
	// Offer names the room in which a seat is being kept for it; see [Client.Reclaim].
	Offer string
	// Room is the one that it is in. If there is none, Rooms lists them all, without their slots.
	Room  *Room
	Rooms []Room

	// Messages are the latest, oldest first, and Heard counts all that there have been.
	Messages []Message
	Heard    int
	// Unheard are the client's own lines that the host has yet to confirm, oldest first.
	Unheard []string
	chat    chat
}

// RoomID names a room for as long as its host runs.
type RoomID int64

// Room is a match being set up or played.
type Room struct {
	ID           RoomID
	Name, Map    string
	People, Free int
	Playing      bool
	Watchable    bool
	Quick        bool // it starts as soon as a second player comes

	// Starts is how many can play on its map, and Fault is why it cannot start as it is.
	Starts   int
	Fault    string
	Slots    []Slot
	Watchers []string
}

// Slot is a place in a room.
type Slot struct {
	Fill Fill
	Team game.Team
	// Name is that of the person in it, or empty. The rest is theirs too.
	Name         string
	Ping         time.Duration
	Ready, Owner bool
}

// Fill is who plays a slot if no person does.
type Fill uint8

// The fills.
const (
	Open      = Fill(wire.Open)   // it waits for a person, and gets the host's usual bot if none comes
	Closed    = Fill(wire.Closed) // nobody
	EasyBot   = Fill(wire.EasyBot)
	NormalBot = Fill(wire.NormalBot)
	HardBot   = Fill(wire.HardBot)
)

// Message is a line of chat or, if From is empty, the host's own word.
type Message struct {
	From, Text string
	Refusal    bool // it answers a request, and so is soon out of date
}

// String returns the message as a chat shows it.
func (m Message) String() string {
	if m.From == "" {
		return m.Text
	}
	return m.From + ": " + m.Text
}

// Lobby returns the lobby as of the last frame. It is valid until the next.
func (c *Client) Lobby() *Lobby { return &c.lobby }

// update takes in what a notice says of the lobby.
func (l *Lobby) update(n *wire.Notice) {
	if w := n.Welcome; w != nil {
		l.Open, l.Maps, l.Spectators = w.Lobby, w.Maps, w.Watching
		if !w.Seated {
			l.withdraw()
		}
	}
	if n.Chat != nil {
		l.hear(n.Chat)
	}
	l.chat.settle(n.Unsaid)
	if n.Refusal != "" {
		l.add(Message{Text: n.Refusal, Refusal: true})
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

func (l *Lobby) add(m Message) {
	l.Messages = appendLatest(l.Messages, m)
	l.Heard++
}

// appendLatest appends to a list that keeps only its last maxMessages.
func appendLatest[T any](list []T, item T) []T {
	return append(slices.Delete(list, 0, max(len(list)+1-maxMessages, 0)), item)
}

func roomOf(r *wire.Room) Room {
	room := Room{
		ID: RoomID(r.ID), Name: r.Name, Map: r.Map, People: int(r.People), Free: int(r.Free),
		Playing: r.Playing, Watchable: r.Watchable, Quick: r.Quick, Starts: int(r.Starts), Fault: r.Fault, Watchers: r.Watchers,
	}
	for _, s := range r.Slots {
		room.Slots = append(room.Slots, Slot{
			Fill: Fill(s.Fill), Team: game.Team(s.Team),
			Name: s.Name, Ping: time.Duration(s.Ping) * time.Millisecond, Ready: s.Ready, Owner: s.Owner,
		})
	}
	return room
}
