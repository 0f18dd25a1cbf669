package wire

import (
	"cmp"
	"errors"

	"example.com/headstart/game"
)

// RoomID names a room for as long as the host runs.
type RoomID int64

// Action is what a [Request] asks for.
type Action int64

// The actions, and the fields of a request that each reads. Those from SetTeam on
// are for a room's owner, though anyone may set their own team.
const (
	Rematch  Action = iota + 1 // Value: the match that is over
	Resign                     // the match, once the whole team has asked
	Reopen                     // the room, for everyone in it, once its match is over
	Rename                     // Text
	Say                        // Text, Line
	Create                     // Text: the room's name
	Join                       // Room
	Watch                      // Room
	Quick                      // be paired with whoever else asks
	Reclaim                    // take the seat that is on offer
	Leave                      // the room or its match, for good
	Ready                      // Value: 0 or 1; Watchable
	TakeSlot                   // Slot
	SetTeam                    // Slot, Value
	SetMap                     // Text
	SetFill                    // Slot, Value
	SetWatch                   // Value: 0 or 1
	actions
)

// Request is any message from a client after its Hello.
type Request struct {
	Action Action `msgpack:"action"`
	Room   RoomID `msgpack:"room,omitempty"`
	Slot   int64  `msgpack:"slot,omitempty"`
	Value  int64  `msgpack:"value,omitempty"`
	Text   string `msgpack:"text,omitempty"`
	Line   LineID `msgpack:"line,omitempty"`
	// Watchable is what the client has been shown of its room, which may have changed since.
	Watchable bool `msgpack:"watchable,omitempty"`
}

func (r *Request) reset() { *r = Request{} }

func (r *Request) check() error {
	return errors.Join(within("action", r.Action, 1, actions-1), within("slot", r.Slot, 0, int64(game.MaxPlayers)-1))
}

// Fill is who plays a slot of a room if no person does.
type Fill int64

// The fills.
const (
	Open   Fill = iota // it waits for a person, and gets the host's usual bot if none comes
	Closed             // nobody
	EasyBot
	NormalBot
	HardBot
	fills
)

// Valid reports whether f is one of the fills.
func (f Fill) Valid() bool { return f >= 0 && f < fills }

// Lobby is all that a client is shown outside a match. Only the latest matters.
type Lobby struct {
	Name string `msgpack:"name"` // the client's own, as the host has it
	// Offer names the room in which a seat is being kept for the client.
	Offer string `msgpack:"offer,omitempty"`
	// Room is the one that the client is in. If there is none, Rooms lists them all, without their slots.
	Room  *Room  `msgpack:"room,omitempty"`
	Rooms []Room `msgpack:"rooms,omitempty"`
}

// Room is a match being set up or played.
type Room struct {
	ID        RoomID `msgpack:"id"`
	Name      string `msgpack:"name"`
	Map       string `msgpack:"map"`
	People    int64  `msgpack:"people"`
	Free      int64  `msgpack:"free"`
	Playing   bool   `msgpack:"playing,omitempty"`
	Watchable bool   `msgpack:"watchable,omitempty"`
	Quick     bool   `msgpack:"quick,omitempty"` // it starts as soon as a second player comes

	// Starts is how many can play on its map, and Fault is why it cannot start as it is.
	Starts   int64    `msgpack:"starts,omitempty"`
	Fault    string   `msgpack:"fault,omitempty"`
	Slots    []Slot   `msgpack:"slots,omitempty"`
	Watchers []string `msgpack:"watchers,omitempty"`
}

// Slot is a place in a room.
type Slot struct {
	Fill  Fill   `msgpack:"fill"`
	Team  int64  `msgpack:"team"`
	Name  string `msgpack:"name,omitempty"` // of the person in it
	Ping  int64  `msgpack:"ping,omitempty"` // ms
	Ready bool   `msgpack:"ready,omitempty"`
	Owner bool   `msgpack:"owner,omitempty"`
}

// LineID tells a line of chat from every other, so that one which is sent again
// after a lost connection is heard only once. Whoever says the line draws it at random.
type LineID int64

// Chat is one line that somebody said or, if it is from nobody, news from the host.
type Chat struct {
	ID   LineID `msgpack:"id"`
	From string `msgpack:"from"`
	Text string `msgpack:"text"`
}

func (l *Lobby) check() error {
	faults := []error{clean("the client's name", l.Name, MaxName), clean("a room's name", l.Offer, MaxName)}
	if l.Room != nil {
		faults = append(faults, l.Room.check())
	}
	for i := range l.Rooms {
		faults = append(faults, l.Rooms[i].check())
	}
	return cmp.Or(faults...)
}

func (r *Room) check() error {
	const players = int64(game.MaxPlayers)
	faults := []error{
		clean("a room's name", r.Name, MaxName), clean("a map's name", r.Map, MaxChat), clean("a room's fault", r.Fault, MaxChat),
		within("number of starts", r.Starts, 0, players),
		within("number of slots", int64(len(r.Slots)), 0, players),
		within("number of people", r.People, 0, players), within("number of free slots", r.Free, 0, players),
	}
	for _, s := range r.Slots {
		faults = append(faults, clean("a name", s.Name, MaxName),
			within("fill", s.Fill, 0, fills-1), within("team", s.Team, 1, players), within("ping", s.Ping, 0, maxPing))
	}
	for _, name := range r.Watchers {
		faults = append(faults, clean("a name", name, MaxName))
	}
	return cmp.Or(faults...)
}
