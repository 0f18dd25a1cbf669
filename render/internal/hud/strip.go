package hud

import (
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/link"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// The strip shows so much of the past. It leaves stripAhead to the right of the present, where own units are drawn.
const (
	StripSpan  = 2 * time.Second
	stripAhead = 500 * time.Millisecond
)

// stripCard is the frame of the strip: a lane for each pane, with time running to the right. The
// messages move in every frame, so they are kept out of its picture; see [HUD.drawFlights].
type stripCard struct {
	frame pixel.Rect // within its panel
	names [Panes]string
	lanes [Panes]online.Clocks
	teams palette.Teams
	added string // what the artificial link adds, if there is one
	large bool
}

func stripFor(s *State, size pixel.Point) stripCard {
	c := stripCard{frame: pixel.Rect{Max: size}, teams: s.Sides.Teams}
	for i, pane := range s.Sides.Panes {
		if c.lanes[i] = pane.Clocks; pane.Source != online.Unplayed {
			c.names[i] = s.Sides.Name(pane.Clocks)
		}
	}
	if c.names[HostPane] = say.Text("sides.host"); !s.Replay {
		c.added = describeLink(s.Link)
	}
	return c
}

func describeLink(c link.Conditions) string {
	return say.Text("sides.link", milliseconds(c.RTT), c.Loss)
}

func (c stripCard) buttons() []placed {
	if c.large {
		return nil
	}
	return []placed{enlargeButton(Strip, c.frame.Max.X-63)}
}

// plot is from the first lane to the last, and from the oldest time to the latest.
func (c stripCard) plot() pixel.Rect {
	return pixel.Rect{Min: c.frame.Min.Add(pixel.Pt(88, 40)), Max: c.frame.Max.Sub(pixel.Pt(inset+6, 32))}
}

// at returns the place on a lane of a time after the present.
func (c stripCard) at(lane int, after time.Duration) pixel.Point {
	r, down := c.plot(), [Panes]float64{0, 0.5, 1}
	if own, other := c.lanes[OwnPane].Source.Person(), c.lanes[OtherPane].Source.Person(); own && !other { // a link needs the room
		down[HostPane] = 0.75
	} else if other && !own {
		down[HostPane] = 0.24
	}
	return r.Min.Add(pixel.Pt(r.Size().X*float64(after+StripSpan)/float64(StripSpan+stripAhead), r.Size().Y*down[lane]))
}

var cargoColours = [...]palette.Color{online.Snapshot: palette.Host, online.Input: palette.Rim, online.Order: palette.Predicted}

func (c stripCard) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	left, right := p.Text(inset+1, 13, say.Text("sides.in_flight"), caption)+10, size.X-inset
	for _, b := range c.buttons() {
		p.enlarger(b)
		right = b.rect.Min.X - 6
	}
	c.drawKey(p, left, right)
	c.drawLanes(p)
}

func (c stripCard) bind(b *booklet) {
	b.section(say.Text("sides.in_flight"))
	r := b.row(b.left())
	c.frame, b.on.strip = pixel.Box(0, r.Min.Y, b.size.X, r.Size().Y), &c
	b.paint(func(p pen) {
		c.drawKey(p, r.Min.X, r.Max.X)
		c.drawLanes(p)
	})
}

// drawKey names the colours and describes the link, as far as there is room.
func (c stripCard) drawKey(p pen, x, right float64) {
	y := c.frame.Min.Y + 13
	for _, key := range [...]swatch{
		{say.Text("sides.order"), palette.Predicted}, {say.Text("sides.snapshot"), palette.Host}, {say.Text("sides.lost"), palette.Hard}, {say.Text("sides.input"), palette.Rim},
	} {
		if x+10+p.Width(key.words, tiny) < right {
			p.Disc(x+3, y, 3, key.colour)
			x = p.Text(x+10, y, key.words, tiny) + 10
		}
	}
	if p.Width(c.added, tiny) < right-x {
		p.TextBefore(right, y, c.added, tiny.In(palette.Text))
	}
}

func (c stripCard) drawLanes(p pen) {
	plot, step := c.plot(), 500*time.Millisecond
	if plot.Size().X < 250 {
		step = time.Second
	}
	for after := -StripSpan; after < stripAhead; after += step {
		x, words, colour := c.at(0, after).X, say.Text("graph.seconds", after.Seconds()), palette.Border
		if after == 0 {
			words, colour = say.Text("graph.now"), palette.Muted
		}
		p.line(pixel.Box(x, plot.Min.Y, 0, plot.Size().Y+8), colour)
		p.TextAround(x, c.frame.Max.Y-10, words, tiny)
	}
	for lane, clocks := range c.lanes {
		y, colour := c.at(lane, 0).Y, c.teams.Of(clocks.Player)
		if lane == HostPane {
			colour = palette.Host
		}
		p.line(pixel.Box(plot.Min.X, y, plot.Size().X, 0), colour.Shade(0.6))
		p.TextBefore(plot.Min.X-6, y, p.Shorten(c.names[lane], plot.Min.X-10, smallValue), smallValue.In(colour))
		if clocks.Delay > 0 {
			c.drawClocks(p, lane)
		}
	}
}

// drawClocks marks the two times that a lane's screen is showing.
func (c stripCard) drawClocks(p pen, lane int) {
	clocks, out := c.lanes[lane], 10*float64(lane-HostPane)
	others := c.at(lane, -min(clocks.Delay, StripSpan))
	p.line(pixel.Box(others.X, min(others.Y, others.Y+out), 0, 10), palette.Text)
	if words := say.Text("sides.draws_others"); others.X-p.Width(words, tiny) > c.plot().Min.X {
		p.TextBefore(others.X-3, others.Y+0.9*out, words, tiny.In(palette.Text))
	}
	if own := c.at(lane, min(clocks.Lead, stripAhead)); clocks.Lead > 0 {
		p.line(pixel.Box(own.X, min(own.Y, own.Y+out), 0, 10), palette.Predicted)
		words := say.Text("sides.draws_own")
		if own.X+p.Width(words, tiny)+6 > c.frame.Max.X {
			words = say.Text("sides.own")
		}
		p.Text(min(own.X+4, c.frame.Max.X-p.Width(words, tiny)-3), own.Y+0.9*out, words, tiny.In(palette.Predicted))
	}
}

// drawFlights draws each message as a line from where it set out to where it has got. on gives the pixel of a point in the card.
func (h *HUD) drawFlights(screen paint.Target, s *Sides, c stripCard, on func(pixel.Point) pixel.Point) {
	b, unit := h.pen.Batch, on(pixel.Pt(1, 0)).X-on(pixel.Point{}).X
	b.Clip(pixel.Span(on(c.plot().Min.Sub(pixel.Pt(0, 5))), on(c.plot().Max.Add(pixel.Pt(0, 5)))))
	defer b.Unclip()
	at := func(lane int, m predict.Moment) pixel.Point {
		return on(c.at(lane, time.Duration(float64(m-s.Now)/float64(s.Rate)*float64(time.Second))))
	}
	for _, cargo := range [...]online.Cargo{online.Input, online.Snapshot, online.Order} {
		for _, f := range s.Flights {
			from, to := OwnPane, HostPane
			if f.Cargo != cargo {
				continue
			} else if f.Player != c.lanes[OwnPane].Player {
				from = OtherPane
			}
			if cargo == online.Snapshot {
				from, to = to, from
			}
			const lostAt = 0.6 // of the way; nothing records where
			colour, width, way := cargoColours[cargo].Fade(0.6), unit, 1.0
			switch {
			case f.Fate == online.Lost:
				colour, width, way = palette.Hard, 1.3*unit, lostAt
			case cargo == online.Order:
				colour, width = cargoColours[cargo], 2.2*unit
			case f.Fate == online.Unknown, cargo == online.Input:
				colour = cargoColours[cargo].Fade(0.32)
			}
			got := way
			if f.Due > f.Left {
				got = min(float64((s.Now-f.Left)/(f.Due-f.Left)), way)
			}
			start := at(from, f.Left)
			end := start.Add(at(to, f.Due).Sub(start).Scale(got))
			b.Line(start, end, width, colour, colour)
			switch {
			case got < way:
				b.Sprite(&b.Atlas.Disc, end, 1.5*unit+width, 0, cargoColours[cargo])
			case f.Fate == online.Lost:
				cross(b, end, 3*unit, 1.5*unit, colour)
			case cargo == online.Order: // it waits for its tick
				applied := at(HostPane, min(f.Applied, s.Now))
				b.Line(end, applied, width, colour, colour)
				b.Sprite(&b.Atlas.Disc, applied, 3.2*unit, 0, colour)
			}
		}
	}
	b.Flush(screen, paint.Smooth)
}
