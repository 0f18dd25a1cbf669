package field

import (
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// Soft edges. The host tests a beam or a blast against exact shapes, at places that
// the screen may not have reached: a unit can be drawn a little way from where it was
// hit. A hard edge would show that gap as a miss that hurt. So whatever deals damage
// is drawn at full strength inside its true shape, and fades out beyond it.

// feather is how far the light reaches past the true edge, in tiles. It is what a
// Dart, the quickest unit, walks in about an eighth of a second.
const feather = 0.55

// softBeam draws a beam that reaches so many tiles to each side of its line.
func (p *Painter) softBeam(from, to pixel.Point, tiles float64, light palette.Color) {
	angle, halo := bearing(from, to), light.Fade(0.5)
	wide, fringe := (tiles+feather)*p.tile, feather*p.tile
	p.batch.Line(along(from, angle, -fringe), from, wide, palette.Color{}, halo)
	p.batch.Line(from, to, wide, halo, halo)
	p.batch.Line(to, along(to, angle, fringe), wide, halo, palette.Color{})
	p.batch.Line(from, to, 2*tiles*p.tile, light, light)
}

// softBlast draws a disc with a radius of so many tiles, brightest at its rim.
func (p *Painter) softBlast(at pixel.Point, tiles float64, light palette.Color) {
	rim, fringe := tiles*p.tile, feather*p.tile
	p.batch.Band(at, 0, rim-fringe, light.Fade(0.25), light.Fade(0.5))
	p.batch.Band(at, rim-fringe, rim, light.Fade(0.5), light)
	// Two slopes, so that the eye finds no line where the light ends.
	p.batch.Band(at, rim, rim+fringe/2, light, light.Fade(0.3))
	p.batch.Band(at, rim+fringe/2, rim+fringe, light.Fade(0.3), palette.Color{})
}
