package field

import (
	"math"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/palette"
)

// wells draws each well in its owner's colour, with the circle to stand in and
// how near it is to being taken. Wells are objectives, so the fog dims them only a little.
func (p *Painter) wells() {
	const dashes = 18
	v, radius := p.scene.View, game.WellRadius.Tiles()
	for i, site := range v.Rules.Wells {
		at, well := p.screen(camera.Tiles(site)), v.Status.Wells[i]
		if !p.shows(at, radius+1) {
			continue
		}
		light := p.lighting.at(camera.Tiles(site))
		colour := p.teams.Of(well.Owner).Shade(0.5 + 0.5*light)
		pulse, spin := 0.5+0.5*math.Sin(2.2*p.clock+float64(i)), 0.2*p.clock
		if well.Owner != game.Neutral {
			spin *= 5
			// What it earns spreads from it once a second.
			t := math.Mod(p.clock, 1)
			p.batch.Arc(at, (1.1+(radius-1.1)*easeOut(t))*p.tile, 0, 2*math.Pi, 1.5*p.hair, colour.Light(0.35*(1-t)))
		}
		p.batch.Sprite(&p.atlas.Well, at, p.tile, 0, palette.White.Shade(light))
		p.batch.Sprite(&p.atlas.Rotor, at, 0.58*p.tile, -spin, colour.Shade(0.55))
		p.batch.Sprite(&p.atlas.Crystal, at, (0.38+0.03*pulse)*p.tile, 0, colour.Mix(palette.White, 0.25*light))
		p.batch.Sprite(&p.atlas.Glow, at, 1.5*p.tile, 0, colour.Light(0.2+0.15*pulse))

		p.batch.Arc(at, (radius-0.15)*p.tile, 0, 2*math.Pi, 0.2*p.tile, colour.Light(0.09))
		if well.Taker != game.Neutral {
			p.dial(at, radius*p.tile, max(0.12*p.tile, 2*p.hair), progress(v, well.Due, well.Takes()), p.teams.Of(well.Taker))
			continue
		}
		for dash := range dashes {
			from := 2*math.Pi*float64(dash)/dashes + 0.08*p.clock
			p.batch.Arc(at, radius*p.tile, from, from+1.3*math.Pi/dashes, 1.6*p.hair, colour.Fade(0.65))
		}
	}
}
