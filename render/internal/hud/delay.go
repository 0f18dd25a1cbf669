package hud

import (
	"strconv"
	"time"

	"example.com/headstart/internal/say"
	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const delayHeight = 100

// leg is one part of an order's journey.
type leg struct {
	name   say.ID
	colour palette.Color
	took   time.Duration
}

// legs itemises a journey.
func legs(j client.Journey) []leg {
	return roundLegs([]leg{
		{"graph.send", palette.Predicted, j.Click},
		{"graph.uplink", palette.Rim, j.Uplink},
		{"graph.wait", palette.Host, j.Wait},
		{"graph.tick", palette.Host.Shade(0.6), j.Tick},
		{"graph.downlink", palette.Shield, j.Downlink},
		{"graph.buffer", palette.Smooth, j.Buffer},
		{"graph.frame", palette.Fire, j.Frame},
	})
}

// roundLegs rounds to whole milliseconds that still add up to the whole: it is the running total that is rounded.
func roundLegs(all []leg) []leg {
	var total, shown time.Duration
	for i := range all {
		total += all[i].took
		all[i].took = total.Round(time.Millisecond) - shown
		shown += all[i].took
	}
	return all
}

// drawDelay draws the bar that itemises the last order's journey.
func (c *graphCard) drawDelay(p pen, r pixel.Rect) {
	j, predicting := c.journey, c.predicting
	left, top, width := r.Min.X, r.Min.Y, r.Size().X
	title, all := say.ID("graph.delay"), legs(j)
	if p.Touch {
		title, all[0].name = "graph.delay_touch", "graph.send_touch"
	}
	p.Rule(top+3, r.Max.X+inset)
	p.Text(left, top+15, say.Text(title), caption)
	bar := pixel.Box(left, top+25, width, 11)
	if j.Whole == 0 {
		words := say.Text("graph.give_order")
		if c.watching {
			words = say.Text("graph.spectator")
		}
		p.Rounded(bar, 2, hollow)
		p.Text(left, top+50, words, small)
		return
	}
	p.TextBefore(left+width, top+15, milliseconds(j.Whole), smallValue)
	at := func(i int) pixel.Point { return pixel.Pt(left+float64(i/4)*(width/2+6), top+48+14*float64(i%4)) }
	for i, l := range all {
		bar.Max.X = min(bar.Min.X+width*float64(l.took)/float64(j.Whole), left+width)
		p.Batch.Fill(p.Pixels(bar), l.colour)
		p.Batch.Fill(p.Pixels(pixel.Box(at(i).X, at(i).Y-3, 6, 6)), l.colour)
		p.Batch.Flush(p.Target, paint.Crisp)
		p.Text(at(i).X+10, at(i).Y, say.Text(l.name), tiny)
		p.TextBefore(at(i).X+width/2-6, at(i).Y, strconv.FormatInt(l.took.Milliseconds(), 10), ui.Style{Size: 11, Bold: true, Colour: palette.Text})
		bar.Min.X = bar.Max.X
	}
	words := say.Text("graph.waited")
	if predicting {
		words = say.Text("graph.hidden")
	}
	p.TextBefore(left+width, at(7).Y, words, tiny.In(palette.Own(predicting)))
}
