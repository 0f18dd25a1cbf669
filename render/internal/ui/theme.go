// Package ui is how every panel is drawn: one pen, one set of text styles, and
// pictures that are kept until their content changes.
//
// Lengths are in points, which are pixels in a window of the design size.
package ui

import (
	"cmp"
	"fmt"
	"time"

	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// The size of a window in points: as designed, and the least that it can be.
// Whatever fits the least fits every window at every UI scale.
const (
	DesignWidth  = 1280
	DesignHeight = 720
	LeastWidth   = 850
	LeastHeight  = 480
)

// smallestScale, times the monitor's scale factor, keeps text legible in a small window.
const smallestScale = 0.8

// What a finger needs, in points, which under [Theme.Touch] are never smaller than a browser's own pixels.
const (
	LeastTarget = 44
	LeastText   = 12
	// A phone is at least this big, either way up.
	PhoneShort = 360
	PhoneLong  = 640
)

// MouseWidth and MouseHeight are the smallest window, in device-independent pixels,
// that has room for the layout for a mouse.
const (
	MouseWidth  = 720
	MouseHeight = 480
)

// Device is the screen that the window is on.
type Device struct {
	Scale  float64 // its pixels to a device-independent one; zero means 1
	Finger bool    // it is worked by touch
}

// Theme is what every panel's picture depends on, beside its own content.
type Theme struct {
	Scale  float64 // pixels to a point
	Labels input.Labels
	// Touch asks for the layout for fingers and small screens: large targets, no small text, and no keycaps.
	Touch    bool
	Language say.Language
}

// NewTheme returns the theme for a window of a size in pixels. The user's UI
// scale is followed as far as the window has room. A scale of zero means 1.
func NewTheme(window pixel.Point, device Device, uiScale float64, labels input.Labels) Theme {
	t, dense, uiScale := Theme{Labels: labels, Language: say.Current()}, cmp.Or(device.Scale, 1), cmp.Or(uiScale, 1)
	if t.Touch = device.Finger || window.X < MouseWidth*dense-1 || window.Y < MouseHeight*dense-1; t.Touch {
		room := min(min(window.X, window.Y)/PhoneShort, max(window.X, window.Y)/PhoneLong)
		t.Scale = max(dense, min(dense*uiScale, room))
		return t
	}
	fit := min(window.X/DesignWidth, window.Y/DesignHeight)
	t.Scale = min(max(fit, smallestScale*dense)*uiScale, window.X/LeastWidth, window.Y/LeastHeight)
	return t
}

// Style is a way to set text.
type Style struct {
	Size   float64
	Bold   bool
	Colour palette.Color
}

// The styles.
var (
	Heading = Style{Size: 11, Bold: true, Colour: palette.Muted}
	Label   = Style{Size: 13, Colour: palette.Muted}
	Body    = Style{Size: 14, Colour: palette.Text}
	Value   = Style{Size: 14, Bold: true, Colour: palette.Text}
	Title   = Style{Size: 18, Bold: true, Colour: palette.Text}
	KeyText = Style{Size: 12, Bold: true, Colour: palette.Text}
)

// In returns the style in another colour.
func (s Style) In(colour palette.Color) Style {
	s.Colour = colour
	return s
}

// Clock writes a time in whole minutes and seconds, such as "2:05".
func Clock(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", int(d.Minutes()), int(d.Seconds())%60)
}
