package screen

import (
	"image/color"
	"math"

	barcode "github.com/boombuler/barcode/qr"

	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// qr is the picture of a text's QR code. Each module is a whole number of pixels, so that its edges are sharp at any scale.
type qr struct{ text string }

func (q qr) Draw(p *ui.Pen, size pixel.Point) {
	const quietZone = 4 // modules of white on each side, which a scanner needs
	// A screen has no dirt to correct for, and the least correction gives the largest modules.
	code, err := barcode.Encode(q.text, barcode.L, barcode.Auto)
	if err != nil { // it is thousands of characters long, which no link is
		return
	}
	side, modules := math.Round(size.X*p.Scale), code.Bounds().Dx()
	pitch := max(math.Floor(side/float64(modules+2*quietZone)), 1)
	edge := math.Floor((side - pitch*float64(modules)) / 2)
	p.Batch.Fill(pixel.Box(0, 0, side, side), palette.White)
	for y := range modules {
		for x := range modules {
			if code.At(x, y) == color.Black {
				p.Batch.Fill(pixel.Box(edge+pitch*float64(x), edge+pitch*float64(y), pitch, pitch), palette.Void)
			}
		}
	}
	p.Batch.Flush(p.Target, paint.Crisp)
}
