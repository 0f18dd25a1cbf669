package art

import "example.com/headstart/render/internal/palette"

var dartEdge = shape{{0.46, 0}, {0.12, 0.13}, {-0.09, 0.25}, {-0.36, 0.28}, {-0.21, 0.12}, {-0.31, 0.08}, {-0.31, 0}}.whole()

// The Dart is an arrowhead on four quick legs.
var dart = design{
	Build: Build{Radius: 0.35, Stride: 1, Muzzle: 0.42, Lunge: -0.06, Exhaust: 0.7, Back: -0.4, Front: 0.5},
	edge:  dartEdge,
	legs: []leg{
		{shape{{0.07, 0.07}, {0.12, 0.26}, {0.26, 0.32}}, 0.04},
		{shape{{-0.09, 0.09}, {-0.09, 0.33}, {-0.2, 0.4}}, 0.04},
	},
	hull: func(c *canvas, team palette.Color) {
		wing := shape{{0.1, 0.09}, {-0.09, 0.22}, {-0.31, 0.26}, {-0.17, 0.11}}
		back := shape{{0.42, 0}, {0.1, 0.11}, {-0.2, 0.09}, {-0.24, 0}}
		c.plate(dartEdge, team.Shade(0.3))
		c.fill(wing, team.Shade(0.78))
		c.fill(wing.mirrored(), team)
		for _, leadingEdge := range wing[:3].sides() {
			c.line(leadingEdge, 0.024, team.Mix(palette.White, 0.6))
		}
		c.fill(back, team)
		c.fill(back.mirrored(), team.Mix(palette.White, 0.5))
		c.fill(shape{{-0.24, 0}, {-0.23, 0.05}, {-0.31, 0.05}, {-0.31, 0}}.whole(), team.Mix(palette.White, 0.75))
	},
	weapon: func(c *canvas, kick float64) {
		c.plate(shape{{0.22, 0}, {0.05, 0.045}, {-0.08, 0.035}, {-0.11, 0}}.whole().moved(-0.1*max(kick, 0), 0), palette.White)
	},
}
