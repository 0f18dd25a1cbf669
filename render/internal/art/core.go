package art

import (
	"math"

	"example.com/headstart/render/internal/palette"
)

var coreEdge = shape{{1.02, -0.42}, {1.02, 0.42}, {1.2, 0.74}, {1.14, 1.14}, {0.74, 1.2}}.around(4)

// The Core is a fort with a bastion at each corner, round a reactor pit. Only its gun turns.
var core = design{
	Build: Build{Radius: 1.2, Muzzle: 0.78, Back: -1.3, Front: 1.3},
	edge:  coreEdge,
	hull: func(c *canvas, team palette.Color) {
		c.outline(coreEdge, 0.1, ink)
		c.fill(coreEdge, gunmetal)
		for i, light := range [...]float64{0.62, 0.8, 1, 0.8} {
			angle := float64(i) * math.Pi / 2
			c.plate(shape{{0.72, -0.3}, {0.97, -0.38}, {0.97, 0.38}, {0.72, 0.3}}.turned(angle), steel.Shade(0.62))
			for _, y := range [...]float64{-0.2, 0, 0.2} {
				c.rod(shape{{0.8, y}, {0.9, y}}.turned(angle), 0.06, team.Mix(palette.White, 0.4))
			}
			bastion := shape{{0.62, 0}, {0.72, 0.22}, {1.36, 0.3}, {1.57, 0}}
			c.Push()
			c.Rotate(angle + math.Pi/4)
			c.ridge(bastion, team.Shade(0.25+0.75*light))
			c.plate(shape{{0.86, 0}, {0.9, 0.09}, {1.3, 0.12}, {1.38, 0}}.whole(), gunmetal)
			c.lamp(1.21, 0.07, team)
			c.Pop()
		}
		c.plate(polygon(8, 0.78), steel.Shade(0.9))
		c.outline(polygon(8, 0.75), 0.03, chrome)
		c.dot(0, 0, 0.66, ink)
		c.dot(0, 0, 0.6, team.Shade(0.3))
	},
	weapon: func(c *canvas, kick float64) {
		for _, barrel := range (shape{{0.1, 0.09}, {0.74 - 0.2*max(kick, 0), 0.09}}).sides() {
			c.rod(barrel, 0.08, chrome)
		}
		c.ridge(shape{{0.33, 0}, {0.3, 0.17}, {0.05, 0.29}, {-0.22, 0.24}, {-0.32, 0}}, steel)
		c.lamp(0, 0.12, palette.White)
	},
}

// rotor is the vanes that spin in a Core's pit and in a well.
func rotor() *canvas {
	c := newCanvas(1, soft)
	for i := range 6 {
		c.fill(shape{{0.55, -0.12}, {0.98, -0.14}, {0.9, 0.4}, {0.52, 0.22}}.turned(float64(i)*math.Pi/3), palette.White)
	}
	return c
}
