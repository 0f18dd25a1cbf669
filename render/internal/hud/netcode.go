package hud

import (
	"fmt"
	"strconv"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// netcodeCard says whether prediction is on and what it buys: the response and
// the round trip are two bars on one scale.
type netcodeCard struct {
	reading
	ghosts bool
}

func (netcodeCard) Size(*ui.Pen) pixel.Point { return pixel.Pt(248, 202) }

func (c netcodeCard) Draw(p *ui.Pen, size pixel.Point) {
	colour, right := palette.Own(c.predicting), size.X-ui.Padding
	p.Backdrop(size, palette.Border)

	// On is a solid banner and off a hollow one, so that colour is not the only sign.
	banner := pixel.Box(5, 5, size.X-10, 34)
	if c.predicting {
		p.Rounded(banner, 4, colour)
		p.Text(ui.Padding+2, 22, "PREDICTION ON", ui.Title.In(palette.Panel))
	} else {
		p.Plate(banner, 4, palette.Panel.Mix(colour, 0.1), colour)
		p.Text(ui.Padding+2, 22, "PREDICTION OFF", ui.Title.In(colour))
	}
	p.KeysBefore(right, 22, input.TogglePrediction)

	p.Text(ui.Padding, 55, "Response", ui.Label)
	if c.frames == 0 {
		p.TextBefore(right, 55, "give an order", ui.Label)
	} else {
		x := p.TextBefore(right, 55, milliseconds(c.response), ui.Value.In(colour))
		p.TextBefore(x-8, 55, frames(c.frames), ui.Label.In(palette.Text))
	}
	p.Text(ui.Padding, 86, "Round trip", ui.Label)
	p.TextBefore(right, 86, milliseconds(c.roundTrip), ui.Value)
	full := barScale(max(c.response, c.roundTrip))
	bar(p, 66, size.X, float64(c.response)/float64(full), colour)
	bar(p, 97, size.X, float64(c.roundTrip)/float64(full), palette.Muted)

	p.Text(ui.Padding, 119, "CORRECTIONS", ui.Heading)
	for i, tier := range [...]struct {
		name   string
		count  int
		colour palette.Color
	}{
		{"accepted", c.corrections.Accepted, palette.Accepted},
		{"smooth", c.corrections.Smooth, palette.Smooth},
		{"hard", c.corrections.Hard, palette.Hard},
	} {
		x := ui.Padding + float64(i)*80
		p.Text(x, 138, strconv.Itoa(tier.count), ui.Value.In(tier.colour))
		p.Text(x, 154, tier.name, ui.Label)
	}

	p.Rule(169, size.X)
	ghost, words := ui.Label, "Show the host's positions"
	if c.ghosts {
		ghost, words = ui.Label.In(palette.Host), "The host's last positions"
	}
	p.Sprite(&p.Batch.Atlas.Figure(game.Dart).Outline, ui.Padding+9, 185, 19, ghost.Colour)
	p.Text(ui.Padding+28, 185, words, ghost)
	p.KeysBefore(right, 185, input.ToggleGhosts)
}

func bar(p *ui.Pen, y, panelWidth, share float64, colour palette.Color) {
	const height = 5
	width := panelWidth - 2*ui.Padding
	p.Rounded(pixel.Box(ui.Padding, y, width, height), 2, palette.Keycap)
	if share > 0 {
		p.Rounded(pixel.Box(ui.Padding, y, max(share*width, height), height), 2, colour)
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
