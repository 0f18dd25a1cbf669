package snapshot

import (
	"math"
	"math/bits"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/bitio"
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

	steadyOrder  bitio.Order = 8
	jostledOrder bitio.Order = 3
	hullOrder    bitio.Order = 6
	shieldOrder  bitio.Order = 4
	targetOrder  bitio.Order = 7
	maxSpeed                 = 64 * game.Tile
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

// sightingFormat is the layout of sightings on one map.
type sightingFormat struct {
	terrain *game.Terrain
	posBits int
}

func newSightingFormat(terrain *game.Terrain) sightingFormat {
	width, height := terrain.Size()
	return sightingFormat{terrain, bits.Len(uint(max(width, height)*int(game.Tile) - 1))}
}

// write codes some aspects of s, for a snapshot of the given tick. Presence
// alone says that the unit is gone; a unit that appears comes with every aspect.
//
// Nothing here is a difference from an earlier key, so it means the same
// whichever earlier datagrams were lost.
func (f sightingFormat) write(w *bitio.Writer, tick game.Tick, s *Sighting, set aspects) {
	w.Bits(uint64(set), int(aspectCount))
	if set.has(presence) {
		w.Uint(int64(tick-s.Since), gapOrder)
		w.Uint(int64(s.Cause), 0)
	}
	if set == allAspects {
		w.Uint(int64(s.Player), kindOrder)
		w.Uint(int64(s.Kind), kindOrder)
	}
	if set.has(motion) {
		f.writeKey(w, tick, &s.Key)
	}
	if set.has(health) {
		w.Uint(int64(s.Hull), hullOrder)
		if w.Bool(s.Shield > 0) {
			w.Uint(int64(s.Shield), shieldOrder)
		}
	}
	if set.has(attack) {
		if w.Bool(s.Firing) {
			w.Uint(int64(s.Target), targetOrder)
		} else {
			w.Bool(s.Stunned)
		}
	}
}

// read changes s by the aspects that r holds, and returns which those were.
func (f sightingFormat) read(r *bitio.Reader, tick game.Tick, s *Sighting) aspects {
	set := aspects(r.Bits(int(aspectCount)))
	if set.has(presence) {
		s.Since = tick - game.Tick(r.Uint(gapOrder, int64(tick)))
		s.Cause = Cause(r.Uint(0, int64(lastCause)))
	}
	if set == allAspects {
		s.Player = game.Player(r.Uint(kindOrder, int64(game.MaxPlayers)))
		s.Kind = game.Kind(r.Uint(kindOrder, math.MaxUint8))
		r.Require(s.Kind.Valid())
	}
	if set.has(motion) {
		s.Key = f.readKey(r, tick)
	}
	if set.has(health) {
		s.Hull, s.Shield = game.Health(r.Uint(hullOrder, int64(game.MaxHealth))), 0
		if r.Bool() {
			s.Shield = game.Health(r.Uint(shieldOrder, int64(game.MaxHealth)))
		}
	}
	if set.has(attack) {
		if s.Firing, s.Target, s.Stunned = r.Bool(), 0, false; s.Firing {
			s.Target = game.UnitID(r.Uint(targetOrder, math.MaxUint32))
		} else {
			s.Stunned = r.Bool()
		}
	}
	return set
}

func (f sightingFormat) writeKey(w *bitio.Writer, tick game.Tick, k *Key) {
	w.Uint(int64(tick-k.Tick), 0)
	w.Bits(uint64(k.Facing>>facingShift), 8-facingShift)
	posShift := 0
	if w.Bool(k.Velocity != game.Vec{}) {
		posShift = movingShift
		w.Bool(k.Walking)
		shift, order := velocityCode(w.Bool(k.Velocity != rounded(k.Velocity, jostledShift)))
		w.Int(int64(k.Velocity.X>>shift), order)
		w.Int(int64(k.Velocity.Y>>shift), order)
	}
	w.Bits(uint64(k.Pos.X>>posShift), f.posBits-posShift)
	w.Bits(uint64(k.Pos.Y>>posShift), f.posBits-posShift)
}

func (f sightingFormat) readKey(r *bitio.Reader, tick game.Tick) Key {
	k := Key{Tick: tick - game.Tick(r.Uint(0, int64(tick)))}
	k.Facing = game.Angle(r.Bits(8-facingShift) << facingShift)
	posShift := 0
	if r.Bool() {
		posShift = movingShift
		k.Walking = r.Bool()
		shift, order := velocityCode(r.Bool())
		most := int64(maxSpeed) >> shift
		k.Velocity = vec(r.Int(order, most)<<shift, r.Int(order, most)<<shift)
	}
	k.Pos = vec(r.Bits(f.posBits-posShift)<<posShift, r.Bits(f.posBits-posShift)<<posShift)
	r.Require(f.terrain.Contains(k.Pos))
	return k
}

func velocityCode(fine bool) (shift int, order bitio.Order) {
	if fine {
		return steadyShift, steadyOrder
	}
	return jostledShift, jostledOrder
}
