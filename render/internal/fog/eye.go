package fog

import (
	"math/bits"

	"example.com/headstart/game"
)

const (
	// reach is how many tiles an eye lights each way: its range, and the wall beyond.
	reach = int(game.SightRange/game.Tile) + 1
	side  = 2*reach + 1
	// slack is how far a walker goes before it looks again.
	slack = game.Tile / 2
)

// eye is what one unit saw when it last looked.
type eye struct {
	place game.Vec // where it looked from
	last  game.Vec // where it was a frame ago

	left, top int          // the tile of the first row's lowest bit
	rows      [side]uint32 // a bit for each tile seen
}

// stale reports whether the unit has gone far since it looked, or has stopped somewhere else.
func (e *eye) stale(place game.Vec) bool {
	return place != e.place && (place == e.last || !place.Within(slack, e.place))
}

func (e *eye) look(terrain *game.Terrain, place game.Vec) {
	e.place, e.left, e.top = place, int(place.X/game.Tile)-reach, int(place.Y/game.Tile)-reach
	width, height := terrain.Size()
	var open, walls [side]uint32
	for y := max(e.top, 0); y < min(e.top+side, height); y++ {
		for x := max(e.left, 0); x < min(e.left+side, width); x++ {
			centre := game.Vec{X: game.Fixed(x)*game.Tile + game.Tile/2, Y: game.Fixed(y)*game.Tile + game.Tile/2}
			if terrain.Wall(x, y) {
				walls[y-e.top] |= 1 << (x - e.left)
			} else if terrain.InSight(place, centre) {
				open[y-e.top] |= 1 << (x - e.left)
			}
		}
	}
	for row := range side {
		near := open[max(row-1, 0)] | open[row] | open[min(row+1, side-1)]
		e.rows[row] = open[row] | walls[row]&(near<<1|near|near>>1)
	}
}

// tiles yields each tile that the eye sees.
func (e *eye) tiles(yield func(x, y int) bool) {
	for row, seen := range &e.rows {
		for ; seen != 0; seen &= seen - 1 {
			if !yield(e.left+bits.TrailingZeros32(seen), e.top+row) {
				return
			}
		}
	}
}
