package field

import (
	"math"

	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/art"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

const (
	// figureReach is how far a unit's glow and exhaust reach from its centre, in tiles.
	figureReach = 1.5
	// ringScale is the radius of a selection ring over that of the body.
	ringScale = 1.42
	// mostRoutes bounds the lines drawn for a large selection, which would otherwise be a solid fan.
	mostRoutes = 48
)

// figure is a unit that is on screen.
type figure struct {
	*client.Unit
	art *art.Figure
	at  pixel.Point
}

// findFigures culls the units. They are then drawn a layer at a time, so that
// no shadow or ring falls on a neighbour.
func (p *Painter) findFigures() {
	p.visible = p.visible[:0]
	for i := range p.scene.View.Units {
		u := &p.scene.View.Units[i]
		if at := p.scene.Camera.ToScreen(u.Pos); p.shows(at, figureReach) {
			p.visible = append(p.visible, figure{u, p.atlas.Figure(u.Kind), at})
		}
	}
}

// pace returns a unit's speed as a share of its kind's.
func (f figure) pace() float64 { return min(f.Speed/f.Kind.Stats().Speed.Tiles(), 1) }

func (p *Painter) shadows() {
	fall := pixel.Pt(0.06, 0.1).Scale(p.tile)
	for _, f := range p.visible {
		p.batch.Sprite(&f.art.Shadow, f.at.Add(fall), p.tile, f.Facing, palette.Team(f.Player))
	}
}

// routes draws a line from each selected walker to where it is going.
func (p *Painter) routes() {
	c, colour := p.scene.Camera, palette.Own(p.scene.View.Predicting)
	every, n := p.scene.Selection.Len()/mostRoutes+1, 0
	for i := range p.scene.View.Units {
		u := &p.scene.View.Units[i]
		if !p.scene.Selection.Has(u.ID) {
			continue
		}
		if n++; !u.Walking || n%every != 0 {
			continue
		}
		if from, to := c.ToScreen(u.Pos), c.ToScreen(u.Destination); pixel.Span(from, to).Overlaps(c.Viewport()) {
			p.batch.Line(from, to, p.hair, colour.Fade(0.04), colour.Fade(0.24))
			p.batch.Sprite(&p.atlas.Disc, to, max(0.055*p.tile, p.hair), 0, colour.Fade(0.6))
		}
	}
}

func (p *Painter) rings() {
	colour := palette.Own(p.scene.View.Predicting)
	for _, f := range p.visible {
		size := f.Kind.Stats().Radius.Tiles() * ringScale * p.tile
		switch {
		case p.scene.Selection.Has(f.ID):
			p.batch.Sprite(&p.atlas.Selection, f.at, size, 0, colour.Fade(0.85))
		case f.ID == p.scene.Hovered:
			p.batch.Sprite(&p.atlas.Selection, f.at, size, 0, palette.White.Fade(0.45))
		}
	}
}

func (p *Painter) bodies() {
	const sway = 0.05 // radians each way, at full speed
	for _, f := range p.visible {
		if pace := f.pace(); pace > 0.1 {
			sin, cos := math.Sincos(f.Facing)
			tail := f.at.Sub(pixel.Pt(cos, sin).Scale(f.Kind.Stats().Radius.Tiles() * p.tile))
			flame := palette.Team(f.Player).Mix(palette.White, 0.2).Light(pace)
			p.batch.Sprite(&p.atlas.Exhaust, tail, p.tile*(0.35+0.4*pace), f.Facing, flame)
		}
		p.batch.Sprite(f.art.Legs(f.Walked, f.Speed), f.at, p.tile, f.Facing, palette.White)
	}
	for _, f := range p.visible {
		swing := sway * f.pace() * math.Sin(2*math.Pi*f.Walked/f.art.Stride)
		p.batch.Sprite(&f.art.Hulls[f.Player], f.at, p.tile, f.Facing+swing, palette.White)
	}
}
