package route

import (
	"iter"
	"math"
	"math/bits"
)

// cost is the length of a way from tile to tile, in 1/70 of a tile.
type cost int32

const (
	straight  cost = 70
	diagonal  cost = 99
	unreached cost = math.MaxInt32 / 2 // leaves room to add to it
)

// octile returns the cost between two tiles with no wall in the way.
func octile(a, b tile) cost {
	dx, dy := cost(abs(a.x-b.x)), cost(abs(a.y-b.y))
	return straight*max(dx, dy) + (diagonal-straight)*min(dx, dy)
}

// move is a step to one of the eight neighbouring tiles, as an index into offsets.
type move uint8

// offsets lists the straight moves, then the diagonal ones.
var offsets = [...]tile{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}

// moves is a set, with a bit for each move.
type moves uint8

const (
	straightMoves moves = 0b0000_1111
	rightMoves    moves = 0b0101_0001
	leftMoves     moves = 0b1010_0010
	downMoves     moves = 0b0011_0100
	upMoves       moves = 0b1100_1000
)

func (m move) cost() cost {
	if straightMoves.has(m) {
		return straight
	}
	return diagonal
}

func (s moves) has(m move) bool { return s>>m&1 != 0 }

func (s moves) all() iter.Seq[move] {
	return func(yield func(move) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(move(bits.TrailingZeros8(uint8(rest)))) {
				return
			}
		}
	}
}

// withoutCutCorners drops each diagonal move of s unless s also holds the two
// straight moves beside it.
func (s moves) withoutCutCorners() moves {
	for _, side := range [...]moves{rightMoves, leftMoves, downMoves, upMoves} {
		if s&side&straightMoves == 0 {
			s &^= side
		}
	}
	return s
}
