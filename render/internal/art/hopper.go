package art

import "example.com/headstart/render/internal/palette"

// The Hopper is a mantis: two scythes in front, and folded jumping legs behind.
var hopper = design{
	Build: Build{Radius: 0.38, Stride: 1.1, Muzzle: 0.55, Lunge: 0.22, Back: -0.6, Front: 0.66},
	edge:  shape{{0.3, 0}, {0.24, 0.12}, {0.56, 0.2}, {0.3, 0.36}, {0.02, 0.2}, {-0.36, 0.44}, {-0.22, 0.14}, {-0.5, 0}}.whole(),
	legs:  []leg{{shape{{-0.1, 0.2}, {-0.38, 0.42}, {-0.55, 0.26}}, 0.045}},
	hull: func(c *canvas, team palette.Color) {
		thigh := shape{{0.03, 0.08}, {-0.06, 0.29}, {-0.4, 0.45}, {-0.22, 0.17}}
		c.plate(thigh, team.Shade(0.75))
		c.plate(thigh.mirrored(), team)
		c.ridge(shape{{0, 0}, {-0.1, 0.13}, {-0.28, 0.12}, {-0.5, 0}}, team)
		c.ridge(shape{{0.32, 0}, {0.22, 0.15}, {0.04, 0.17}, {-0.08, 0}}, team.Mix(palette.White, 0.15))
		c.lamp(0.15, 0.05, palette.White)
	},
	weapon: func(c *canvas, kick float64) {
		scythe := shape{{0, 0}, {0.12, 0.19}, {0.34, 0.17}, {0.54, 0.02}, {0.3, 0.08}, {0.15, 0.08}}
		for _, blade := range scythe.turned(-0.45*kick).moved(0.1+0.06*kick, 0.16).sides() {
			c.plate(blade, chrome)
		}
	},
}
