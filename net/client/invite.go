package client

import (
	"cmp"
	"crypto/rand"
	"slices"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// readInvite leaves in o.Invite the code that was given there, in the address or in the page's own.
func (o *Options) readInvite() error {
	_, linked := lobby.CutInvite(o.Address)
	if linked == "" && o.Socket == nil {
		_, linked = lobby.CutInvite(pageQuery())
	}
	if o.Invite = cmp.Or(o.Invite, linked); o.Invite == "" {
		return nil
	}
	if pageHost() != "" { // so that a reload takes the seat back
		o.Tokens = cmp.Or(o.Tokens, "seats")
	}
	invite, err := lobby.ParseInvite(o.Invite)
	o.Invite = string(invite)
	return err
}

// showInvite adds the client's invite to a greeting. It is followed only until some host has let the client in.
func (c *connection) showInvite(hello *wire.Hello) {
	if c.options.Invite == "" {
		return
	}
	c.ticket = cmp.Or(c.ticket, wire.Token(rand.Text()))
	hello.Invited, hello.OwnsTokens, hello.Ticket = true, pageHost() != "", c.ticket
	if c.lobby.Name == "" && !hello.Resume {
		hello.Then = &wire.Request{Action: wire.Join, Invite: lobby.Invite(c.options.Invite)}
	}
}

// turnedAway reports whether a host has closed a connection because an invite leads nowhere. No other host of its fleet would say otherwise.
func turnedAway(code lobby.Code) bool {
	return slices.Contains([]lobby.Code{
		lobby.NoSuchInvite, lobby.InviteChanged, lobby.TooManyInvites, lobby.RoomClosed, lobby.NoSeatFree, lobby.BegunUnwatchable,
		lobby.RoomUnwatchable, lobby.TooManySpectators, lobby.RoomUnreachable, lobby.Removed,
	}, code)
}

// JoinByInvite enters the room that a code or a link leads to; see [lobby.ParseInvite]. If
// its match has begun, the client watches. It fails at once only for what could be no code.
func (l *Lobby) JoinByInvite(text string) error {
	invite, err := lobby.ParseInvite(text)
	if err == nil {
		l.ask(wire.Request{Action: wire.Join, Invite: invite})
	}
	return err
}

// SetPrivate is for the room's owner to take it out of every list, so that only its [lobby.Room.Invite] leads in, or to put it back.
func (l *Lobby) SetPrivate(on bool) { l.ask(wire.Request{Action: wire.SetPrivate, On: on}) }

// Remove is for the room's owner to put a player or a spectator out, by name. The room gets a new
// [lobby.Room.Invite]. While a match that can be won is being played, only spectators can be removed.
func (l *Lobby) Remove(name string) { l.ask(wire.Request{Action: wire.Remove, Text: name}) }
