package field

import (
	"math"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/selection"
)

// mostRoutes bounds the lines drawn for a large selection, which would otherwise be a solid fan.
const mostRoutes = 24

// routes draws a line from each selected walker to where it is going, and on through its waypoints.
func (p *Painter) routes() {
	v := p.scene.View
	every, n := p.scene.Selection.Len()/mostRoutes+1, 0
	var drawn game.Waypoints
	for i := range v.Units {
		u := &v.Units[i]
		if !p.scene.Selection.Has(u.ID) {
			continue
		}
		if n++; !u.Walking || (n-1)%every != 0 {
			continue
		}
		from, colour := p.screen(u.Destination), orderColour(u.Task, v)
		p.stretch(p.screen(u.Pos), from, p.hair, colour.Fade(0.06), colour.Fade(0.3))
		p.batch.Sprite(&p.atlas.Disc, from, max(0.055*p.tile, p.hair), 0, colour.Fade(0.6))
		// A group shares its waypoints, so all but the first leg are drawn once.
		shared := u.Waypoints == drawn
		drawn = u.Waypoints
		for j := range u.Waypoints.Len() {
			if shared && j > 0 {
				break
			}
			w := u.Waypoints.At(j)
			to, colour := p.screen(camera.Tiles(w.Place)), orderColour(w.Verb, v)
			if target := v.Find(w.Target); target != nil {
				to = p.screen(target.Pos)
			}
			if shared {
				p.stretch(from, to, p.hair, colour.Fade(0.15), colour.Fade(0.15))
			} else {
				p.stretch(from, to, 1.4*p.hair, colour.Fade(0.3), colour.Fade(0.6))
				p.batch.Sprite(&p.atlas.Ring, to, 0.2*p.legible(), 0, colour)
				p.batch.Sprite(&p.atlas.Disc, to, 0.07*p.legible(), 0, colour)
			}
			from = to
		}
	}
}

// stretch draws a line, if any of it may be on screen.
func (p *Painter) stretch(from, to pixel.Point, width float64, start, end palette.Color) {
	if pixel.Span(from, to).Grow(width).Overlaps(p.view) {
		p.batch.Line(from, to, width, start, end)
	}
}

// rally draws where new units go: faintly, or with the way there while the Core is selected.
func (p *Painter) rally() {
	v := p.scene.View
	for _, u := range selection.Cores(v) {
		from, to, colour := p.screen(u.Pos), p.screen(camera.Tiles(v.Planned.Rally)), palette.Own(v.Predicting)
		angle, size := bearing(from, to), p.legible()
		if !p.scene.Selection.Has(u.ID) {
			p.batch.Sprite(&p.atlas.Flag, to, 0.8*size, 0, colour.Fade(0.45))
			continue
		}
		p.stretch(from, to, p.hair, colour.Fade(0.3), colour.Fade(0.3))
		for d, end := math.Mod(1.5*p.clock, 1)*size, to.Sub(from).Len(); d < end; d += size {
			if at := along(from, angle, d); p.shows(at, 1) {
				p.batch.Sprite(&p.atlas.Chevron, at, 0.12*size, angle, colour.Fade(0.8))
			}
		}
		p.batch.Sprite(&p.atlas.Ring, to, 0.3*size, 0, colour.Fade(0.8))
		p.batch.Sprite(&p.atlas.Flag, to, size, 0, colour)
	}
}
