package art

import (
	"math"

	"example.com/headstart/render/internal/palette"
)

var prismEdge = shape{{0.42, 0}, {0, 0.42}, {-0.42, 0}}.whole()

// The prism is a diamond of four facets, with a crystal that swells as it fires.
var prism = design{
	Build: Build{Radius: 0.4, Stride: 0.8, Muzzle: 0.15, Lunge: -0.04, Back: -0.5, Front: 0.5},
	edge:  prismEdge,
	legs: []leg{
		{shape{{0.08, 0.08}, {0.26, 0.3}, {0.36, 0.38}}, 0.05},
		{shape{{-0.08, 0.08}, {-0.26, 0.3}, {-0.36, 0.38}}, 0.05},
	},
	hull: func(c *canvas, team palette.Color) {
		c.plate(prismEdge, team.Shade(0.35))
		for i, light := range [...]float64{0.8, 0.6, 0.9, 1} {
			c.fill(shape{{0.02, 0.02}, {0.37, 0.02}, {0.02, 0.37}}.turned(float64(i)*math.Pi/2), team.Shade(light))
		}
	},
	weapon: func(c *canvas, kick float64) {
		size := 0.1 + 0.05*math.Abs(kick)
		c.plate(shape{{2 * size, 0}, {0, size}, {-size, 0}}.whole(), chrome.Mix(palette.White, max(kick, 0)))
	},
}
