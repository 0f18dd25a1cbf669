// Package ui is how every panel is drawn: one pen, one set of text styles, and
// pictures that are kept until their content changes.
//
// Lengths are in points, which are pixels in a window of the design size.
package ui

import (
	"cmp"
	"fmt"
	"time"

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

// Theme is what every panel's picture depends on, beside its own content.
type Theme struct {
	Scale  float64 // pixels to a point
	Labels input.Labels
}

// NewTheme returns the theme for a window of a size in pixels. The user's UI
// scale is followed as far as the window has room. A scale of zero means 1.
func NewTheme(window pixel.Point, deviceScale, uiScale float64, labels input.Labels) Theme {
	fit := min(window.X/DesignWidth, window.Y/DesignHeight)
	wanted := max(fit, smallestScale*cmp.Or(deviceScale, 1)) * cmp.Or(uiScale, 1)
	return Theme{Scale: min(wanted, window.X/LeastWidth, window.Y/LeastHeight), Labels: labels}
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
