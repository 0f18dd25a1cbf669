package art

import (
	"math"

	"example.com/headstart/render/internal/palette"
)

// well is the housing of a well, set flush in the ground so that units can walk on it.
func well() *canvas {
	c := newCanvas(1.5, soft)
	// It is dark and plain, or the units that fight on it would be lost in it.
	c.fill(polygon(6, 1.42), ink.Fade(0.35))
	c.outline(polygon(6, 1.42), 0.03, palette.Rim.Fade(0.3))
	for _, corner := range polygon(6, 1) {
		c.engrave(shape{{0.7 * corner[0], 0.7 * corner[1]}, {1.36 * corner[0], 1.36 * corner[1]}}, 0.05)
	}
	c.plate(polygon(6, 0.88), gunmetal)
	c.dot(0, 0, 0.66, steel.Shade(0.7))
	c.dot(0, 0, 0.62, ink)
	return c
}

// crystal is what a well holds, in greys to be tinted.
func crystal() *canvas {
	c := newCanvas(1, soft)
	c.outline(polygon(6, 0.9), 0.16, ink)
	for i, light := range [...]float64{0.7, 0.5, 0.62, 0.85, 1, 0.9} {
		c.fill(append(polygon(6, 0.9)[:2], [2]float64{}).turned(float64(i)*math.Pi/3), palette.White.Shade(light))
	}
	c.fill(polygon(6, 0.42), palette.White)
	return c
}
