package hud

import (
	"fmt"
	"math"

	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const plotsWidth, plotsHeight = 900, 440

// plotsCard is the net graph when it is enlarged: each row is a plot of its own, with both its axes.
type plotsCard struct{ graph graphCard }

func (plotsCard) cell(row int) pixel.Rect {
	const width, height = (plotsWidth - graphWidth - inset) / 3.0, (plotsHeight - inset) / 3.0
	return pixel.Box(graphWidth+width*float64(row%3), inset/2+height*float64(row/3), width, height)
}

func (c plotsCard) buttons() (buttons []placed) {
	for row := range traces {
		buttons = append(buttons, placed{Button: Button{Role: plot, Index: row}, rect: c.cell(row)})
	}
	return buttons
}

func (c plotsCard) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	p.Text(inset+1, 20, say.Text("graph.title"), ui.Title)
	about := explanation{"graph.ten_seconds", "graph.point"}
	if p.hover.Role == plot {
		about = traces[p.hover.Index].explanation
	}
	p.Text(inset+1, 52, say.Text(about.title), smallValue)
	p.paragraph(inset+1, 70, graphWidth-2*inset, 16, say.Text(about.words), palette.Muted)
	c.graph.drawDelay(p, pixel.Box(inset+1, size.Y-delayHeight-inset, graphWidth-2*inset-1, delayHeight))

	for row := range traces {
		t, cell := &traces[row], c.cell(row)
		area := pixel.Rect{Min: cell.Min.Add(pixel.Pt(38, 26)), Max: cell.Max.Sub(pixel.Pt(8, 22))}
		least, most := c.graph.span(row)
		p.Rounded(area, 0, hollow)
		for _, value := range gridOf(least, most) {
			y := area.Max.Y - area.Size().Y*(value-least)/(most-least)
			p.line(pixel.Box(area.Min.X-3, y, area.Size().X+3, 0), palette.Border)
			p.TextBefore(area.Min.X-5, y, fmt.Sprintf("%.4g", value*t.unit.per), tiny)
		}
		for i, words := range [...]string{say.Text("graph.seconds", -graphSpan.Seconds()), say.Text("graph.seconds", -graphSpan.Seconds()/2), say.Text("graph.now")} {
			x := area.Min.X + area.Size().X*float64(i)/2
			p.line(pixel.Box(x, area.Min.Y, 0, area.Size().Y+3), palette.Border)
			p.Text(x-p.Width(words, tiny)*float64(i)/2, area.Max.Y+11, words, tiny)
		}
		x := p.Text(cell.Min.X+12, cell.Min.Y+12, say.Text(t.title), smallValue.In(t.colour))
		end := p.TextBefore(area.Max.X, cell.Min.Y+12, c.graph.plot(p, row, area), smallValue)
		if words := say.Text(t.unit.name); x+p.Width(words, tiny)+8 < end {
			p.Text(x+4, cell.Min.Y+12, words, tiny)
		}
	}
}

// roundUp returns the least of 1, 2, 4, 6 or 8 times a power of ten that is at least x, which must be above zero.
func roundUp(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	if leading := x / power; leading > 1+1e-9 {
		return 2 * math.Ceil(leading/2-1e-9) * power
	}
	return power
}

// gridOf returns the values to label on an axis.
func gridOf(least, most float64) []float64 {
	if least < 0 {
		return []float64{least, 0, most}
	}
	return []float64{0, most / 2, most}
}
