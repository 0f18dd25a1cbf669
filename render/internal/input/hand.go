package input

import (
	"math"
	"slices"
	"time"

	"example.com/headstart/render/internal/pixel"
)

// Lengths are in device-independent pixels.
const (
	tapSlop        = 10 // how far a finger may roll without dragging
	fingerReach    = 14 // how far from its target a finger may land
	secondTapReach = 30

	longPressTime = 500 * time.Millisecond
	secondTapTime = 300 * time.Millisecond // from one tap's lift to the next one's landing
)

// Nowhere is the cursor of a finger that is lifted.
var Nowhere = pixel.Pt(-1e4, -1e4)

// Phase is what a finger did.
type Phase uint8

// The phases. web/touch.js has the same numbers.
const (
	Landed Phase = iota
	Moved
	Lifted
	Lost // the system took the touch for itself
)

// Touch is one event from a touch screen.
type Touch struct {
	Finger int
	Phase  Phase
	At     pixel.Point   // in device-independent pixels
	Time   time.Duration // when it happened, which may be long before a frame hears of it
}

// Stroke is what a single finger has done since it landed.
type Stroke uint8

// The strokes.
const (
	Tap       Stroke = iota // so far it has neither moved nor stayed
	SecondTap               // a tap that closely follows another
	LongPress
	Drag   // in its first frame the cursor is still where the finger landed
	Spoilt // a second finger or the system ended it: Left comes up, but is not Released
)

// Pinch is what two fingers did in a frame. The zero value is nothing.
type Pinch struct {
	From, To pixel.Point // the point between them
	Spread   float64     // how many times as far apart they are now
}

// Hand turns touches into strokes and pinches. It goes by the touches' own times and
// queues what one frame cannot hold, so a gesture reads the same at any frame rate.
type Hand struct {
	fingers []Touch // those that are down, each as last seen
	landing Touch   // of the stroke that is under way
	lastTap Touch   // where and when it lifted, if tapped is set
	tapped  bool

	latest step   // how things stand after the last touch
	queue  []step // for the frames to come
}

// step is one frame's worth of touches.
type step struct {
	at       pixel.Point
	left     Button
	stroke   Stroke
	sideways bool
	pinch    Pinch
	sealed   bool // nothing later may share its frame
}

// Add takes in a touch.
func (h *Hand) Add(t Touch) {
	i := slices.IndexFunc(h.fingers, func(f Touch) bool { return f.Finger == t.Finger })
	switch {
	case t.Phase == Landed:
		if i >= 0 { // its lift was never reported
			h.Drop()
		}
		h.land(t)
	case i < 0:
	case t.Phase == Lost:
		h.spoil()
		h.fingers = slices.Delete(h.fingers, i, i+1)
	default:
		if h.move(i, t); t.Phase == Lifted {
			h.lift(t)
			h.fingers = slices.Delete(h.fingers, i, i+1)
		}
	}
}

// Drop forgets the fingers that are down, as when the screen turns under them.
func (h *Hand) Drop() {
	h.spoil()
	h.fingers = nil
}

// Idle reports whether no finger is down and every gesture has had its frame.
func (h *Hand) Idle() bool { return len(h.fingers) == 0 && len(h.queue) == 0 }

// Apply puts the next frame's gesture in place of the mouse. The time is on the touches'
// clock, and scale is the number of pixels to a device-independent one.
func (h *Hand) Apply(in *State, now time.Duration, scale float64) {
	if h.resting() && now-h.landing.Time >= longPressTime {
		h.latest.stroke = LongPress
	}
	s := h.latest
	if len(h.queue) > 0 {
		s, h.queue = h.queue[0], h.queue[1:]
	}
	in.Finger, in.Reach, in.Cursor, in.Stroke = true, fingerReach*scale, Nowhere, s.stroke
	in.Left, in.Middle, in.Right, in.Sideways = s.left, Button{}, Button{}, s.sideways
	in.Pinch = Pinch{s.pinch.From.Scale(scale), s.pinch.To.Scale(scale), s.pinch.Spread}
	if s.left != (Button{}) || s.stroke == Spoilt {
		in.Cursor = s.at.Scale(scale)
	}
}

// resting reports whether a single finger is down, and has yet to drag.
func (h *Hand) resting() bool { return h.latest.left.Down && h.latest.stroke != Drag }

func (h *Hand) land(t Touch) {
	if h.fingers = append(h.fingers, t); len(h.fingers) > 1 {
		h.spoil()
		return
	}
	h.landing = t
	h.latest = step{at: t.At, left: Button{Down: true}, stroke: h.tap()}
	h.queue = append(h.queue, step{at: t.At, left: Button{Pressed: true, Down: true}, stroke: h.tap()})
}

// tap returns which kind of tap the stroke would be.
func (h *Hand) tap() Stroke {
	if h.tapped && h.landing.Time-h.lastTap.Time <= secondTapTime && h.landing.At.Sub(h.lastTap.At).Len() <= secondTapReach {
		return SecondTap
	}
	return Tap
}

func (h *Hand) move(i int, t Touch) {
	from, apart := h.span()
	h.fingers[i] = t
	if !h.latest.left.Down {
		if to, now := h.span(); apart > 0 && now > 0 {
			h.pinch(Pinch{from, to, now / apart})
		} else {
			h.pinch(Pinch{from, to, 1})
		}
		return
	}
	if way := t.At.Sub(h.landing.At); h.resting() && way.Len() > tapSlop {
		h.latest.stroke, h.latest.sideways = Drag, math.Abs(way.X) > math.Abs(way.Y)
		h.extend(h.latest)
		h.queue[len(h.queue)-1].sealed = true
	}
	if h.latest.stroke == Drag {
		h.latest.at = t.At
		h.extend(h.latest)
	}
}

func (h *Hand) lift(t Touch) {
	if !h.latest.left.Down {
		return
	}
	s := step{at: h.latest.at, left: Button{Released: true}, stroke: h.latest.stroke, sealed: true}
	// A late frame may have taken a tap for a long press, before it heard of the lift.
	if h.resting() {
		if s.stroke = h.tap(); t.Time-h.landing.Time >= longPressTime {
			s.stroke = LongPress
		}
	}
	h.extend(s)
	h.latest, h.lastTap, h.tapped = step{}, t, s.stroke == Tap
}

func (h *Hand) spoil() {
	if h.latest.left.Down {
		h.extend(step{at: h.latest.at, stroke: Spoilt, sealed: true})
		h.queue[len(h.queue)-1].left = Button{} // a press that no frame has seen never happened
	}
	h.latest, h.tapped = step{}, false
}

// extend queues a step of the stroke, in the same frame as the one before if it can.
func (h *Hand) extend(s step) {
	if n := len(h.queue) - 1; n >= 0 && !h.queue[n].sealed {
		s.left.Pressed, h.queue = h.queue[n].left.Pressed, h.queue[:n]
	}
	h.queue = append(h.queue, s)
}

func (h *Hand) pinch(p Pinch) {
	switch n := len(h.queue) - 1; {
	case p.From == p.To:
	case n >= 0 && h.queue[n].pinch.Spread != 0 && h.queue[n].pinch.To == p.From:
		last := &h.queue[n].pinch
		last.To, last.Spread = p.To, last.Spread*p.Spread
	case n >= 0 && h.queue[n].stroke == Spoilt && h.queue[n].pinch.Spread == 0:
		h.queue[n].pinch = p
	default:
		h.queue = append(h.queue, step{pinch: p, sealed: true})
	}
}

// span returns the point between the first two fingers and how far apart they are. When
// one of two has lifted, the other goes on panning.
func (h *Hand) span() (centre pixel.Point, apart float64) {
	a, b := h.fingers[0].At, h.fingers[min(1, len(h.fingers)-1)].At
	return a.Add(b).Scale(0.5), a.Sub(b).Len()
}
