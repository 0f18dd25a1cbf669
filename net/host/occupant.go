package host

import (
	"crypto/rand"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// occupant is the state of a person's seat in a match, from when they sit down until
// they give it up. It outlasts their connection. The room's slot and the match's side
// both point to it.
type occupant struct {
	// These never change.
	player lobby.Player
	name   string
	token  wire.Token // takes the seat back

	// This belongs to the lobby, under its lock.
	left time.Time // when their connection ended, if they are away

	// These belong to the match's goroutine.
	heard   time.Time // when they were last heard from, if they are away
	covered bool      // the others have been told that the stand-in plays for them
	applied int64     // of their orders, over all their connections to this match
}

func newOccupant(player lobby.Player, name string) *occupant {
	return &occupant{player: player, name: name, token: wire.Token(rand.Text())}
}
