package field

import (
	"math"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// shots is each weapon's attack. The host deals a shot's damage at once, so what
// flies gets there quickly.
var shots = [game.Weapons]*style{
	game.BoltWeapon: &bolt, game.BeamWeapon: &beam, game.ShellWeapon: &shell, game.RammingWeapon: &ram,
	game.SlashWeapon: &slash, game.LightningWeapon: &lightning, game.SalvoWeapon: &salvo,
}

// gunColour returns the colour of the light that a unit gives off.
func gunColour(kind game.Kind, team palette.Color) palette.Color {
	if kind == game.Warden {
		return palette.Menace
	}
	return team
}

// aim returns the two ends of a shot, and its direction.
func (p *Painter) aim(e *effect, at pixel.Point) (muzzle, target pixel.Point, angle float64) {
	miss := pixel.Pt(e.chance(0)-0.5, e.chance(1)-0.5).Scale(0.3 * p.tile)
	target = p.screen(e.to).Add(miss)
	angle = bearing(at, target)
	return along(at, angle, p.figures[e.kind].Muzzle*p.tile), target, angle
}

func between(from, to pixel.Point, t float64) pixel.Point { return from.Add(to.Sub(from).Scale(t)) }

// tracer draws a flash at the muzzle, a streak in flight and a flash where it lands.
func (p *Painter) tracer(from, to pixel.Point, t, size float64, colour palette.Color) {
	const lands = 0.65
	if flight, ok := phase(t, 0, lands); ok {
		head, angle := between(from, to, 0.35+0.65*flight), bearing(from, to)
		p.batch.Sprite(&p.atlas.Exhaust, head, 0.95*size, angle, colour.Light(1.3))
		p.batch.Sprite(&p.atlas.Exhaust, head, 0.45*size, angle, palette.White.Light(1))
		if flight < 0.5 {
			p.batch.Sprite(&p.atlas.Flare, from, 0.3*size, 0, hot(colour).Light(1-flight))
		}
		return
	}
	p.batch.Sprite(&p.atlas.Flare, to, 0.36*size, math.Pi/4, hot(colour).Light((1-t)/(1-lands)))
}

var bolt = style{life: 190 * time.Millisecond, reach: 1, minor: true, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	from, to, _ := p.aim(e, at)
	p.tracer(from, to, t, p.tile, e.colour)
}}

// salvo is a heavy bolt from each of two barrels.
var salvo = style{life: 240 * time.Millisecond, reach: 1, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	from, to, angle := p.aim(e, at)
	for _, side := range [...]float64{-0.1, 0.1} {
		shift := along(pixel.Point{}, angle+math.Pi/2, side*p.tile)
		p.tracer(from.Add(shift), to.Add(shift), t, 1.5*p.tile, e.colour)
	}
}}

// beam is there at once, and thins away from the muzzle.
var beam = style{life: 340 * time.Millisecond, reach: 1, minor: true, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	from, to, angle := p.aim(e, at)
	left := 1 - t
	p.batch.Line(from, to, 0.17*p.tile*left, e.colour.Light(0.7*left*left), e.colour.Light(0.8*left))
	p.batch.Line(from, to, max(0.05*p.tile*left, p.hair), hot(e.colour).Light(left*left), hot(e.colour).Light(1.3*left))
	p.batch.Sprite(&p.atlas.Flare, from, 0.45*p.tile*left, angle, hot(e.colour).Light(left))
	p.batch.Sprite(&p.atlas.Flare, to, 0.7*p.tile*left, angle+math.Pi/4, hot(e.colour).Light(left))
}}

// shell bursts as wide as its splash. It is there almost at once, as its damage
// is, and the arc that hangs in the air says how it came.
var shell = style{life: 480 * time.Millisecond, reach: 3, minor: true, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	const lands, joints = 0.14, 8
	from, to, _ := p.aim(e, at)
	path, flown := p.lob(from, to, 1.2), min(t/lands, 1)
	light := func(joint float64) palette.Color { return e.colour.Light(max(0.3+0.7*joint/joints-1.6*t, 0)) }
	for i := 0.0; i < joints && t < 0.6; i++ {
		p.batch.Line(path.at(flown*i/joints), path.at(flown*(i+1)/joints), 0.07*p.tile, light(i), light(i+1))
	}
	if flown < 1 {
		p.batch.Sprite(&p.atlas.Glow, path.at(flown), 0.36*p.tile, 0, hot(e.colour).Light(1.3))
		return
	}
	burst, _ := phase(t, lands, 1)
	splash := p.kinds.Stats(e.kind).Splash.Tiles()
	p.batch.Arc(to, splash*p.tile*(0.3+0.7*easeOut(burst)), 0, 2*math.Pi, 0.07*p.tile, e.colour.Light(0.9*(1-burst)))
	p.fireball(e, to, burst, 0.6*splash)
}}

// ram is a blunt wave from a shield.
var ram = style{life: 280 * time.Millisecond, reach: 1, minor: true, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	from, to, angle := p.aim(e, at)
	p.batch.Sprite(&p.atlas.Slash, between(at, between(from, to, 0.4), easeOut(t)), p.tile*(0.55+0.25*t), angle, hot(e.colour).Light(1.2*(1-t)))
	p.batch.Sprite(&p.atlas.Flare, between(from, to, 0.7), 0.6*p.tile*(1-t), angle, palette.White.Light(1-t))
}}

// slash is a cut across the target, from either side.
var slash = style{life: 220 * time.Millisecond, reach: 1, minor: true, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	from, to, angle := p.aim(e, at)
	sweep := math.Copysign(1.8, e.chance(2)-0.5) * (easeOut(t) - 0.6)
	p.batch.Sprite(&p.atlas.Slash, between(from, to, 0.4), 0.6*p.tile, angle+sweep, hot(e.colour).Light(1.4*(1-t)))
}}

// lightning is a jagged arc that strikes twice.
var lightning = style{life: 260 * time.Millisecond, reach: 1, minor: true, draw: func(p *Painter, e *effect, at pixel.Point, t float64) {
	const joints = 6
	from, to, angle := p.aim(e, at)
	last, glow, heart := from, e.colour.Light(0.8*(1-t)), hot(e.colour).Light(1.3*(1-t))
	for i := 1; i <= joints; i++ {
		next := between(from, to, float64(i)/joints)
		if i < joints {
			next = along(next, angle+math.Pi/2, 0.55*p.tile*(e.chance(2+i+joints*int(2*t))-0.5))
		}
		p.batch.Line(last, next, 0.13*p.tile, glow, glow)
		p.batch.Line(last, next, 0.04*p.tile, heart, heart)
		last = next
	}
	p.batch.Sprite(&p.atlas.Glow, to, 0.5*p.tile, 0, glow)
}}
