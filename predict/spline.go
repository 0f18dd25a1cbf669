package predict

import "time"

// Fix is where something was at one time, and how it was moving.
type Fix struct {
	At       time.Duration
	Pos      Vec
	Velocity Vec // a second
}

// Spline returns the place at a time between two fixes, on the cubic (Hermite)
// curve that leaves the first and meets the second at their own velocities. Where
// fixes are far apart, it rounds a turn that [Lerp] would draw as a corner.
func Spline(a, b Fix, at time.Duration) Vec {
	if b.At <= a.At {
		return b.Pos
	}
	span := (b.At - a.At).Seconds()
	t := min(max((at-a.At).Seconds()/span, 0), 1)
	chord := b.Pos.Sub(a.Pos)
	// A tangent over three chords long would make the curve overshoot, as it would
	// for something that set off only just before the second fix.
	tangent := func(velocity Vec) Vec {
		v := velocity.Scale(span)
		if most := 3 * chord.Len(); v.Len() > most {
			return v.Scale(most / v.Len())
		}
		return v
	}
	return a.Pos.Add(chord.Scale(t * t * (3 - 2*t))).
		Add(tangent(a.Velocity).Scale(t * (1 - t) * (1 - t))).
		Sub(tangent(b.Velocity).Scale(t * t * (1 - t)))
}
