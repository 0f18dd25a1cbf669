package client

import (
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// Each request below shows in the lobby's state some frames later, or is refused in one of its Messages.

// Rename changes the client's name.
func (l *Lobby) Rename(name string) { l.ask(wire.Request{Action: wire.Rename, Text: name}) }

// ShowPage asks for another page of [lobby.State.Rooms], from 0.
func (l *Lobby) ShowPage(page int) { l.ask(wire.Request{Action: wire.Browse, Value: int64(page)}) }

// CreateRoom opens a room and enters it, as its owner.
func (l *Lobby) CreateRoom(name string) { l.ask(wire.Request{Action: wire.Create, Text: name}) }

// JoinRoom takes the first open slot of a room.
func (l *Lobby) JoinRoom(id lobby.RoomID) { l.ask(wire.Request{Action: wire.Join, Room: id}) }

// WatchRoom enters a room as a spectator.
func (l *Lobby) WatchRoom(id lobby.RoomID) { l.ask(wire.Request{Action: wire.Watch, Room: id}) }

// QuickMatch waits, ready, in a room for two, for whoever next asks the same.
func (l *Lobby) QuickMatch() { l.ask(wire.Request{Action: wire.Quick}) }

// Reclaim takes the seat that [lobby.State.Offer] speaks of.
func (l *Lobby) Reclaim() { l.ask(wire.Request{Action: wire.Reclaim}) }

// LeaveRoom leaves the room, and gives up any seat in its match.
func (l *Lobby) LeaveRoom() {
	l.leaving = l.Room != nil
	l.ask(wire.Request{Action: wire.Leave})
}

// ReturnToRoom takes everyone in a match that is over back to its room, to set up
// another. Frames are then nil again, and [lobby.State.Room] is no longer Playing.
func (l *Lobby) ReturnToRoom() { l.ask(wire.Request{Action: wire.Reopen}) }

// SetReady says whether the client agrees to the room as it is. The match starts when
// all do, with bots in the open slots: even a quick room then waits no longer.
func (l *Lobby) SetReady(ready bool) {
	l.ask(wire.Request{Action: wire.Ready, On: ready, Watchable: l.Room != nil && l.Room.Watchable})
}

// TakeSlot moves to an open slot, by its index in [lobby.Room.Slots].
func (l *Lobby) TakeSlot(slot int) { l.ask(wire.Request{Action: wire.TakeSlot, Slot: int64(slot)}) }

// SetTeam sets the team of the client's own slot or, for the room's owner, of any.
func (l *Lobby) SetTeam(slot int, team lobby.Team) {
	l.ask(wire.Request{Action: wire.SetTeam, Slot: int64(slot), Value: int64(team)})
}

// SetFill is for the room's owner to say who plays an empty slot.
func (l *Lobby) SetFill(slot int, fill lobby.Fill) {
	l.ask(wire.Request{Action: wire.SetFill, Slot: int64(slot), Value: int64(fill)})
}

// SetChoice is for the room's owner to change a setting. It takes an index into
// [lobby.State.Settings], and one into that setting's choices.
func (l *Lobby) SetChoice(setting, choice int) {
	l.ask(wire.Request{Action: wire.SetChoice, Setting: int64(setting), Value: int64(choice)})
}

// SetWatchable is for the room's owner to let spectators in, or not.
func (l *Lobby) SetWatchable(on bool) { l.ask(wire.Request{Action: wire.SetWatch, On: on}) }

func (l *Lobby) ask(q wire.Request) {
	q.Text = lobby.CleanText(q.Text, lobby.MaxChat)
	_ = l.conn.Send(l.codec.Encode(&q)) // if this fails the connection has ended, and the client's inbox will say why
}
