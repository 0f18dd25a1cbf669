package art

import "example.com/headstart/render/internal/palette"

// The Lancer is a crossbow on stilts: a long rail through a narrow, swept-back bow.
var lancer = design{
	Build: Build{Radius: 0.38, Stride: 0.9, Muzzle: 0.78, Lunge: -0.09, Back: -0.52, Front: 0.8},
	edge:  shape{{0.76, 0}, {0.76, 0.06}, {0.2, 0.09}, {0.1, 0.3}, {-0.14, 0.44}, {-0.06, 0.16}, {-0.36, 0.15}, {-0.5, 0}}.whole(),
	legs: []leg{
		{shape{{0, 0.05}, {0.2, 0.2}, {0.34, 0.3}}, 0.03},
		{shape{{-0.2, 0.05}, {-0.28, 0.27}, {-0.44, 0.33}}, 0.03},
	},
	hull: func(c *canvas, team palette.Color) {
		c.ridge(shape{{0.25, 0}, {0.12, 0.29}, {-0.14, 0.44}, {-0.02, 0.22}, {0.02, 0}}, team)
		c.ridge(shape{{0.14, 0}, {-0.1, 0.13}, {-0.35, 0.15}, {-0.5, 0}}, team)
		for _, limb := range (shape{{0.2, 0.08}, {0.11, 0.28}, {-0.1, 0.41}}).sides() {
			c.line(limb, 0.025, team.Mix(palette.White, 0.7))
		}
		c.lamp(-0.29, 0.06, team.Mix(palette.White, 0.5))
	},
	weapon: func(c *canvas, kick float64) {
		back, open := -0.2*max(kick, 0), 0.07*max(-kick, 0)
		for _, rail := range (shape{{0.78, 0.025}, {0.6, 0.07}, {-0.1, 0.075}, {-0.14, 0.025}}).moved(back, open).sides() {
			c.plate(rail, chrome)
		}
		c.plate(shape{{0.1, 0}, {0.07, 0.08}, {-0.08, 0.08}, {-0.12, 0}}.whole().moved(back, 0), steel)
	},
}
