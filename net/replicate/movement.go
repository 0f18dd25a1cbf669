package replicate

import (
	"cmp"
	"math"
	"slices"
	"unsafe"
)

// An entity at rest is placed exactly, and a moving one more roughly. A steady one gets a velocity
// fine enough to hold for many seconds; any other will be sent again soon anyway.

// keyTurn is the share of a turn by which an entity must have turned for that to be a key point.
const keyTurn = 1.0 / 12

// point is a position. Dimensions that it lacks are zero.
type point [mostInTuple]float64

// gap returns the squared distance between two points.
func (a point) gap(b point) float64 {
	x, y, z := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return x*x + y*y + z*z
}

func pointOf(fields []*field, p unsafe.Pointer) (at point) {
	for i, f := range fields {
		at[i] = f.value(p)
	}
	return at
}

// place returns where an entity will be in so many seconds.
func (f *format) place(p unsafe.Pointer, seconds float64) point {
	at := pointOf(f.position, p)
	for i, v := range f.velocity {
		if way := v.value(p) * seconds; f.position[i].storage.float() {
			at[i] += way
		} else {
			at[i] += math.Round(way)
		}
	}
	return at
}

// advance moves an entity to that place.
func (f *format) advance(p unsafe.Pointer, seconds float64) {
	if f.moves(p) {
		at := f.place(p, seconds)
		for i, field := range f.position {
			field.setValue(p, at[i])
		}
	}
}

func (f *format) moves(p unsafe.Pointer) bool { return pointOf(f.velocity, p) != point{} }

// turn returns a whole turn, in the unit of an angle.
func (f *field) turn() float64 {
	if f.storage.float() {
		return 2 * math.Pi
	}
	return float64(uint64(1) << (8 * f.size))
}

// bearings returns how many values of an angle can be sent.
func (f *field) bearings() int64 { return max(int64(math.Round(f.turn()/f.step)), 1) }

func (f *field) bearing(p unsafe.Pointer) int64 {
	n := f.bearings()
	return (f.steps(p, f.step)%n + n) % n
}

// turned reports whether any angle differs by a key point's worth.
func (f *format) turned(a, b unsafe.Pointer) bool {
	return slices.ContainsFunc(f.angles, func(field *field) bool {
		return math.Abs(math.Remainder(field.value(a)-field.value(b), field.turn())) > keyTurn*field.turn()
	})
}

// facesElsewhere reports whether any angle would be sent differently.
func (f *format) facesElsewhere(a, b unsafe.Pointer) bool {
	return slices.ContainsFunc(f.angles, func(field *field) bool { return field.bearing(a) != field.bearing(b) })
}

// sample makes dst's movement that of src, rounded to what is sent.
func (f *format) sample(dst, src unsafe.Pointer, w *wake, threshold float64) {
	copyFields(f.fields[movement], dst, src)
	if w.jostled {
		f.unshake(dst, w, threshold)
	}
	for _, a := range f.angles {
		a.setValue(dst, float64(a.bearing(src))*a.step)
	}
	for _, v := range f.velocity {
		if f.steady != nil && f.steady.load(src) != 0 {
			v.round(dst, v.step)
		} else {
			v.round(dst, cmp.Or(v.rough, v.step))
		}
	}
	step := f.step
	if w.jostled || f.moves(dst) {
		step = f.movingStep
	}
	for _, p := range f.position {
		p.round(dst, step)
	}
}

// setsOff reports whether an entity has a velocity that would not be rounded away.
func (f *format) setsOff(p unsafe.Pointer) bool {
	return slices.ContainsFunc(f.velocity, func(v *field) bool { return v.steps(p, cmp.Or(v.rough, v.step)) != 0 })
}
