package art

import (
	"image"
	"image/color"

	"example.com/headstart/render/internal/palette"
)

// GroundTiles is how many tiles the ground's picture covers each way.
const GroundTiles = 16

const groundSide = GroundTiles * 36

// ground is worn metal, in grey and twice as bright as it is shown, so that
// tinting can go either way without banding.
func ground() *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, groundSide, groundSide))
	for y := range groundSide {
		for x := range groundSide {
			u, v := float64(x)/groundSide, float64(y)/groundSide
			mottle := 0.5*tiling(u, v, 8) + 0.27*tiling(u, v, 23) + 0.15*tiling(u, v, 61) + 0.08*tiling(u, v, 150)
			worn := ramp(0.53, 0.57, mottle)
			grain := Hash(x, y, 0) - 0.5
			grey := uint8(255 * (0.39 + 0.2*mottle - 0.06*worn + (0.05+0.06*worn)*grain))
			picture.SetRGBA(x, y, color.RGBA{grey, grey, grey, 0xff})
		}
	}
	return picture
}

// Hash returns a number from 0 up to 1 that looks random and depends only on its arguments.
func Hash(x, y, seed int) float64 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ uint32(seed+1)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float64(h^h>>15) / (1 << 32)
}

// tiling is smooth noise with the given number of cells across, which repeats
// when u or v passes 1.
func tiling(u, v float64, cells int) float64 {
	u, v = u*float64(cells), v*float64(cells)
	x, y := int(u), int(v)
	right, below := (x+1)%cells, (y+1)%cells
	s, t := ramp(0, 1, u-float64(x)), ramp(0, 1, v-float64(y))
	upper := Hash(x, y, cells)*(1-s) + Hash(right, y, cells)*s
	lower := Hash(x, below, cells)*(1-s) + Hash(right, below, cells)*s
	return upper*(1-t) + lower*t
}

// Decals are flat and faint: nothing on open ground may look as if it blocks the way.
var (
	groove = palette.Black.Fade(0.45)
	sheen  = palette.Rim.Fade(0.17)
)

// engrave cuts a line into the ground, with a lit lip on one side.
func (c *canvas) engrave(s shape, width float64) {
	c.Push()
	c.Translate(width/2+0.012, width/2+0.012)
	c.line(s, 0.025, sheen)
	c.Pop()
	c.line(s, width, groove)
}

func vent() *canvas {
	c := newCanvas(1, soft)
	c.engrave(shape{{-0.8, -0.42}, {0.8, -0.42}, {0.8, 0.42}, {-0.8, 0.42}, {-0.8, -0.42}}, 0.03)
	for slot := range 7 {
		x := float64(slot-3) * 0.2
		c.engrave(shape{{x, -0.24}, {x, 0.24}}, 0.08)
	}
	return c
}

func hatch() *canvas {
	c := newCanvas(1, soft)
	rim := polygon(8, 0.9)
	c.fill(rim, palette.Black.Fade(0.1))
	c.engrave(append(rim, rim[0]), 0.035)
	c.engrave(shape{{-0.83, 0.14}, {-0.14, 0.14}, {0.14, -0.14}, {0.83, -0.14}}, 0.03)
	return c
}

func crack(seed int) *canvas {
	const joints = 9
	c := newCanvas(1, soft)
	var path shape
	for i := range joints {
		x := -0.9 + 1.8*float64(i)/(joints-1)
		path = append(path, [2]float64{x, x*(float64(seed)-1.5) + 0.3*(Hash(i, seed, 1)-0.5)})
	}
	c.engrave(path, 0.025)
	fork := path[joints/2]
	c.engrave(shape{fork, {fork[0] + 0.08, fork[1] + 0.25}, {fork[0] - 0.05, fork[1] + 0.4}, {fork[0] + 0.1, fork[1] + 0.62}}, 0.02)
	return c
}

// stripes is a strip of faded hazard paint.
func stripes() *canvas {
	c := newCanvas(1, soft)
	for stripe := range 5 {
		x := float64(stripe)*0.36 - 0.95
		c.fill(shape{{x, 0.16}, {x + 0.18, 0.16}, {x + 0.44, -0.16}, {x + 0.26, -0.16}}, sheen)
	}
	return c
}
