package art

import (
	"math"

	"example.com/headstart/render/internal/palette"
)

// The Mortar is a drum on six short legs, with a wide bore that points at the sky.
var mortar = design{
	Build: Build{Radius: 0.42, Stride: 0.6, Muzzle: 0.2, Lunge: -0.08, Back: -0.52, Front: 0.52},
	edge:  polygon(12, 0.41),
	legs: []leg{
		{shape{{0.1, 0.1}, {0.28, 0.33}, {0.38, 0.38}}, 0.06},
		{shape{{0, 0.1}, {0, 0.43}, {0, 0.52}}, 0.06},
		{shape{{-0.1, 0.1}, {-0.28, 0.33}, {-0.38, 0.38}}, 0.06},
	},
	hull: func(c *canvas, team palette.Color) {
		c.plate(polygon(12, 0.41), team.Shade(0.35))
		for i := range 6 {
			angle := float64(i) * math.Pi / 3
			segment := shape{{0.23, 0}, {0.21, 0.1}, {0.345, 0.17}, {0.385, 0}}.whole().turned(angle)
			c.fill(segment, team.Shade(0.92-0.1*math.Sin(angle)).Mix(palette.White, max(-0.3*math.Sin(angle), 0)))
		}
		c.dot(0, 0, 0.22, ink)
	},
	weapon: func(c *canvas, kick float64) {
		mouth, bore := 0.17-0.17*kick, 0.16-0.025*kick
		c.rod(shape{{-0.1, 0}, {mouth, 0}}, 0.25, steel.Shade(0.8))
		c.dot(mouth, 0, bore+0.03, ink)
		c.dot(mouth, 0, bore, chrome)
		c.dot(mouth+0.01, 0, bore-0.05, ink.Mix(palette.Fire, max(kick, 0)))
	},
}
