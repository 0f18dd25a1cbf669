package art

import "example.com/headstart/render/internal/palette"

// The Bulwark is a square block behind a shield that is wider than itself.
var bulwark = design{
	Build: Build{Radius: 0.46, Stride: 0.8, Muzzle: 0.55, Lunge: 0.2, Back: -0.5, Front: 0.62},
	edge:  shape{{0.47, 0}, {0.45, 0.3}, {0.3, 0.56}, {0.08, 0.56}, {0.08, 0.36}, {-0.34, 0.36}, {-0.44, 0.24}, {-0.44, 0}}.whole(),
	legs: []leg{
		{shape{{0, 0.2}, {-0.04, 0.38}, {-0.02, 0.45}}, 0.11},
		{shape{{-0.25, 0.2}, {-0.3, 0.38}, {-0.33, 0.45}}, 0.11},
	},
	hull: func(c *canvas, team palette.Color) {
		c.plate(shape{{0.25, 0}, {0.25, 0.27}, {-0.36, 0.27}, {-0.44, 0.19}, {-0.44, 0}}.whole(), gunmetal)
		shoulder := shape{{0.1, 0.13}, {0.1, 0.35}, {-0.3, 0.35}, {-0.37, 0.27}, {-0.37, 0.13}}
		c.plate(shoulder, team.Shade(0.68))
		c.plate(shoulder.mirrored(), team.Shade(0.9))
		c.ridge(shape{{0.08, 0}, {0.02, 0.09}, {-0.28, 0.09}, {-0.28, 0}}, team)
		c.lamp(-0.08, 0.055, team.Mix(palette.White, 0.5))
		c.ridge(shape{{0.47, 0}, {0.45, 0.3}, {0.3, 0.56}, {0.08, 0.56}, {0.21, 0.28}, {0.22, 0}}, team)
		c.line(shape{{0.44, 0}, {0.42, 0.29}, {0.28, 0.53}}.whole(), 0.05, team.Mix(palette.White, 0.75))
	},
	weapon: func(c *canvas, kick float64) {
		for _, ram := range (shape{{0.3, 0.12}, {0.5, 0.12}, {0.58, 0.18}, {0.5, 0.24}, {0.3, 0.24}}).moved(0.2*kick, 0).sides() {
			c.plate(ram, chrome)
		}
	},
}
