package field

import (
	"cmp"
	"math"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/art"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// figureReach is how far a unit's glow, bars, exhaust and leap reach from its centre, in tiles.
const figureReach = 2.5

// figure is a unit that is on screen.
type figure struct {
	*online.Unit
	stats    *game.Stats
	art      *art.Figure
	at       pixel.Point // on the ground
	selected bool
	wound    float64    // how far through a wind-up it is
	stamp    *art.Level // all of it, if it is one of a crowd and small enough
}

// findFigures culls the units. They are then drawn a layer at a time, so that
// no shadow or ring falls on a neighbour.
func (p *Painter) findFigures() {
	p.visible = p.visible[:0]
	for i := range p.scene.View.Units {
		u := &p.scene.View.Units[i]
		if at := p.screen(u.Pos); p.shows(at, figureReach) {
			p.visible = append(p.visible, figure{Unit: u, stats: p.kinds.Stats(u.Kind), art: p.figures[u.Kind], at: at, selected: p.scene.Selection.Has(u.ID)})
		}
	}
	for _, c := range p.scene.View.Casts {
		i, found := slices.BinarySearchFunc(p.visible, c.Unit, func(f figure, id game.UnitID) int { return cmp.Compare(f.ID, id) })
		if found && !c.Flying {
			p.visible[i].wound = c.Progress
		}
	}
	p.detail = p.detail.suit(len(p.visible))
	for i := range p.visible {
		if f := &p.visible[i]; p.detail == sparse && f.Kind != game.Core && f.Height == 0 && f.Doing != game.Stunned {
			f.stamp = f.art.Stamps[p.teams[f.Player]].For(p.tile)
		}
	}
}

// pace returns a unit's speed as a share of its kind's.
func (f figure) pace() float64 {
	if f.Speed == 0 || f.Kind == game.Core {
		return 0
	}
	return min(f.Speed/f.stats.Speed.Tiles(), 1)
}

// kick returns the state of a unit's attack: it draws back to -0.5 before a
// shot, is 1 at the shot, and settles to 0.
func (f figure) kick() float64 {
	const settle, drawBack = 0.28, 0.2 // seconds
	if f.wound > 0 {
		return -0.5 * easeOut(f.wound)
	}
	if !f.Firing {
		return 0
	}
	period := f.stats.Reload.Seconds()
	if since := f.Reload * period; since < settle {
		return (1 - since/settle) * (1 - since/settle)
	}
	return -0.5 * max(1-(1-f.Reload)*period/drawBack, 0)
}

// height returns how far up a unit is, where 1 is the top of a leap. A unit rears before it slams.
func (f figure) height() float64 {
	if f.stats.Ability.Effect == game.Slam {
		const rears, dropsFrom = 0.35, 0.9
		return rears * easeOut(f.wound) * min((1-f.wound)/(1-dropsFrom), 1)
	}
	return f.Height
}

// aloft returns where a unit's body is drawn, and its pixels to a tile: what is higher is nearer.
func (p *Painter) aloft(f figure) (at pixel.Point, size float64) {
	height := f.height()
	return p.above(f.at, leapRise*height), p.tile * (1 + 0.45*height)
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
		if (p.detail == full || f.Kind == game.Core) && f.Height == 0 {
			p.batch.Sprite(&f.art.Shadow, f.at.Add(fall), p.tile, heading(f.Kind, f.Facing), gunColour(f.Kind, p.teams.Of(f.Player)))
		}
	}
}

func (p *Painter) bodies(screen paint.Target) {
	for _, f := range p.visible {
		if f.Kind == game.Core {
			p.core(f)
		} else if p.detail < sparse && f.Height == 0 {
			p.legs(f)
		}
	}
	for _, f := range p.visible {
		if f.Kind != game.Core && f.Height == 0 && f.stamp == nil {
			p.body(f)
		}
	}
	if p.detail == sparse {
		p.batch.Flush(screen, paint.Smooth)
		for _, f := range p.visible {
			if f.stamp != nil {
				p.body(f)
			}
		}
		p.batch.Flush(screen, paint.Stamped)
	}
	for _, f := range p.visible {
		if f.Height > 0 {
			p.leaper(f)
		}
	}
}

func (p *Painter) legs(f figure) {
	if pace := f.pace(); pace > 0.1 && f.art.Exhaust > 0 && p.detail == full && f.Doing != game.Stunned {
		flame := p.teams.Of(f.Player).Mix(palette.White, 0.2).Light(pace)
		tail := along(f.at, f.Facing, 0.8*f.art.Back*p.tile)
		p.batch.Sprite(&p.atlas.Exhaust, tail, p.tile*f.art.Exhaust*(0.5+0.5*pace), f.Facing, flame)
	}
	at, size := p.aloft(f)
	p.batch.Sprite(f.art.Legs(f.Walked, f.Speed), at, size, f.Facing, palette.White)
}

func (p *Painter) body(f figure) {
	const sway = 0.06 // radians each way, at full speed
	kick := f.kick()
	at, size := p.aloft(f)
	at = along(at, f.Facing, kick*f.art.Lunge*size)
	facing := f.Facing + sway*f.pace()*math.Sin(2*math.Pi*f.Walked/f.art.Stride)
	tint := palette.White
	if f.Doing == game.Stunned {
		facing, tint = facing+0.22*math.Sin(17*p.clock+float64(f.ID)), tint.Shade(0.6)
	}
	if f.stamp != nil {
		p.batch.Level(f.stamp, at, size, facing, tint)
		return
	}
	if p.detail == sparse {
		p.batch.Sprite(&f.art.Wholes[p.teams[f.Player]], at, size, facing, tint)
		return
	}
	spin := facing
	if f.stats.Look == game.WardenLook {
		spin = 1.5*p.clock + float64(f.ID)
	}
	p.batch.Sprite(&f.art.Hulls[p.teams[f.Player]], at, size, spin, tint)
	p.batch.Sprite(f.art.Weapon(kick), at, size, facing, tint)
}
