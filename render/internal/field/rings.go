package field

import (
	"math"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
)

// ringRadius returns the size of the ring round a unit, in tiles.
func (p *Painter) ringRadius(kind game.Kind) float64 { return 1.5 * p.kinds.Stats(kind).Radius.Tiles() }

// rings marks the selected units and the one under the cursor. Own, allied and
// enemy rings differ in shape as well as in colour.
func (p *Painter) rings(screen paint.Target) {
	v := p.scene.View
	for _, f := range p.visible {
		if !f.selected && f.ID != p.scene.Hovered {
			continue
		}
		size := p.ringRadius(f.Kind) * p.tile
		switch {
		case v.Rules.Hostile(f.Player, v.Player):
			p.batch.Sprite(&p.atlas.Reticle, f.at, 1.45*size, math.Pi/4, palette.Hostile)
		case f.Player != v.Player:
			p.batch.Sprite(&p.atlas.Ring, f.at, size, 0, palette.Allied.Fade(0.85))
		}
	}
	p.batch.Flush(screen, paint.Smooth)
	for _, f := range p.visible {
		switch size := p.ringRadius(f.Kind) * p.tile; {
		case f.Player != v.Player:
		case f.ID == p.scene.Hovered:
			p.batch.Ring(f.at, size, palette.White.Fade(0.8))
		case f.selected:
			p.batch.Ring(f.at, size, palette.Own(v.Predicting).Fade(0.85))
		}
	}
	p.batch.Flush(screen, paint.Ringed)
}

// reticle follows the cursor while an attack-move is being aimed.
func (p *Painter) reticle() {
	at, size := p.screen(p.scene.Cursor), p.legible()
	p.batch.Sprite(&p.atlas.Glow, at, size, 0, palette.Hostile.Light(0.25))
	p.batch.Sprite(&p.atlas.Reticle, at, size*(0.66+0.04*math.Sin(7*p.clock)), 0, palette.Hostile)
}
