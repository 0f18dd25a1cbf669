package game

import "math/bits"

// Fixed is a length in 1/256 of a tile or, where a comment says so, a speed in
// that unit a second.
type Fixed int32

// Tile is the side of one tile.
const Tile Fixed = 256

// Vec is a place or a displacement. X runs right and Y runs down.
type Vec struct{ X, Y Fixed }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Len returns the length of v, rounded down.
func (v Vec) Len() Fixed { return Fixed(isqrt(v.Dot(v))) }

// Within reports whether v is at most d from w.
func (v Vec) Within(d Fixed, w Vec) bool {
	gap := v.Sub(w)
	return gap.Dot(gap) <= square(d)
}

// Scale returns v * num / den, rounded to the nearest. den must be positive.
func (v Vec) Scale(num, den int64) Vec {
	return Vec{Fixed(divRound(int64(v.X)*num, den)), Fixed(divRound(int64(v.Y)*num, den))}
}

// withLen returns a vector of length n that points along v, or zero if v is zero.
func (v Vec) withLen(n Fixed) Vec {
	const precision = 16 // without it, the rounded length of a short v would stretch the result
	length := isqrt(v.Dot(v) * precision * precision)
	if length == 0 {
		return Vec{}
	}
	return v.Scale(int64(n)*precision, length)
}

// capped returns v, shortened to n if it is longer.
func (v Vec) capped(n Fixed) Vec {
	if v.Dot(v) <= square(n) {
		return v
	}
	return v.withLen(n)
}

// Dot returns the dot product of v and w.
func (v Vec) Dot(w Vec) int64 { return int64(v.X)*int64(w.X) + int64(v.Y)*int64(w.Y) }

// Right returns v turned a quarter clockwise, as seen on screen.
func (v Vec) Right() Vec { return Vec{-v.Y, v.X} }

func (v Vec) neg() Vec { return Vec{-v.X, -v.Y} }

func square(n Fixed) int64 { return int64(n) * int64(n) }

// divRound rounds halves away from zero, so that mirrored moves stay mirrored.
func divRound(num, den int64) int64 {
	if num < 0 {
		return -((-num + den/2) / den)
	}
	return (num + den/2) / den
}

// isqrt returns the square root of n, rounded down, by Newton's method.
func isqrt(n int64) int64 {
	if n <= 0 {
		return 0
	}
	half := (bits.Len64(uint64(n)) + 1) / 2
	root := (int64(1)<<half + n>>half) / 2
	for root*root > n {
		root = (root + n/root) / 2
	}
	return root
}

// tileCentre returns the centre of the tile that v is in.
func (v Vec) tileCentre() Vec { return Vec{v.X&^(Tile-1) + Tile/2, v.Y&^(Tile-1) + Tile/2} }
