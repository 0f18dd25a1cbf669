package screen

import (
	"fmt"

	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/playback"
	"example.com/headstart/render/internal/ui"
)

const (
	fingerGap   = 4 // points: between two targets, and round the HUD
	fingerPitch = ui.LeastTarget + fingerGap
)

// remote is the transport for a finger: the timeline and the commonest buttons in a bar, and the rest in a tray that opens above it.
func (t *Transport) remote(room pixel.Rect, p *Playing) {
	f, c := &t.form, p.Clock
	bar := hud.ReplayBar(room, true)
	t.card(bar)
	times := bar.Grow(-fingerGap)
	buttons := times
	const stepWidth, speedWidth, rowWidth = ui.LeastTarget, 36, 330
	if times.Size().Y < 2*ui.LeastTarget {
		buttons = cutRight(&times, rowWidth)
	} else {
		times.Max.Y, buttons.Min.Y = times.Min.Y+ui.LeastTarget, times.Max.Y-ui.LeastTarget
	}
	clock := cutLeft(&times, 68)
	upper, lower := halves(clock.Grow(-2))
	f.text(upper, fineClock(c.Rate.Duration(c.Tick())), ui.Value, left)
	f.text(lower, fmt.Sprint("#", c.Tick()), ui.Style{Size: 12, Colour: palette.Muted}, left)

	next := func(width float64) pixel.Rect {
		box := cutLeft(&buttons, width)
		buttons.Min.X -= columnGap - 2
		return box
	}
	t.button(next((buttons.Size().X-4*stepWidth-speedWidth-12)/2), playAction(c))
	t.button(next(stepWidth), action{text: say.Text("viewer.tick_back"), key: input.StepBack})
	t.button(next(stepWidth), action{text: say.Text("viewer.tick_on"), key: input.StepOn})
	t.button(next(stepWidth), action{text: "−", key: input.Slower, disabled: c.Speed == playback.Slowest})
	f.text(next(speedWidth), c.Speed.String(), ui.KeyText.In(accent), centred)
	t.button(next(stepWidth), action{text: "+", key: input.Faster, disabled: c.Speed == playback.Fastest})
	if f.press(buttons, widget{look: button, text: say.Text("viewer.more"), style: ui.KeyText, chosen: t.open}) {
		t.open = !t.open
	}
	if t.open {
		t.tray(room, bar.Min.Y-fingerGap, p)
	} else if p.View.Status.Result.Over() {
		t.banner(room, decision(p.View))
	}
	t.timeline(times, p)
	if f.in.Left.Pressed && !t.Covers(f.in.Cursor) {
		t.open = false
	}
}

// tray has what a mouse finds in the corners, and ends at some height. All but the buttons that move the clock close it.
func (t *Transport) tray(room pixel.Rect, bottom float64, p *Playing) {
	const widest, least, headHeight = 520, 150, 26
	offers := p.offers(true)
	f, sights, width := &t.form, viewpointActions(p), min(room.Size().X, widest)
	across := int(width / least)
	rows := func(n int) float64 { return float64((n+across-1)/across) * fingerPitch }
	tall := func() float64 { return 2*headHeight + fingerPitch + rows(len(sights)) + rows(len(offers)) + fingerGap }
	low := tall() > bottom-room.Min.Y && room.Size().X > widest // a sideways phone, whose browser shows its bars
	if low {
		width, across = room.Size().X, max(len(sights), len(offers))
	}
	height := tall()
	box := pixel.Box(room.Max.X-width, bottom-height, width, height)
	t.card(box)

	c := &flow{f, box.Min.X + hudMargin, box.Min.Y + fingerGap, width - 2*hudMargin}
	next := func(height float64) pixel.Rect {
		defer c.space(fingerGap - rowGap)
		return c.row(height)
	}
	head := next(headHeight - fingerGap)
	words, style := p.status()
	f.text(cutRight(&head, f.pen.Width(words, style)+2), words, style, right)
	f.text(head, replayTitle(p.Replay.Title), ui.Value, left)
	row := next(ui.LeastTarget)
	for i, o := range [...]action{reverseAction(p.Clock), {text: say.Text("viewer.mark_back"), key: input.PreviousMark}, {text: say.Text("viewer.mark_on"), key: input.NextMark}} {
		t.button(column(row, i, 3), o)
	}
	wanted := func(offers []action) (width float64) {
		for _, o := range offers {
			width += min(f.pen.Width(o.text, ui.KeyText), least) + ui.LeastTarget
		}
		return width
	}
	grid := func(offers []action) {
		for i, o := range offers {
			if i%across == 0 {
				row = next(ui.LeastTarget)
			}
			box := column(row, i%across, across)
			if low {
				box = cutLeft(&row, row.Size().X*wanted(offers[i:i+1])/wanted(offers[i:]))
			}
			if t.button(box, o) {
				t.open = false
			}
		}
	}
	grid(offers)
	f.text(next(headHeight-fingerGap), say.Text("viewer.seen_by"), ui.Heading, left)
	grid(sights)
}
