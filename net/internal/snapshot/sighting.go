package snapshot

import (
	"math"

	"example.com/headstart/game"
)

// Sighting is what a client knows of a unit that is not its own.
type Sighting struct {
	ID     game.UnitID `net:"id"`
	Player game.Player `net:"constant,bits=1"`
	Kind   game.Kind   `net:"constant,bits=1"`
	Key
	Hull    game.Health `net:"group=health,bits=6"`
	Shield  game.Health `net:"group=health,optional,bits=4"`
	Firing  bool        `net:"group=attack"`
	Stunned bool        `net:"group=attack"`
	Target  game.UnitID `net:"group=attack,optional,bits=7"` // while it is firing, unless that is out of sight

	// Since is the tick at which it came into the client's view, or left it, and
	// Cause says how. A client shows that when its drawn time gets there.
	Since game.Tick `net:"-"`
	Cause Cause     `net:"-"`

	// The rest helps the host to decide what to send.
	steady   bool      `net:"steady"`
	blinked  game.Tick `net:"jump"`
	brisk    bool      `net:"-"` // it is walking, and not just being pushed
	fighting bool      `net:"-"`
}

// Cause is how a unit came or went.
type Cause uint8

// The causes.
const (
	Fog   Cause = iota // it crossed the edge of what the client can see, or was always there
	Built              // it came out of a Core
	Died
	Blinked // it was recalled, from or to where it was seen
)

// Key is a unit's motion at one tick. It holds until the host sends another.
type Key struct {
	Tick     game.Tick  `net:"-"`
	Pos      game.Vec   `net:"position,moving=8"`
	Velocity game.Vec   `net:"velocity,step=4,coarse=128,bits=8"` // a second
	Facing   game.Angle `net:"angle,step=8"`
	Walking  bool       `net:"motion"` // it turns to face the way it goes, which a unit that is pushed does not
}

// At extrapolates k to tick.
func (k *Key) At(tick game.Tick, rate game.TickRate) Key {
	at := *k
	if at.Tick, at.Pos = tick, k.PosAt(tick, rate); tick > k.Tick {
		at.turn(tick-k.Tick, rate)
	}
	return at
}

func (k *Key) turn(ticks game.Tick, rate game.TickRate) {
	if k.Walking && k.Velocity != (game.Vec{}) {
		k.Facing = k.Facing.Turned(k.Velocity.Angle(), ticks, rate)
	}
}

// PosAt extrapolates only the place.
func (k *Key) PosAt(tick game.Tick, rate game.TickRate) game.Vec {
	if k.Velocity == (game.Vec{}) {
		return k.Pos
	}
	age := min(max(tick-k.Tick, 0), math.MaxInt16)
	return k.Pos.Add(k.Velocity.Scale(int64(age), int64(rate)))
}
