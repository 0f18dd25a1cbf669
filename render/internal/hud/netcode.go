package hud

import (
	"fmt"
	"strconv"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// netcodeCard says whether prediction is on and what it buys: the response and
// the round trip are two bars on one scale.
type netcodeCard struct {
	reading
	ghosts bool
}

func (netcodeCard) size(*pen) pixel.Point { return pixel.Pt(248, 202) }

func (c netcodeCard) draw(p *pen, size pixel.Point) {
	colour, right := palette.Own(c.predicting), size.X-padding
	p.backdrop(size, palette.Border)

	// On is a solid banner and off a hollow one, so that colour is not the only sign.
	banner := pixel.Box(5, 5, size.X-10, 34)
	if c.predicting {
		p.rounded(banner, 4, colour)
		p.text(padding+2, 22, "PREDICTION ON", title.in(palette.Panel))
	} else {
		p.plate(banner, 4, palette.Panel.Mix(colour, 0.1), colour)
		p.text(padding+2, 22, "PREDICTION OFF", title.in(colour))
	}
	p.keysBefore(right, 22, input.TogglePrediction)

	p.text(padding, 55, "Response", label)
	if c.frames == 0 {
		p.textBefore(right, 55, "give an order", label)
	} else {
		x := p.textBefore(right, 55, milliseconds(c.response), value.in(colour))
		p.textBefore(x-8, 55, frames(c.frames), label.in(palette.Text))
	}
	p.text(padding, 86, "Round trip", label)
	p.textBefore(right, 86, milliseconds(c.roundTrip), value)
	full := barScale(max(c.response, c.roundTrip))
	bar(p, 66, size.X, float64(c.response)/float64(full), colour)
	bar(p, 97, size.X, float64(c.roundTrip)/float64(full), palette.Muted)

	p.text(padding, 119, "CORRECTIONS", heading)
	for i, tier := range [...]struct {
		name   string
		count  int
		colour palette.Color
	}{
		{"accepted", c.corrections.Accepted, palette.Accepted},
		{"smooth", c.corrections.Smooth, palette.Smooth},
		{"hard", c.corrections.Hard, palette.Hard},
	} {
		x := padding + float64(i)*80
		p.text(x, 138, strconv.Itoa(tier.count), value.in(tier.colour))
		p.text(x, 154, tier.name, label)
	}

	p.rule(169, size.X)
	ghost, words := label, "Show the host's positions"
	if c.ghosts {
		ghost, words = label.in(palette.Host), "The host's last positions"
	}
	p.sprite(&p.batch.Atlas.Figure(game.Dart).Outline, padding+9, 185, 19, ghost.colour)
	p.text(padding+28, 185, words, ghost)
	p.keysBefore(right, 185, input.ToggleGhosts)
}

func bar(p *pen, y, panelWidth, share float64, colour palette.Color) {
	const height = 5
	width := panelWidth - 2*padding
	p.rounded(pixel.Box(padding, y, width, height), 2, palette.Keycap)
	if share > 0 {
		p.rounded(pixel.Box(padding, y, max(share*width, height), height), 2, colour)
	}
}

// barScale returns what a full bar stands for. It doubles when it must and
// otherwise stays put, so that a bar's length means the same from click to click.
func barScale(longest time.Duration) time.Duration {
	full := 400 * time.Millisecond
	for full < longest {
		full *= 2
	}
	return full
}

func milliseconds(d time.Duration) string {
	return fmt.Sprintf("%d ms", d.Round(time.Millisecond).Milliseconds())
}

func frames(n int) string {
	if n == 1 {
		return "1 frame"
	}
	return fmt.Sprintf("%d frames", n)
}
