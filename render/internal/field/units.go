package field

import (
	"math"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/art"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// figureReach is how far a unit's glow, bars and exhaust reach from its centre, in tiles.
const figureReach = 2

// figure is a unit that is on screen.
type figure struct {
	*client.Unit
	art      *art.Figure
	at       pixel.Point
	selected bool
}

// findFigures culls the units. They are then drawn a layer at a time, so that
// no shadow or ring falls on a neighbour.
func (p *Painter) findFigures() {
	p.visible = p.visible[:0]
	for i := range p.scene.View.Units {
		u := &p.scene.View.Units[i]
		if at := p.screen(u.Pos); p.shows(at, figureReach) {
			p.visible = append(p.visible, figure{u, p.atlas.Figure(u.Kind), at, p.scene.Selection.Has(u.ID)})
		}
	}
	p.detail = p.detail.suit(len(p.visible))
}

// pace returns a unit's speed as a share of its kind's.
func (f figure) pace() float64 {
	if f.Speed == 0 || f.Kind == game.Core {
		return 0
	}
	return min(f.Speed/f.Kind.Stats().Speed.Tiles(), 1)
}

// kick returns the state of a unit's attack: it draws back to -0.5 before a
// shot, is 1 at the shot, and settles to 0.
func (f figure) kick() float64 {
	const settle, drawBack = 0.28, 0.2 // seconds
	if !f.Firing {
		return 0
	}
	period := f.Kind.Stats().Reload.Seconds()
	if since := f.Reload * period; since < settle {
		return (1 - since/settle) * (1 - since/settle)
	}
	return -0.5 * max(1-(1-f.Reload)*period/drawBack, 0)
}

// heading returns the way that a unit's hull is turned. A Core's never is.
func heading(kind game.Kind, facing float64) float64 {
	if kind == game.Core {
		return 0
	}
	return facing
}

func (p *Painter) shadows() {
	fall := pixel.Pt(0.06, 0.1).Scale(p.tile)
	for _, f := range p.visible {
		if p.detail == full || f.Kind == game.Core {
			p.batch.Sprite(&f.art.Shadow, f.at.Add(fall), p.tile, heading(f.Kind, f.Facing), gunColour(f.Kind, f.Player))
		}
	}
}

func (p *Painter) bodies() {
	for _, f := range p.visible {
		if f.Kind == game.Core {
			p.core(f)
		} else if p.detail < sparse {
			p.legs(f)
		}
	}
	for _, f := range p.visible {
		if f.Kind != game.Core {
			p.body(f)
		}
	}
}

func (p *Painter) legs(f figure) {
	if pace := f.pace(); pace > 0.1 && f.art.Exhaust > 0 && p.detail == full {
		flame := palette.Team(f.Player).Mix(palette.White, 0.2).Light(pace)
		tail := along(f.at, f.Facing, 0.8*f.art.Back*p.tile)
		p.batch.Sprite(&p.atlas.Exhaust, tail, p.tile*f.art.Exhaust*(0.5+0.5*pace), f.Facing, flame)
	}
	p.batch.Sprite(f.art.Legs(f.Walked, f.Speed), f.at, p.tile, f.Facing, palette.White)
}

func (p *Painter) body(f figure) {
	const sway = 0.06 // radians each way, at full speed
	kick := f.kick()
	at := along(f.at, f.Facing, kick*f.art.Lunge*p.tile)
	facing := f.Facing + sway*f.pace()*math.Sin(2*math.Pi*f.Walked/f.art.Stride)
	if p.detail == sparse {
		p.batch.Sprite(&f.art.Wholes[f.Player], at, p.tile, facing, palette.White)
		return
	}
	spin := facing
	if f.Kind == game.Warden {
		spin = 1.5*p.clock + float64(f.ID)
	}
	p.batch.Sprite(&f.art.Hulls[f.Player], at, p.tile, spin, palette.White)
	p.batch.Sprite(f.art.Weapon(kick), at, p.tile, facing, palette.White)
}
