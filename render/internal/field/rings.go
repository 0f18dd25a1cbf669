package field

import (
	"math"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/palette"
)

// ringRadius returns the size of the ring round a unit, in tiles.
func (p *Painter) ringRadius(kind game.Kind) float64 { return 1.5 * p.kinds.Stats(kind).Radius.Tiles() }

// rings marks the selected units and the one under the cursor. Own, allied and
// enemy rings differ in shape as well as in colour.
func (p *Painter) rings() {
	v := p.scene.View
	for _, f := range p.visible {
		hovered := f.ID == p.scene.Hovered
		if !f.selected && !hovered {
			continue
		}
		size := p.ringRadius(f.Kind) * p.tile
		switch {
		case v.Rules.Hostile(f.Player, v.Player):
			p.batch.Sprite(&p.atlas.Reticle, f.at, 1.45*size, math.Pi/4, palette.Hostile)
		case f.Player != v.Player:
			p.batch.Sprite(&p.atlas.Ring, f.at, size, 0, palette.Allied.Fade(0.85))
		case hovered:
			p.batch.Sprite(&p.atlas.Selection, f.at, size, 0, palette.White.Fade(0.8))
		default:
			p.batch.Sprite(&p.atlas.Selection, f.at, size, 0, palette.Own(v.Predicting).Fade(0.85))
		}
	}
}

// reticle follows the cursor while an attack-move is being aimed.
func (p *Painter) reticle() {
	at, size := p.screen(p.scene.Cursor), p.legible()
	p.batch.Sprite(&p.atlas.Glow, at, size, 0, palette.Hostile.Light(0.25))
	p.batch.Sprite(&p.atlas.Reticle, at, size*(0.66+0.04*math.Sin(7*p.clock)), 0, palette.Hostile)
}
