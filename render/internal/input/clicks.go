package input

import (
	"time"

	"example.com/headstart/render/internal/pixel"
)

// A press is part of a double click if it comes this soon after the first, with the cursor still this near.
const (
	doubleTime  = 500 * time.Millisecond
	doubleReach = 12 // pixels
)

// Clicks tells the first press of the left button from those that follow it in a
// double click. These were aimed at what the first one hit, which may have gone.
type Clicks struct {
	at    pixel.Point
	until time.Time
	frame time.Time // the last
}

// Again reports whether a frame has such a later press. Call it for every frame.
func (c *Clicks) Again(in State, now time.Time) bool {
	if in.Finger {
		return in.Left.Pressed && in.Stroke == SecondTap
	}
	// After a slow frame, the press may be much older than now.
	earliest := c.frame
	if c.frame = now; in.Cursor.Sub(c.at).Len() > doubleReach {
		c.until = time.Time{}
	}
	again := earliest.Before(c.until)
	if in.Left.Pressed && !again {
		c.at, c.until = in.Cursor, now.Add(doubleTime)
	}
	return in.Left.Pressed && again
}
