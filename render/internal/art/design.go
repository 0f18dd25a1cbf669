package art

import (
	"math"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/palette"
)

// design says how to draw one look.
type design struct {
	Build
	edge   shape // the hull's whole silhouette
	legs   []leg // those of the right-hand side, from the front
	hull   func(c *canvas, team palette.Color)
	weapon func(c *canvas, kick float64)
}

var designs = [game.Looks]*design{
	game.DartLook: &dart, game.LancerLook: &lancer, game.MortarLook: &mortar, game.BulwarkLook: &bulwark,
	game.HopperLook: &hopper, game.WardenLook: &warden, game.CoreLook: &core,
	game.BeetleLook: &beetle, game.MantaLook: &manta, game.PrismLook: &prism,
}

var (
	ink      = palette.Hex(0x060a11)
	gunmetal = palette.Hex(0x2b3646)
	steel    = palette.Hex(0x8b9db3)
	chrome   = palette.Hex(0xdde7f2)
)

// reach returns how far a canvas must go to hold any pose.
func (d *design) reach() float64 { return max(-d.Back, d.Front) + 0.25 }

func (d *design) bake(s, stamps *sheet) *Figure {
	draw := func(density float64, picture func(*canvas)) Sprite {
		c := newCanvas(d.reach(), density)
		picture(c)
		return s.sprite(c)
	}
	f := &Figure{
		Build:   d.Build,
		Shadow:  s.sprite(shadow(d.edge)),
		Outline: s.sprite(hollow(d.edge)),
		Wreck:   draw(soft, d.wreck),
	}
	for p := range f.Hulls {
		team := palette.Livery(p).Colour()
		f.Hulls[p] = draw(sharp, func(c *canvas) { d.hull(c, team) })
		whole := newCanvas(d.reach(), soft)
		d.trot(whole, 0, 0)
		d.hull(whole, team)
		d.weapon(whole, 0)
		f.Wholes[p] = s.sprite(whole)
		if d != &core { // too large, and never one of a crowd
			f.Stamps[p] = stamps.stamp(whole)
		}
	}
	for i, kick := range kicks {
		f.strike[i] = draw(sharp, func(c *canvas) { d.weapon(c, kick) })
	}
	if d.Stride == 0 {
		return f
	}
	f.stand = draw(sharp, func(c *canvas) { d.trot(c, 0, 0) })
	for i := range f.walk {
		phase := float64(i) / float64(len(f.walk))
		f.walk[i] = draw(soft, func(c *canvas) { d.trot(c, footfall(phase, d.Stride), footfall(phase+0.5, d.Stride)) })
	}
	return f
}

// leg is a hip, a knee and a foot at rest.
type leg struct {
	joints shape
	width  float64
}

// step is how far a foot moves under the body, in tiles.
const step = 0.3

// footfall returns how far ahead of its resting place a foot is at a point in
// the walk cycle. While down, it goes back exactly as fast as the body goes on.
func footfall(phase, stride float64) float64 {
	down := step / stride
	phase = math.Mod(phase, 1)
	if phase < down {
		return step * (0.5 - phase/down)
	}
	return step * (ramp(down, 1, phase) - 0.5)
}

// trot draws the legs in two alternating sets, each ahead by its own amount.
func (d *design) trot(c *canvas, first, second float64) {
	for _, l := range d.legs {
		pose := func(ahead float64) shape {
			hip, knee, foot := l.joints[0], l.joints[1], l.joints[2]
			return shape{hip, {knee[0] + ahead/2, knee[1]}, {foot[0] + ahead, foot[1]}}
		}
		for _, joints := range []shape{pose(first), pose(second).mirrored()} {
			c.rod(joints, l.width, steel)
			c.dot(joints[1][0], joints[1][1], 0.7*l.width, chrome)
		}
		first, second = second, first
	}
}

// wreck is the hull burnt out and split, on the scorch that it left.
func (d *design) wreck(c *canvas) {
	size := d.edge.radius()
	c.shade(func(x, y float64) palette.Color {
		return palette.Black.Fade(0.55 * ramp(min(size+0.15, d.reach()), size/2, math.Hypot(x, y)))
	})
	d.hull(c, palette.Hex(0x70757d))
	c.fill(d.edge, ink.Fade(0.55))
	for i := range 3 {
		split := shape{{0, 0}, {0.3 * size, 0.12 * size}, {0.5 * size, -0.1 * size}, {0.8 * size, 0}}
		c.line(split.turned(2.2*float64(i)+0.6), 0.12*size, ink)
	}
}

// rod draws a limb or a barrel, with a dark edge.
func (c *canvas) rod(s shape, width float64, colour palette.Color) {
	c.line(s, width+0.04, ink)
	c.line(s, width, colour)
}

// plate draws a piece of armour, with a dark edge.
func (c *canvas) plate(s shape, colour palette.Color) {
	c.outline(s, 0.05, ink)
	c.fill(s, colour)
}

// ridge draws a plate from its right-hand side, folded along the X axis and lit from the left.
func (c *canvas) ridge(half shape, colour palette.Color) {
	c.plate(half.whole(), colour.Shade(0.9))
	c.fill(half.mirrored(), colour.Mix(palette.White, 0.22))
}

// lamp draws a light in a dark socket, on the X axis.
func (c *canvas) lamp(x, radius float64, colour palette.Color) {
	c.dot(x, 0, radius+0.03, ink)
	c.dot(x, 0, radius, colour)
	c.dot(x, 0, 0.55*radius, colour.Mix(palette.White, 0.85))
}

// shadow is one sprite for both a shadow and the glow round it, which halves
// the pixels that they cost. Tinting colours the light and leaves the dark alone.
func shadow(silhouette shape) *canvas {
	reach := silhouette.radius()*1.1 + 0.16
	return newCanvas(reach, soft).shade(func(x, y float64) palette.Color {
		dark := 0.8 * ramp(0.12, -0.02, silhouette.distance(x, y))
		light := palette.White.Light(0.42 * ramp(reach, 0.1, math.Hypot(x, y)))
		return light.Mix(palette.Black, dark)
	})
}

// hollow is a line that runs just outside a silhouette, so that it still shows
// when the unit stands exactly on it.
func hollow(silhouette shape) *canvas {
	const gap, halfWidth = 0.06, 0.019
	return newCanvas(silhouette.radius()+0.1, soft).shade(func(x, y float64) palette.Color {
		d := silhouette.distance(x, y) - gap
		line := ramp(halfWidth+0.008, halfWidth-0.008, math.Abs(d))
		return palette.White.Fade(max(line, 0.1*ramp(0, -0.01, d)))
	})
}
