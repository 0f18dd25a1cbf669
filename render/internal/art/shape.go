package art

import "math"

// shape is the corners of a polygon or the joints of a line, as x and y.
type shape [][2]float64

// mirrored returns s reflected in the X axis.
func (s shape) mirrored() shape {
	image := make(shape, len(s))
	for i, p := range s {
		image[len(s)-1-i] = [2]float64{p[0], -p[1]}
	}
	return image
}

// whole returns the symmetrical shape of which s is one side.
func (s shape) whole() shape { return append(s.mirrored(), s...) }

// sides returns s and its reflection.
func (s shape) sides() []shape { return []shape{s, s.mirrored()} }

// moved returns s shifted by x and y.
func (s shape) moved(x, y float64) shape {
	image := make(shape, len(s))
	for i, p := range s {
		image[i] = [2]float64{p[0] + x, p[1] + y}
	}
	return image
}

// turned returns s turned clockwise about the origin.
func (s shape) turned(angle float64) shape {
	sin, cos := math.Sincos(angle)
	image := make(shape, len(s))
	for i, p := range s {
		image[i] = [2]float64{p[0]*cos - p[1]*sin, p[0]*sin + p[1]*cos}
	}
	return image
}

// around returns s repeated n times round the origin.
func (s shape) around(n int) (all shape) {
	for i := range n {
		all = append(all, s.turned(2*math.Pi*float64(i)/float64(n))...)
	}
	return all
}

// polygon returns a regular polygon with a side facing along the X axis.
func polygon(corners int, radius float64) shape {
	return shape{{radius, 0}}.turned(math.Pi / float64(corners)).around(corners)
}

// radius returns the distance to the farthest corner.
func (s shape) radius() (r float64) {
	for _, p := range s {
		r = max(r, math.Hypot(p[0], p[1]))
	}
	return r
}

// distance returns how far (x, y) is from the edge of a polygon, negative inside it.
func (s shape) distance(x, y float64) float64 {
	nearest, sign := math.Inf(1), 1.0
	for i, p := range s {
		q := s[(i+1)%len(s)]
		ex, ey, px, py := q[0]-p[0], q[1]-p[1], x-p[0], y-p[1]
		if ex == 0 && ey == 0 {
			continue
		}
		t := min(max((px*ex+py*ey)/(ex*ex+ey*ey), 0), 1)
		dx, dy := px-t*ex, py-t*ey
		nearest = min(nearest, dx*dx+dy*dy)
		if (p[1] > y) != (q[1] > y) && px < ex*py/ey {
			sign = -sign
		}
	}
	return sign * math.Sqrt(nearest)
}
