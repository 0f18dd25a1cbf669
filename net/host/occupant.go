package host

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

// occupant is the state of a person's place in a room, from when they take it until
// they give it up. It outlasts their connection. The room's slot and the match's side
// both point to it.
type occupant struct {
	// These never change during a match.
	player lobby.Player
	name   string
	token  tokenHash // of what takes the place back

	// These belong to the lobby, under its lock.
	from   netip.Prefix // where they last came from
	left   time.Time    // when their connection ended, if they are away
	owns   bool         // they owned the room, and are not back yet
	expiry *time.Timer  // running while their place is kept in a room that has yet to start

	// These belong to the match's goroutine.
	heard   time.Time // when they were last heard from, if they are away
	covered bool      // the others have been told that the stand-in plays for them
	applied int64     // of their orders, over all their connections to this match
}

// newToken returns a secret for a place in a room. It names the room, so that any host of a fleet can find that.
func newToken(room lobby.RoomID) wire.Token {
	return wire.Token(fmt.Sprintf("%d.%s", room, rand.Text()))
}

func roomOfToken(token wire.Token) (id lobby.RoomID, ok bool) {
	number, _, _ := strings.Cut(string(token), ".")
	n, err := strconv.ParseUint(number, 10, 63)
	return lobby.RoomID(n), err == nil
}

// tokenHash is all that a room keeps of a token, so that whoever reads the store cannot take a seat.
type tokenHash string

func hashOf(token wire.Token) tokenHash {
	return tokenHash(fmt.Sprintf("%x", sha256.Sum256([]byte(token))))
}

func (h tokenHash) matches(token wire.Token) bool {
	return subtle.ConstantTimeCompare([]byte(h), []byte(hashOf(token))) == 1
}
