package snapshot

import (
	"math"

	"example.com/headstart/game"
)

// Sighting is what a client knows of a unit that is not its own.
type Sighting struct {
	ID     game.UnitID
	Player game.Player
	Kind   game.Kind
	Key
	Hull, Shield game.Health
	Firing       bool
	Stunned      bool
	Target       game.UnitID // while it is firing, unless that is out of sight

	// Since is the tick at which it came into the client's view, or left it, and
	// Cause says how. A client shows that when its drawn time gets there.
	Since game.Tick
	Cause Cause
}

// Cause is how a unit came or went.
type Cause uint8

// The causes.
const (
	Fog   Cause = iota // it crossed the edge of what the client can see, or was always there
	Built              // it came out of a Core
	Died
	Blinked   // it was recalled, from or to where it was seen
	lastCause = Blinked
)

// Key is a unit's motion at one tick. It holds until the host sends another.
type Key struct {
	Tick     game.Tick
	Pos      game.Vec
	Velocity game.Vec // a second
	Facing   game.Angle
	Walking  bool // it turns to face the way it goes, which a unit that is pushed does not
}

// At extrapolates k to tick. Host and client both call it, so the host knows
// exactly how wrong the client is.
func (k *Key) At(tick game.Tick, rate game.TickRate) Key {
	at := *k
	at.Tick, at.Pos = tick, k.PosAt(tick, rate)
	if k.Walking && tick > k.Tick {
		at.Facing = k.Facing.Turned(k.Velocity.Angle(), tick-k.Tick, rate)
	}
	return at
}

// PosAt extrapolates only the place.
func (k *Key) PosAt(tick game.Tick, rate game.TickRate) game.Vec {
	if k.Velocity == (game.Vec{}) {
		return k.Pos
	}
	age := min(max(tick-k.Tick, 0), math.MaxInt16)
	return k.Pos.Add(k.Velocity.Scale(int64(age), int64(rate)))
}

// aspect is a part of a sighting that is sent when it changes, apart from the others.
type aspect uint8

const (
	motion aspect = iota
	health
	attack
	presence // that the unit is there, whose it is and of what kind; or that it is gone
	aspectCount
)

// aspects is a set of them.
type aspects uint8

const allAspects aspects = 1<<aspectCount - 1

func (s aspects) has(a aspect) bool { return s&a.alone() != 0 }
func (a aspect) alone() aspects     { return 1 << a }

// Low bits that are not sent. A unit at rest is placed exactly, and a moving one
// to 1/32 tile. A steady walk gets a velocity fine enough to hold for many
// seconds; a jostled unit will need a new key soon anyway.
const (
	movingShift  = 3
	steadyShift  = 2
	jostledShift = 7
	facingShift  = 3
)

// keyOf returns u's motion, rounded to what is sent.
func keyOf(u *game.Unit, tick game.Tick) Key {
	const half = 1 << facingShift / 2
	k := Key{Tick: tick, Pos: u.Pos, Facing: (u.Facing + half) >> facingShift << facingShift}
	shift := jostledShift
	if speed := u.Cruise(); u.Striding() && max(u.Velocity.Len()-speed, speed-u.Velocity.Len()) <= 2 {
		shift = steadyShift
	}
	if u.Act.Doing == game.Dashing || u.Act.Doing == game.Leaping {
		shift = steadyShift
	}
	if k.Velocity = rounded(u.Velocity, shift); k.Velocity != (game.Vec{}) {
		k.Pos, k.Walking = rounded(u.Pos, movingShift), u.Striding()
	}
	return k
}

func rounded(v game.Vec, shift int) game.Vec { return v.Scale(1, 1<<shift).Scale(1<<shift, 1) }
