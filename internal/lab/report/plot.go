package report

import (
	"bytes"
	"cmp"
	"image/color"
	"math"
	"slices"
	"strconv"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// The layout, in points.
const (
	width, height vg.Length = 600, 350
	margin        vg.Length = 20
	headHeight    vg.Length = 56  // of the title and the method
	namesWidth    vg.Length = 140 // of the lines' names, which stand at their ends
	nameHeight    vg.Length = 32
)

var (
	paper = color.RGBA{0xfc, 0xfc, 0xfd, 0xff}
	ink   = color.RGBA{0x1c, 0x23, 0x30, 0xff}
	faint = color.RGBA{0x5b, 0x65, 0x75, 0xff}
	rule  = color.RGBA{0xdf, 0xe3, 0xe9, 0xff}

	// Each line has a shape as well as a colour, for those who cannot tell the colours apart.
	lineColors = []color.RGBA{{0x1a, 0x9e, 0x6e, 0xff}, {0x7c, 0x4d, 0xdb, 0xff}}
	lineShapes = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}}
)

// lineEnd is where a line's name and last value are written.
type lineEnd struct {
	name, figure string
	value        float64
	color        color.Color
}

// plot returns an SVG picture with a background of its own, so that it reads on any page.
func (r *result) plot() ([]byte, error) {
	p, grid := plot.New(), plotter.NewGrid()
	p.BackgroundColor, grid.Vertical.Color, grid.Horizontal.Color = nil, nil, rule
	grid.Horizontal.Width = 0.75
	p.Add(grid)
	var ends []lineEnd
	var highest float64
	for i, c := range slices.DeleteFunc(slices.Clone(r.columns), func(c column) bool { return c.line == "" }) {
		var points plotter.XYs
		for row, x := range r.xs {
			if y, ok := r.read(row, c); ok {
				points, highest = append(points, plotter.XY{X: x, Y: y}), max(highest, y)
			}
		}
		if len(points) == 0 {
			continue
		}
		line, dots, err := plotter.NewLinePoints(points)
		if err != nil {
			return nil, err
		}
		line.Color, line.Width = lineColors[i], 2.2
		dots.GlyphStyle = draw.GlyphStyle{Color: lineColors[i], Radius: 3.6, Shape: lineShapes[i]}
		p.Add(line, dots)
		last := points[len(points)-1].Y
		ends = append(ends, lineEnd{c.line, c.format(last) + " " + r.unit, last, lineColors[i]})
	}
	setAxis(&p.X, r.xLabel, slices.Max(r.xs))
	setAxis(&p.Y, r.quantity+" ("+r.unit+")", highest)

	svg := vgsvg.New(width, height)
	page := draw.New(svg)
	page.SetColor(paper)
	page.Fill(page.Path())
	page.FillText(lettering(16, xfont.WeightBold, ink), vg.Point{X: margin, Y: height - margin - 12}, r.title)
	page.FillText(lettering(11, xfont.WeightNormal, faint), vg.Point{X: margin, Y: height - margin - 30}, r.method)
	frame := draw.Crop(page, margin, -margin-namesWidth, margin/2, -margin-headHeight)
	p.Draw(frame)
	nameLines(p, p.DataCanvas(frame), ends)

	var out bytes.Buffer
	_, err := svg.WriteTo(&out)
	// Few readers have the font that the text was laid out in, but these have its widths.
	return bytes.ReplaceAll(out.Bytes(), []byte("Liberation Sans"), []byte("Liberation Sans,Arial,Helvetica,sans-serif")), err
}

// nameLines writes beside the end of each line, moving names up as far as keeps them apart.
func nameLines(p *plot.Plot, area draw.Canvas, ends []lineEnd) {
	slices.SortFunc(ends, func(a, b lineEnd) int { return cmp.Compare(a.value, b.value) })
	_, place := p.Transforms(&area)
	x, lowest := area.Max.X+12, area.Min.Y+8
	for _, end := range ends {
		y := max(place(end.value), lowest)
		area.FillText(lettering(12, xfont.WeightBold, end.color), vg.Point{X: x, Y: y}, end.name)
		area.FillText(lettering(12, xfont.WeightNormal, end.color), vg.Point{X: x, Y: y - 14}, end.figure)
		lowest = y + nameHeight
	}
}

// setAxis runs an axis from zero to the first round number that takes in most.
func setAxis(a *plot.Axis, label string, most float64) {
	const mostSteps = 6
	most = cmp.Or(most, 1)
	step := math.Pow(10, math.Floor(math.Log10(most/mostSteps)))
	factors := []float64{1, 2, 5, 10, 20}
	step *= factors[slices.IndexFunc(factors, func(f float64) bool { return f*step*mostSteps >= most })]
	var ticks plot.ConstantTicks
	for i := range int(math.Ceil(most/step-1e-9)) + 1 {
		value := float64(i) * step
		ticks = append(ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'g', 6, 64)})
	}
	a.Min, a.Max, a.Tick.Marker = 0, ticks[len(ticks)-1].Value, ticks
	a.Label.Text, a.Label.Padding, a.Padding = label, 8, 6
	a.Label.TextStyle.Font, a.Label.TextStyle.Color = sans(12, xfont.WeightNormal), ink
	a.Tick.Label.Font, a.Tick.Label.Color = sans(11, xfont.WeightNormal), faint
	a.Color, a.Tick.Color, a.Tick.Length = paper, paper, 2
}

func sans(size vg.Length, weight xfont.Weight) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size, Weight: weight}
}

func lettering(size vg.Length, weight xfont.Weight, c color.Color) text.Style {
	return text.Style{Font: sans(size, weight), Color: c, Handler: plot.DefaultTextHandler}
}
