package client

import (
	"example.com/headstart/game"
	"example.com/headstart/net/internal/wire"
)

// Each request below shows in a later [Lobby], or is refused in one of its Messages.

// Rename changes the client's name.
func (c *Client) Rename(name string) { c.ask(wire.Request{Action: wire.Rename, Text: name}) }

// CreateRoom opens a room and enters it, as its owner.
func (c *Client) CreateRoom(name string) { c.ask(wire.Request{Action: wire.Create, Text: name}) }

// JoinRoom takes the first open slot of a room.
func (c *Client) JoinRoom(id RoomID) { c.ask(wire.Request{Action: wire.Join, Room: wire.RoomID(id)}) }

// WatchRoom enters a room as a spectator.
func (c *Client) WatchRoom(id RoomID) { c.ask(wire.Request{Action: wire.Watch, Room: wire.RoomID(id)}) }

// QuickMatch waits, ready, in a room for two, for whoever next asks the same.
func (c *Client) QuickMatch() { c.ask(wire.Request{Action: wire.Quick}) }

// Reclaim takes the seat that [Lobby.Offer] speaks of.
func (c *Client) Reclaim() { c.ask(wire.Request{Action: wire.Reclaim}) }

// LeaveRoom leaves the room, and gives up any seat in its match.
func (c *Client) LeaveRoom() { c.ask(wire.Request{Action: wire.Leave}) }

// ReturnToRoom takes everyone in a match that is over back to its room, to set up
// another. Frames are then nil again, and [Lobby.Room] is no longer Playing.
func (c *Client) ReturnToRoom() { c.ask(wire.Request{Action: wire.Reopen}) }

// SetReady says whether the client agrees to the room as it is. The match starts when
// all do, with bots in the open slots: even a quick room then waits no longer.
func (c *Client) SetReady(ready bool) {
	c.ask(wire.Request{Action: wire.Ready, Value: flag(ready), Watchable: c.lobby.Room != nil && c.lobby.Room.Watchable})
}

// TakeSlot moves to an open slot, by its index in [Room.Slots].
func (c *Client) TakeSlot(slot int) { c.ask(wire.Request{Action: wire.TakeSlot, Slot: int64(slot)}) }

// SetTeam sets the team of the client's own slot or, for the room's owner, of any.
func (c *Client) SetTeam(slot int, team game.Team) {
	c.ask(wire.Request{Action: wire.SetTeam, Slot: int64(slot), Value: int64(team)})
}

// SetFill is for the room's owner to say who plays an empty slot.
func (c *Client) SetFill(slot int, fill Fill) {
	c.ask(wire.Request{Action: wire.SetFill, Slot: int64(slot), Value: int64(fill)})
}

// SetMap is for the room's owner to choose one of [Lobby.Maps].
func (c *Client) SetMap(name string) { c.ask(wire.Request{Action: wire.SetMap, Text: name}) }

// SetWatchable is for the room's owner to let spectators in, or not.
func (c *Client) SetWatchable(on bool) { c.ask(wire.Request{Action: wire.SetWatch, Value: flag(on)}) }

func (c *Client) ask(q wire.Request) {
	q.Text = wire.CleanText(q.Text, MaxChat)
	c.tell(&q)
}

func flag(on bool) int64 {
	if on {
		return 1
	}
	return 0
}
