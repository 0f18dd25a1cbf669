package art

import (
	"math"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/palette"
)

// The Dart is an arrowhead on four quick legs. These are its right-hand side.
var (
	dartEdge   = shape{{0.46, 0}, {0.12, 0.13}, {-0.09, 0.25}, {-0.36, 0.28}, {-0.21, 0.12}, {-0.31, 0.08}, {-0.31, 0}}
	dartWing   = shape{{0.1, 0.09}, {-0.09, 0.22}, {-0.31, 0.26}, {-0.17, 0.11}}
	dartBack   = shape{{0.42, 0}, {0.1, 0.11}, {-0.2, 0.09}, {-0.24, 0}}
	dartCanopy = shape{{0.2, 0}, {0.05, 0.05}, {-0.1, 0.04}, {-0.13, 0}}
	dartNozzle = shape{{-0.24, 0}, {-0.23, 0.05}, {-0.31, 0.05}, {-0.31, 0}}
)

const (
	dartStride = 1.0
	dartStep   = 0.3 // how far a foot moves under the body, in tiles
)

var (
	ink   = palette.Hex(0x060a11)
	steel = palette.Hex(0x8b9db3)
)

func dart(s *sheet) *Figure {
	f := &Figure{
		Stride:  dartStride,
		Shadow:  s.sprite(shadow(dartEdge.whole())),
		Outline: s.sprite(hollow(dartEdge.whole())),
		stand:   s.sprite(dartLegs(0, 0)),
	}
	for i := range f.walk {
		phase := float64(i) / float64(len(f.walk))
		f.walk[i] = s.sprite(dartLegs(footfall(phase), footfall(phase+0.5)))
	}
	for player := range f.Hulls {
		f.Hulls[player] = s.sprite(dartHull(palette.Team(game.Player(player))))
	}
	return f
}

func dartHull(team palette.Color) *canvas {
	c := newCanvas(0.6, sharp)
	c.outline(dartEdge.whole(), 0.05, ink)
	c.fill(dartEdge.whole(), team.Shade(0.3))
	c.fill(dartWing, team.Shade(0.78))
	c.fill(dartWing.mirrored(), team)
	for _, leadingEdge := range []shape{dartWing[:3], dartWing[:3].mirrored()} {
		c.line(leadingEdge, 0.024, team.Mix(palette.White, 0.6))
	}
	c.fill(dartBack, team)
	c.fill(dartBack.mirrored(), team.Mix(palette.White, 0.5))
	c.outline(dartCanopy.whole(), 0.04, team.Shade(0.22))
	c.fill(dartCanopy.whole(), palette.White)
	c.fill(dartNozzle.whole(), team.Mix(palette.White, 0.75))
	return c
}

// footfall returns how far ahead of its resting place a foot is at a point in
// the walk cycle. While down, it goes back exactly as fast as the body goes on.
func footfall(phase float64) float64 {
	const down = dartStep / dartStride
	phase = math.Mod(phase, 1)
	if phase < down {
		return dartStep * (0.5 - phase/down)
	}
	return dartStep * (ramp(down, 1, phase) - 0.5)
}

// dartLegs draws a trot: each diagonal pair of feet is ahead by its own amount.
func dartLegs(first, second float64) *canvas {
	c := newCanvas(0.7, sharp)
	fore := func(ahead float64) shape { return shape{{0.07, 0.07}, {0.12 + ahead/2, 0.26}, {0.26 + ahead, 0.32}} }
	hind := func(ahead float64) shape { return shape{{-0.09, 0.09}, {-0.09 + ahead/2, 0.33}, {-0.2 + ahead, 0.4}} }
	for _, leg := range []shape{fore(first), hind(first).mirrored(), fore(second).mirrored(), hind(second)} {
		c.line(leg, 0.08, ink)
		c.line(leg, 0.04, steel)
		c.dot(leg[1][0], leg[1][1], 0.03, steel.Mix(palette.White, 0.5))
	}
	return c
}

// shadow is one sprite for both a shadow and the glow round it, which halves
// the pixels that they cost. Tinting colours the light and leaves the dark alone.
func shadow(silhouette shape) *canvas {
	const reach = 0.7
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
	return newCanvas(0.66, sharp).shade(func(x, y float64) palette.Color {
		d := silhouette.distance(x, y) - gap
		line := ramp(halfWidth+0.005, halfWidth-0.005, math.Abs(d))
		return palette.White.Fade(max(line, 0.1*ramp(0, -0.01, d)))
	})
}
