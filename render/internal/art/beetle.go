package art

import "example.com/headstart/render/internal/palette"

var beetleEdge = shape{{0.34, 0}, {0.3, 0.13}, {0.16, 0.17}, {0.1, 0.3}, {-0.16, 0.33}, {-0.37, 0.2}, {-0.44, 0}}.whole()

// The beetle is a round shell with a seam down its back, and a pair of horns.
var beetle = design{
	Build: Build{Radius: 0.4, Stride: 0.7, Muzzle: 0.5, Lunge: 0.1, Back: -0.48, Front: 0.62},
	edge:  beetleEdge,
	legs: []leg{
		{shape{{0.1, 0.1}, {0.18, 0.36}, {0.3, 0.42}}, 0.045},
		{shape{{-0.15, 0.1}, {-0.22, 0.4}, {-0.34, 0.45}}, 0.045},
	},
	hull: func(c *canvas, team palette.Color) {
		c.plate(beetleEdge, team.Shade(0.35))
		c.ridge(shape{{0.12, 0}, {0.08, 0.27}, {-0.15, 0.3}, {-0.35, 0.18}, {-0.41, 0}}, team)
		c.line(shape{{0.12, 0}, {-0.41, 0}}, 0.03, ink)
		for _, y := range [...]float64{-0.15, 0.15} {
			c.dot(-0.13, y, 0.06, team.Shade(0.4))
		}
		c.lamp(0.23, 0.045, palette.White)
	},
	weapon: func(c *canvas, kick float64) {
		horn := shape{{0, -0.03}, {0.02, 0.07}, {0.18, 0.1}, {0.32, -0.04}, {0.17, 0.02}}
		for _, side := range horn.turned(-0.3*kick).moved(0.27, 0.11).sides() {
			c.plate(side, chrome)
		}
	},
}
