package wire

import (
	"cmp"
	"errors"

	"example.com/headstart/net/lobby"
)

// Action is what a [Request] asks for.
type Action int64

// The actions, and the fields of a request that each reads. Those from SetTeam on
// are for a room's owner, though anyone may set their own team.
const (
	Rematch    Action = iota + 1 // Value: the match that is over
	Resign                       // the match, once the whole team has asked
	Report                       // Drawn
	Distances                    // Trips
	Browse                       // Value: the page of rooms to be shown, from 0
	SetPaused                    // On: pause the match, or else end its pause
	Reopen                       // the room, for everyone in it, once its match is over
	SetPrivate                   // On; for the room's owner
	Remove                       // Text: a name; for the room's owner
	Rename                       // Text
	Say                          // Text, Line
	Create                       // Text: the room's name
	Join                         // Room, or else Invite
	Watch                        // the same
	Quick                        // be paired with whoever else asks
	Reclaim                      // take the seat that is on offer
	Leave                        // the room or its match, for good
	Ready                        // On, Watchable
	TakeSlot                     // Slot
	SetTeam                      // Slot, Value
	SetChoice                    // Setting, Value
	SetFill                      // Slot, Value
	SetWatch                     // On
	actions
)

// Request is any message from a client after its Hello.
type Request struct {
	Action  Action       `msgpack:"action"`
	Room    lobby.RoomID `msgpack:"room"`
	Invite  lobby.Invite `msgpack:"invite"`
	Slot    int64        `msgpack:"slot"`
	Setting int64        `msgpack:"setting"`
	Value   int64        `msgpack:"value"`
	On      bool         `msgpack:"on"`
	Text    string       `msgpack:"text"`
	Line    LineID       `msgpack:"line"`
	// Watchable is what the client has been shown of its room, which may have changed since.
	Watchable bool   `msgpack:"watchable"`
	Drawn     *Drawn `msgpack:"drawn"`
	Trips     []Trip `msgpack:"trips"`
}

func (r *Request) reset() { *r = Request{} }

func (r *Request) check() error {
	return errors.Join(within("action", r.Action, 1, actions-1), within("slot", r.Slot, 0, lobby.MaxPlayers-1),
		within("setting", r.Setting, 0, lobby.MaxSettings-1), r.Drawn.check(), checkTrips(r.Trips), checkInvite(r.Invite))
}

func checkInvite(invite lobby.Invite) error {
	if invite != "" && !invite.Valid() {
		return errors.New("a room's code is not written as one")
	}
	return nil
}

// Lobby is all that a client is shown outside a match. Only the latest matters.
type Lobby struct {
	Name string `msgpack:"name"` // the client's own, as the host has it
	// Offer names the room in which a seat is being kept for the client.
	Offer string `msgpack:"offer"`
	// Room is the one that the client is in. If there is none, Rooms lists one page of them, without their slots.
	Room  *lobby.Room  `msgpack:"room"`
	Rooms []lobby.Room `msgpack:"rooms"`
	Page  int          `msgpack:"page"`
	Pages int          `msgpack:"pages"`
	// Token takes back the client's place in its room, if that would be kept.
	Token Token `msgpack:"token"`
}

// LineID tells a line of chat from every other, so that one which is sent again
// after a lost connection is heard only once. Whoever says the line draws it at random.
type LineID int64

// Chat is one line that somebody said, or else a piece of news from the host.
type Chat struct {
	ID   LineID       `msgpack:"id"`
	From string       `msgpack:"from"`
	Text string       `msgpack:"text"`
	News lobby.Reason `msgpack:"news"`
}

func (l *Lobby) check() error {
	faults := []error{
		clean("the client's name", l.Name, lobby.MaxName), clean("a room's name", l.Offer, lobby.MaxName),
		within("page", l.Page, 0, max(l.Pages-1, 0)), within("token's length", len(l.Token), 0, maxTokenBytes),
	}
	if l.Room != nil {
		faults = append(faults, checkRoom(l.Room))
	}
	for i := range l.Rooms {
		faults = append(faults, checkRoom(&l.Rooms[i]))
	}
	return cmp.Or(faults...)
}

func checkRoom(r *lobby.Room) error {
	const players = lobby.MaxPlayers
	faults := []error{
		clean("a room's name", r.Name, lobby.MaxName), checkReason(r.Fault), checkReason(r.Venue), checkInvite(r.Invite),
		within("number of choices", len(r.Choices), 0, lobby.MaxSettings),
		within("capacity", r.Capacity, 0, players),
		within("number of slots", len(r.Slots), 0, players),
		within("number of people", r.People, 0, players), within("number of free slots", r.Free, 0, players),
	}
	for _, choice := range r.Choices {
		faults = append(faults, within("choice", choice, 0, lobby.MaxChoices-1))
	}
	for _, s := range r.Slots {
		faults = append(faults, clean("a name", s.Name, lobby.MaxName),
			within("fill", s.Fill, 0, lobby.BotFill(lobby.MaxBots-1)), within("team", s.Team, 1, players), within("ping", s.Ping, 0, maxPing))
	}
	for _, name := range r.Watchers {
		faults = append(faults, clean("a name", name, lobby.MaxName))
	}
	return cmp.Or(faults...)
}
