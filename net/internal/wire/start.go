package wire

import (
	"errors"

	"example.com/headstart/net/lobby"
	"example.com/headstart/predict"
)

// Revision is part of every game's protocol. Change it with any message here, or with the bits of package replicate.
const Revision = "8"

// MaxTickRate is the most steps that a match takes in a second.
const MaxTickRate = 240

// Start seats a client in a match. Datagrams flow once the client has answered
// it with its first [Input].
type Start struct {
	Match  MatchID  `msgpack:"match"`
	UID    MatchUID `msgpack:"uid"`
	Player int64    `msgpack:"player"`
	// Token takes the seat back, should the connection be lost. Applied is how many
	// of the seat's orders the match includes, and Resigned whether it knows that the seat has given up.
	Token    Token `msgpack:"token"`
	Applied  int64 `msgpack:"applied"`
	Resigned bool  `msgpack:"resigned"`
	// Watching says that the client is a spectator, who only looks from Player's side.
	Watching bool `msgpack:"watching"`
	// Recorded asks the client to report what it draws.
	Recorded bool `msgpack:"recorded"`

	TickRate int64 `msgpack:"tick_rate"`
	// Info is what the game shares of this match, and Layout a hash of its schema.
	Info   []byte `msgpack:"info"`
	Layout int64  `msgpack:"layout"`

	// Block is the first, of any size: the player's whole view at Tick. So the
	// first frame is whole, and there is always a baseline.
	Tick  predict.Tick `msgpack:"tick"`
	Block []byte       `msgpack:"block"`
}

func (s *Start) check() error {
	return errors.Join(
		within("player", s.Player, 1, lobby.MaxPlayers),
		within("token's length", int64(len(s.Token)), 0, maxTokenBytes),
		within("number of orders", s.Applied, 0, maxSeq),
		within("tick rate", s.TickRate, 1, MaxTickRate),
		within("tick", s.Tick, 0, maxTick),
	)
}
