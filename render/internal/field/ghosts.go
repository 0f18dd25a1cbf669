package field

import (
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// ghosts outlines each unit where the newest snapshot put it, tethered to where
// it is drawn. A predicted unit leads its ghost; any other trails it.
func (p *Painter) ghosts() {
	v := p.scene.View
	for i := range v.Units {
		u := &v.Units[i]
		drawn, host := p.screen(u.Pos), p.screen(u.Host)
		if !pixel.Span(drawn, host).Grow(figureReach * p.tile).Overlaps(p.view) {
			continue
		}
		// The player's own ghosts are the lesson, so the others are fainter.
		ghost, source := palette.Host.Fade(0.45), palette.Host.Fade(0.45)
		if u.Player == v.Player {
			ghost, source = palette.Host.Fade(0.9), palette.Own(v.Predicting).Fade(0.9)
		}
		p.batch.Sprite(&p.atlas.Figure(u.Kind).Outline, host, p.tile, heading(u.Kind, u.HostFacing), ghost)
		if u.Host.Sub(u.Pos).Len() > u.Kind.Stats().Radius.Tiles() {
			p.batch.Line(host, drawn, 1.2*p.hair, ghost, source)
			p.batch.Sprite(&p.atlas.Disc, host, max(0.06*p.tile, p.hair), 0, ghost)
		}
	}
}
