package field

import (
	"math"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// core draws a Core: its fort, the reactor that turns in it, and its gun.
func (p *Painter) core(f figure) {
	team := p.teams.Of(f.Player)
	p.batch.Sprite(&f.art.Hulls[p.teams[f.Player]], f.at, p.tile, 0, palette.White)

	v := p.scene.View
	done, building := Production(v, &v.Status.Economy)
	building = building && f.Player == v.Player // only the player's own is known
	speed, pulse := 0.7, 0.5+0.5*math.Sin(2*p.clock)
	if building {
		speed, pulse = 5, 1.1+0.4*math.Sin(9*p.clock)
	}
	p.batch.Sprite(&p.atlas.Rotor, f.at, 0.6*p.tile, speed*p.clock, team.Mix(palette.White, 0.25*pulse))
	p.batch.Sprite(&p.atlas.Glow, f.at, 1.3*p.tile, 0, team.Light(0.2+0.25*pulse))
	if building {
		p.dial(f.at, 0.71*p.tile, 0.12*p.tile, done, team.Mix(palette.White, 0.8))
		for quarter := range 4 {
			// Energy runs in from each bastion.
			angle, t := (float64(quarter)+0.5)*math.Pi/2, math.Mod(1.6*p.clock, 1)
			p.batch.Sprite(&p.atlas.Flare, along(f.at, angle, (1.25-0.6*t)*p.tile), 0.45*p.tile, 0, palette.White.Light(math.Sin(math.Pi*t)))
		}
	}
	p.batch.Sprite(f.art.Weapon(f.kick()), f.at, p.tile, f.Facing, palette.White)
}

// Production returns how far along the next unit of a queue is, from 0 to 1.
func Production(v *online.View, e *game.Economy) (done float64, building bool) {
	if e.Queued == 0 || e.Ready == 0 {
		return 0, false
	}
	return progress(v, e.Ready, v.Rules.Kinds.Stats(e.Queue[0]).BuildTime), true
}

// progress returns how much has passed, from 0 to 1, of a wait that ends at a tick of the host's.
func progress(v *online.View, due game.Tick, takes time.Duration) float64 {
	return min(max(1-(float64(due)-v.RemoteTick)/float64(v.Rules.TickRate.Ticks(takes)), 0), 1)
}

// dial draws a ring that fills clockwise from the top.
func (p *Painter) dial(at pixel.Point, radius, width, share float64, colour palette.Color) {
	const top = -math.Pi / 2
	end := top + 2*math.Pi*share
	p.batch.Arc(at, radius, end, top+2*math.Pi, width, palette.Black.Fade(0.55))
	p.batch.Arc(at, radius, top, end, width, colour)
	p.batch.Sprite(&p.atlas.Glow, along(at, end, radius), 3*width, 0, colour.Light(0.9))
}

// rememberedCores draws the enemy Cores that are out of sight, dim and still.
func (p *Painter) rememberedCores() {
	if p.scene.Fog == nil {
		return
	}
	picture := p.figures[game.Core]
	for _, core := range p.scene.Fog.Cores() {
		if at := p.screen(core.Pos); p.shows(at, figureReach) && p.scene.View.Find(core.ID) == nil {
			dim := palette.White.Shade(0.5)
			p.batch.Sprite(&picture.Hulls[p.teams[core.Player]], at, p.tile, 0, dim)
			p.batch.Sprite(picture.Weapon(0), at, p.tile, core.Facing, dim)
		}
	}
}
