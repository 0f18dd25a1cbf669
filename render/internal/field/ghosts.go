package field

import (
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// ghosts outlines each unit where the newest snapshot put it, tethered to where
// it is drawn. A predicted unit leads its ghost; any other trails it.
func (p *Painter) ghosts() {
	v, c := p.scene.View, p.scene.Camera
	for i := range v.Units {
		u := &v.Units[i]
		drawn, host := c.ToScreen(u.Pos), c.ToScreen(u.Host)
		if !pixel.Span(drawn, host).Grow(p.tile).Overlaps(c.Viewport()) {
			continue
		}
		// The player's own ghosts are the lesson, so the others are fainter.
		ghost, source := palette.Host.Fade(0.45), palette.Host.Fade(0.45)
		if u.Player == v.Player {
			ghost, source = palette.Host.Fade(0.9), palette.Own(v.Predicting).Fade(0.9)
		}
		p.batch.Sprite(&p.atlas.Figure(u.Kind).Outline, host, p.tile, u.Facing, ghost)
		if u.Host.Sub(u.Pos).Len() > u.Kind.Stats().Radius.Tiles() {
			p.batch.Line(host, drawn, 1.2*p.hair, ghost, source)
			p.batch.Sprite(&p.atlas.Disc, host, max(0.06*p.tile, p.hair), 0, ghost)
		}
	}
}
