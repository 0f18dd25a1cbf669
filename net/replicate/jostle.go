package replicate

import (
	"math"
	"unsafe"
)

// An entity that is jostled in a crowd does not keep its velocity: it is pushed one way on this tick, and
// back on the next. Extrapolating either push is wrong at once. It is better sent as it
// is on average: standing, at the middle of its shaking.

// calmTicks is how soon after one reversal a second shows that an entity is
// jostled, and how long it must then go without one to be jostled no longer.
const calmTicks = 3

// wake is how an entity has moved lately.
type wake struct {
	at, stride point // where it was in the last survey, and its way there from the one before
	still      int   // ticks for which it has been there
	reversed   int   // ticks for which its last reversal still counts
	jostled    bool
}

func (w *wake) follow(at point) {
	var stride point
	var along float64
	for i := range at {
		stride[i] = at[i] - w.at[i]
		along += stride[i] * w.stride[i]
	}
	if w.still++; at != w.at {
		w.still = 0
	}
	if along < 0 {
		w.jostled, w.reversed = w.reversed > 0, calmTicks
	} else if w.reversed = max(w.reversed-1, 0); w.reversed == 0 {
		w.jostled = false
	}
	w.at, w.stride = at, stride
}

// unshake makes p stand halfway back along its last stride, or as far as leaves it well within a threshold.
func (f *format) unshake(p unsafe.Pointer, w *wake, threshold float64) {
	back := min(0.5, 0.7*threshold/math.Sqrt(w.stride.gap(point{})))
	for i, x := range f.position {
		x.setValue(p, w.at[i]-w.stride[i]*back)
	}
	for _, v := range f.velocity {
		v.setValue(p, 0)
	}
}
