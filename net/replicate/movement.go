package replicate

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"example.com/headstart/net/internal/bitio"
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

// sample makes dst's movement that of src, rounded to what is sent, and widens b to hold it.
func (f *format) sample(dst, src unsafe.Pointer, b *bounds) {
	for _, fields := range [...][]*field{f.position, f.velocity, f.motion} {
		copyFields(fields, dst, src)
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
	step := f.stepOf(dst)
	for _, p := range f.position {
		p.round(dst, step)
		n := p.steps(dst, f.step)
		b.bits, b.signed = max(b.bits, bits.Len64(uint64(max(n, -n)))), b.signed || n < 0
	}
}

// stepOf returns what an entity's position is rounded to.
func (f *format) stepOf(p unsafe.Pointer) float64 {
	if f.moves(p) {
		return f.movingStep
	}
	return f.step
}

// width returns the bits in a position that is within b, counted in some step.
func (f *format) width(b bounds, step float64) int {
	return max(b.bits-(bits.Len64(uint64(math.Round(step/f.step)))-1), 0)
}

// velocityCode returns the step of a velocity, and the order that suits it.
func (f *field) velocityCode(coarse bool) (float64, bitio.Order) {
	if !coarse {
		return f.step, f.bits
	}
	return f.rough, f.bits - min(f.bits, bitio.Order(bits.Len64(uint64(math.Round(f.rough/f.step)))-1))
}

func (f *format) writeMovement(w *bitio.Writer, p unsafe.Pointer, b bounds) {
	for _, a := range f.angles {
		w.Bits(uint64(a.bearing(p)), bits.Len64(uint64(a.bearings()-1)))
	}
	writeFields(w, f.motion, p)
	if len(f.velocity) > 0 && w.Bool(f.moves(p)) {
		coarse := f.velocity[0].rough != 0 && w.Bool(!slices.ContainsFunc(f.velocity, func(v *field) bool {
			return v.steps(p, v.step)%int64(math.Round(v.rough/v.step)) != 0
		}))
		for _, v := range f.velocity {
			step, order := v.velocityCode(coarse)
			writeSigned(w, v.steps(p, step), order)
		}
	}
	step := f.stepOf(p)
	for _, field := range f.position {
		n := field.steps(p, step)
		if w.Bits(uint64(max(n, -n)), f.width(b, step)); b.signed {
			w.Bool(n < 0)
		}
	}
}

func (f *format) readMovement(r *bitio.Reader, p unsafe.Pointer, b bounds) {
	for _, a := range f.angles {
		r.Require(a.setValue(p, float64(r.Bits(bits.Len64(uint64(a.bearings()-1))))*a.step))
	}
	readFields(r, f.motion, p)
	moves := len(f.velocity) > 0 && r.Bool()
	coarse := moves && f.velocity[0].rough != 0 && r.Bool()
	for _, v := range f.velocity {
		var speed float64
		if moves {
			step, order := v.velocityCode(coarse)
			speed = float64(readSigned(r, order)) * step
		}
		r.Require(v.setValue(p, speed))
	}
	step := f.stepOf(p)
	for _, field := range f.position {
		x := float64(r.Bits(f.width(b, step))) * step
		if b.signed && r.Bool() {
			x = -x
		}
		r.Require(field.setValue(p, x))
	}
}

// setsOff reports whether an entity has a velocity that would not be rounded away.
func (f *format) setsOff(p unsafe.Pointer) bool {
	return slices.ContainsFunc(f.velocity, func(v *field) bool { return v.steps(p, cmp.Or(v.rough, v.step)) != 0 })
}
