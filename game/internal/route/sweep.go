package route

// sweep is the ground that a square covers as it moves along a line.
type sweep struct {
	top, bottom Point // the ends of the line
	half        int32 // half the side of the square
}

func newSweep(a, b Point, half int32) sweep {
	if a.Y > b.Y {
		a, b = b, a
	}
	return sweep{a, b, half}
}

// covered returns the smallest box that holds squares of the given half-side at a and at b.
func covered(a, b Point, half int32) box {
	return box{
		Point{min(a.X, b.X) - half, min(a.Y, b.Y) - half}.tile(),
		Point{max(a.X, b.X) + half - 1, max(a.Y, b.Y) + half - 1}.tile(),
	}
}

// within returns the smallest box that holds the part of s in rows first to
// last. For a single row, s overlaps every tile of that box.
func (s *sweep) within(first, last int32) box {
	left, right := s.top.X, s.bottom.X
	if way := s.bottom.sub(s.top); way.Y != 0 {
		// The line counts between these depths below its top.
		enter := int64(max(first*Tile-s.half-s.top.Y, 0))
		leave := int64(min((last+1)*Tile+s.half-s.top.Y, way.Y))
		run, rise := int64(abs(way.X)), int64(way.Y)
		// Rounding outward loses nothing, since walls end on whole units.
		left = s.top.X + sign(way.X)*int32(enter*run/rise)
		right = s.top.X + sign(way.X)*int32((leave*run+rise-1)/rise)
	}
	return box{
		tile{(min(left, right) - s.half) >> tileShift, first},
		tile{(max(left, right) + s.half - 1) >> tileShift, last},
	}
}

// misses reports whether s meets no wall in rows first to last. It halves the
// rows until their box is open, so it works hard only where walls are close.
func (s *sweep) misses(m *Map, first, last int32) bool {
	if m.open(s.within(first, last)) {
		return true
	}
	middle := (first + last) / 2
	return first < last && s.misses(m, first, middle) && s.misses(m, middle+1, last)
}
