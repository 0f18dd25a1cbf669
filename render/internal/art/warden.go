package art

import (
	"math"

	"example.com/headstart/render/internal/palette"
)

var wardenEdge = shape{{0.6, 0}, {0.33, 0.1}, {0.3, 0.2}}.around(7)

// The Warden is a black saw blade on spider's legs, with one red eye.
var warden = design{
	Build: Build{Radius: 0.46, Stride: 0.8, Muzzle: 0.2, Lunge: -0.06, Back: -0.66, Front: 0.66},
	edge:  wardenEdge,
	legs: []leg{
		{shape{{0.1, 0.1}, {0.3, 0.46}, {0.56, 0.46}}, 0.03},
		{shape{{-0.1, 0.1}, {-0.26, 0.48}, {-0.52, 0.5}}, 0.03},
	},
	hull: func(c *canvas, team palette.Color) {
		c.plate(wardenEdge, gunmetal)
		for i := range 7 {
			angle := float64(i) * 2 * math.Pi / 7
			c.fill(shape{{0.6, 0}, {0.33, -0.11}, {0.27, 0}}.turned(angle), team.Shade(0.9))
			c.line(shape{{0.2, 0.09}, {0.31, 0.15}}.turned(angle), 0.035, palette.Menace)
		}
		c.plate(polygon(7, 0.24), ink)
	},
	weapon: func(c *canvas, kick float64) {
		open := 0.12 + 0.07*math.Abs(kick)
		c.dot(0.02, 0, open+0.06, palette.Menace.Fade(0.4))
		c.dot(0.02, 0, open, palette.Menace.Mix(palette.White, 0.6*max(kick, 0)))
		c.fill(shape{{0.02 + open, 0}, {0.02, 0.04}, {0.02 - open, 0}}.whole(), palette.Hex(0xffe3d0))
	},
}
