package online

import (
	"example.com/headstart/game"
	"example.com/headstart/net/replicate"
)

// sighting is what a client knows of a unit that is not its own.
type sighting struct {
	ID       game.UnitID `net:"id"`
	Player   game.Player `net:"constant"`
	Kind     game.Kind   `net:"constant"`
	Pos      game.Vec    `net:"position,unit=256,moving=8"`
	Velocity game.Vec    `net:"velocity,step=4,coarse=128"` // a second
	Facing   game.Angle  `net:"angle,step=8"`
	Walking  bool        `net:"motion"` // it turns to face the way it goes, which a unit that is pushed does not

	Hull    game.Health `net:"group=health"`
	Shield  game.Health `net:"group=health,"`
	Firing  bool        `net:"group=attack"`
	Stunned bool        `net:"group=attack"`
	Target  game.UnitID `net:"group=attack,"` // while it is firing, unless that is out of sight

	// The rest helps the host to decide what to send.
	steady   bool      `net:"steady"`
	blinked  game.Tick `net:"jump"`
	brisk    bool      `net:"-"` // it is walking, and not just being pushed
	fighting bool      `net:"-"`
}

// How a unit came into a view, or left it.
const (
	byFog   replicate.Cause = iota // it crossed the edge of what the client can see, or was always there
	byBuild                        // it came out of a Core
	byDeath
	byBlink // it was recalled, from or to where it was seen
)

// turn has a walking unit face the way it goes, as far as it can in so many ticks.
func (s *sighting) turn(ticks game.Tick, rate game.TickRate) {
	if s.Walking && s.Velocity != (game.Vec{}) {
		s.Facing = s.Facing.Turned(s.Velocity.Angle(), ticks, rate)
	}
}
