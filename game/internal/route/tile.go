package route

import "iter"

// tile is a column and a row, or the difference between two tiles.
type tile struct{ x, y int32 }

func (t tile) add(u tile) tile { return tile{t.x + u.x, t.y + u.y} }

func (t tile) centre() Point { return Point{t.x*Tile + Tile/2, t.y*Tile + Tile/2} }

// box is a rectangle of tiles that includes both lo and hi.
type box struct{ lo, hi tile }

// around returns the tiles that are at most radius from t on each axis.
func around(t tile, radius int32) box {
	return box{t.add(tile{-radius, -radius}), t.add(tile{radius, radius})}
}

func (b box) width() int32 { return b.hi.x - b.lo.x + 1 }

func (b box) size() int32 { return b.width() * (b.hi.y - b.lo.y + 1) }

// index numbers the tiles of b row by row.
func (b box) index(t tile) int32 { return (t.y-b.lo.y)*b.width() + t.x - b.lo.x }

func (b box) contains(t tile) bool {
	return b.lo.x <= t.x && t.x <= b.hi.x && b.lo.y <= t.y && t.y <= b.hi.y
}

func (b box) intersect(c box) box {
	return box{tile{max(b.lo.x, c.lo.x), max(b.lo.y, c.lo.y)}, tile{min(b.hi.x, c.hi.x), min(b.hi.y, c.hi.y)}}
}

// including returns b, grown to hold t.
func (b box) including(t tile) box {
	return box{tile{min(b.lo.x, t.x), min(b.lo.y, t.y)}, tile{max(b.hi.x, t.x), max(b.hi.y, t.y)}}
}

// tiles yields the tiles of b row by row.
func (b box) tiles() iter.Seq[tile] {
	return func(yield func(tile) bool) {
		for y := b.lo.y; y <= b.hi.y; y++ {
			for x := b.lo.x; x <= b.hi.x; x++ {
				if !yield(tile{x, y}) {
					return
				}
			}
		}
	}
}
