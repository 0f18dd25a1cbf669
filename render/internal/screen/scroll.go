package screen

import (
	"math"
	"time"

	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
)

const (
	slop       = 10 // points that a finger may stray in a tap
	wheelPitch = 48 // points to a notch

	// A page that is let go in motion loses speed by a factor of e in each glideTime.
	glideTime  = 325 * time.Millisecond
	leastGlide = 40 // points a second
	// speedTime is how far back a finger's speed is averaged.
	speedTime = 50 * time.Millisecond
)

// drag is a press that may turn out to be scrolling.
type drag struct {
	from, last pixel.Point // pixels
	purpose    purpose
	step       float64 // points downward in this frame, until something takes them
	speed      float64 // points a second, downward
}

// purpose is what a press has turned out to be for.
type purpose uint8

const (
	tapping purpose = iota
	scrolling
	sliding
)

// follow takes in a frame that came so long after the last. Nothing starts to scroll unless something can.
func (d *drag) follow(in input.State, scale float64, elapsed time.Duration, can bool) {
	if in.Left.Pressed {
		gliding := d.speed != 0
		if *d = (drag{from: in.Cursor, last: in.Cursor}); gliding && can {
			d.purpose = scrolling // a touch that stops a page presses nothing
		}
	}
	if !in.Left.Down && !in.Left.Released {
		kept := math.Exp(-elapsed.Seconds() / glideTime.Seconds())
		d.step = d.speed * glideTime.Seconds() * (1 - kept)
		if d.speed *= kept; math.Abs(d.speed) < leastGlide || !can {
			d.speed = 0
		}
		d.purpose = tapping
		return
	}
	if d.purpose == tapping && can && math.Abs(in.Cursor.Y-d.from.Y) > slop*scale {
		d.purpose = scrolling
	}
	if d.step = 0; d.purpose == scrolling {
		d.step, d.last = (in.Cursor.Y-d.last.Y)/scale, in.Cursor
		if elapsed > 0 {
			d.speed += (d.step/elapsed.Seconds() - d.speed) * min(elapsed.Seconds()/speedTime.Seconds(), 1)
		}
	}
}

// scrolled returns how far a list with rows of some pitch was pulled down in this frame, in
// rows: by a finger that went down in its box, or by the wheel. The page then stays where it is.
func (f *form) scrolled(box pixel.Rect, pitch float64) (rows float64) {
	f.scrolls = true
	if f.shows(box, f.drag.from) {
		rows, f.drag.step = f.drag.step/pitch, 0
	}
	if f.shows(box, f.in.Cursor) {
		rows, f.in.Wheel = rows+f.in.Wheel, 0
	}
	return rows
}
