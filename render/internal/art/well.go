package art

import (
	"math"

	"example.com/headstart/render/internal/palette"
)

// well is the housing of a well, set flush in the ground so that units can walk on it.
func well() *canvas {
	c := newCanvas(1.5, soft)
	for i := range 6 {
		angle := float64(i) * math.Pi / 3
		c.plate(shape{{0.9, 0}, {0.9, 0.16}, {1.42, 0.1}, {1.42, 0}}.whole().turned(angle), gunmetal)
		c.line(shape{{1.1, 0}, {1.32, 0}}.turned(angle), 0.05, steel)
	}
	c.plate(polygon(6, 1.12), gunmetal.Mix(steel, 0.25))
	c.outline(polygon(6, 1.08), 0.03, steel)
	c.plate(polygon(6, 0.88), gunmetal.Shade(0.7))
	c.dot(0, 0, 0.66, steel)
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
