package snapshot

import (
	"math"
	"math/bits"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/bitio"
)

// Each order suits the usual size of what it codes. A speed over maxSpeed is refused.
const (
	steadyOrder  bitio.Order = 8
	jostledOrder bitio.Order = 3
	hullOrder    bitio.Order = 6
	shieldOrder  bitio.Order = 4
	targetOrder  bitio.Order = 7
	maxSpeed                 = 64 * game.Tile
)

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
