package hud

import (
	"strconv"
	"time"

	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// hintStep is the next thing for a new player to try.
type hintStep uint8

const (
	trySelecting hintStep = iota
	tryMoving
	tryToggling
	triedAll
)

const (
	hintPatience = 30 * time.Second // for each step; a player who ignores the hint is rid of it
	hintLinger   = 2 * time.Second
	hintFade     = 500 * time.Millisecond
)

// Hint leads a new player to the game's point: the same order, with prediction
// and without. The zero value is at the first step.
type Hint struct {
	step       hintStep
	predicting bool      // at the first order
	until      time.Time // when it is gone; zero before the first frame
}

// Update follows what the player has done, given a new view and the number of units selected.
func (h *Hint) Update(v *client.View, selected int, now time.Time) {
	if h.until.IsZero() {
		h.until = now.Add(hintPatience)
	}
	ordered := len(v.Ordered) > 0
	switch {
	case !h.Showing(now):
	case h.step == trySelecting && selected > 0:
		h.step, h.until = tryMoving, now.Add(hintPatience)
	case h.step == tryMoving && ordered:
		h.step, h.until, h.predicting = tryToggling, now.Add(hintPatience), v.Predicting
	case h.step == tryToggling && ordered && v.Predicting != h.predicting:
		h.step, h.until = triedAll, now.Add(hintLinger)
	}
}

// Showing reports whether the hint is on screen.
func (h *Hint) Showing(now time.Time) bool { return now.Before(h.until) }

// Dismiss removes the hint for good.
func (h *Hint) Dismiss(now time.Time) { h.until = now }

func (h *Hint) opacity(now time.Time) float64 {
	return min(float64(h.until.Sub(now))/float64(hintFade), 1)
}

// hintStrip shows every step, with the next one lit.
type hintStrip struct{ step hintStep }

const (
	hintInset = 14
	hintBadge = 27 // a step's number, and the gap after it
	hintGap   = 24
)

func (hintStrip) words(p *ui.Pen) [triedAll]string {
	return [...]string{
		trySelecting: "Drag over your units",
		tryMoving:    "Right-click to move",
		tryToggling:  "Press " + p.Labels[input.TogglePrediction] + ", move again, feel the difference",
	}
}

func (s hintStrip) Size(p *ui.Pen) pixel.Point {
	width := float64(2*hintInset - hintGap)
	for _, words := range s.words(p) {
		width += hintBadge + p.Width(words, ui.Body) + hintGap
	}
	return pixel.Pt(width, 40)
}

func (s hintStrip) Draw(p *ui.Pen, size pixel.Point) {
	const radius = 10
	p.Backdrop(size, palette.Border)
	x, y := float64(hintInset), size.Y/2
	for i, words := range s.words(p) {
		badge, digit, colour := palette.Keycap, palette.Muted, palette.Muted
		switch step := hintStep(i); {
		case step == s.step:
			badge, digit, colour = palette.Text, palette.Panel, palette.Text
		case step < s.step:
			digit, colour = palette.Muted.Shade(0.6), palette.Muted.Shade(0.6)
		}
		number := strconv.Itoa(i + 1)
		p.Sprite(&p.Batch.Atlas.Disc, x+radius, y, radius, badge)
		p.Text(x+radius-p.Width(number, ui.KeyText)/2, y, number, ui.KeyText.In(digit))
		x = p.Text(x+hintBadge, y, words, ui.Body.In(colour)) + hintGap
	}
}
