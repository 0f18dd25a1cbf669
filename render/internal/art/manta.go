package art

import "example.com/headstart/render/internal/palette"

var mantaEdge = shape{{0.24, 0}, {0.2, 0.16}, {0.34, 0.48}, {0.02, 0.42}, {-0.2, 0.16}, {-0.24, 0.05}, {-0.52, 0}}.whole()

// The manta is a wide wing, swept forward, with a thin tail and two short guns.
var manta = design{
	Build: Build{Radius: 0.4, Stride: 1, Muzzle: 0.4, Lunge: -0.05, Exhaust: 0.5, Back: -0.55, Front: 0.5},
	edge:  mantaEdge,
	legs:  []leg{{shape{{-0.05, 0.1}, {-0.2, 0.27}, {-0.32, 0.3}}, 0.04}},
	hull: func(c *canvas, team palette.Color) {
		wing := shape{{0.17, 0.15}, {0.3, 0.45}, {0.03, 0.39}, {-0.17, 0.15}}
		c.plate(mantaEdge, team.Shade(0.35))
		c.fill(wing, team.Shade(0.8))
		c.fill(wing.mirrored(), team)
		c.ridge(shape{{0.24, 0}, {0.14, 0.11}, {-0.18, 0.09}, {-0.46, 0}}, team.Mix(palette.White, 0.2))
		c.lamp(0.04, 0.05, palette.White)
	},
	weapon: func(c *canvas, kick float64) {
		for _, gun := range (shape{{0.1, 0.2}, {0.42, 0.2}}).moved(-0.1*max(kick, 0), 0).sides() {
			c.rod(gun, 0.04, chrome)
		}
	},
}
