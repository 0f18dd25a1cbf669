package field

import (
	"math"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/instrument"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// rewindTime is how long the account of a shot stays on the field.
const rewindTime = 2800 * time.Millisecond

// ghosts shows the three places of each unit: where the newest snapshot put it,
// where prediction or interpolation has it, and where it is drawn. A predicted
// unit leads the host's ghost, and any other trails it.
func (p *Painter) ghosts() {
	v := p.scene.View
	for i := range v.Units {
		u := &v.Units[i]
		drawn, host := p.screen(u.Pos), p.screen(u.Host)
		if !pixel.Span(drawn, host).Grow(figureReach * p.tile).Overlaps(p.view) {
			continue
		}
		// The player's own ghosts are the lesson, so the others are fainter.
		ghost, source := palette.Host.Fade(0.55), palette.Host.Fade(0.55)
		if u.Player == v.Player {
			ghost, source = palette.Host.Fade(0.9), palette.Own(v.Predicting).Fade(0.9)
		}
		outline := &p.figures[u.Kind].Outline
		p.batch.Sprite(outline, host, p.tile, heading(u.Kind, u.HostFacing), ghost)
		if u.Host.Sub(u.Pos).Len() > p.kinds.Stats(u.Kind).Radius.Tiles() {
			p.batch.Line(host, drawn, p.hair, ghost.Fade(0.5), source.Fade(0.5))
		}
		// The data and the drawing part only while an error is being worked off.
		if u.Tier != predict.Exact && u.Data != u.Pos {
			data, colour := p.screen(u.Data), palette.Tier(u.Tier)
			p.batch.Sprite(outline, data, p.tile, heading(u.Kind, u.Facing), palette.Predicted.Fade(min(u.Data.Sub(u.Pos).Len()*4, 1)))
			p.batch.Line(data, drawn, 2.5*p.hair, colour, colour)
		}
	}
	p.rewind()
}

// trails draws where units have been: a dot for each word of the host's, and a
// line through what was drawn, in the colour of the correction that was under way.
func (p *Painter) trails() {
	v := p.scene.View
	for i := range v.Units {
		u := &v.Units[i]
		trail := p.scene.Trails.Of(u.ID)
		for j := 1; j < len(trail); j++ {
			a, b := &trail[j-1], &trail[j]
			fresh := max(1-float64(p.scene.Now.Sub(b.At))/float64(instrument.TrailTime), 0)
			if a.Host != b.Host {
				p.batch.Sprite(&p.atlas.Disc, p.screen(a.Host), 1.7*p.hair, 0, palette.Host.Fade(0.85*fresh))
			}
			colour, width := p.teams.Of(u.Player).Fade(0.5*fresh), 1.2*p.hair
			if b.Tier > predict.Accepted {
				colour, width = palette.Tier(b.Tier).Fade(fresh), 2.2*p.hair
				p.batch.Sprite(&p.atlas.Disc, p.screen(b.Data), 1.3*p.hair, 0, palette.Predicted.Fade(0.8*fresh))
			}
			p.batch.Line(p.screen(a.Drawn), p.screen(b.Drawn), width, colour, colour)
		}
	}
}

// RewindShown returns how strongly the account of the last shot shows, from 0 to 1.
func RewindShown(v *online.View) float64 {
	const fading = 400 * time.Millisecond
	if v.Rewind.At == 0 {
		return 0
	}
	return min(max(float64(v.Rewind.At+rewindTime-v.Elapsed)/float64(fading), 0), 1)
}

// rewind marks the three places of a shot's target. The HUD names them.
func (p *Painter) rewind() {
	r, strength := &p.scene.View.Rewind, RewindShown(p.scene.View)
	if strength == 0 {
		return
	}
	kind := p.kinds.Army()[0] // for a target that is gone
	if u := p.scene.View.Find(r.Target); u != nil {
		kind = u.Kind
	}
	size := p.ringRadius(kind) * p.tile
	seen, rewound, actual := p.screen(r.Seen), p.screen(r.Rewound), p.screen(r.Actual)
	white, amber, violet := palette.White.Fade(strength), palette.Rewound.Fade(strength), palette.Host.Fade(strength)
	p.batch.Line(p.screen(r.From), rewound, p.hair, amber.Fade(0.1), amber.Fade(0.5))
	p.batch.Line(actual, rewound, 1.5*p.hair, violet, amber)
	p.batch.Sprite(&p.atlas.Glow, actual, 1.2*size, 0, violet.Light(0.5))
	p.batch.Sprite(&p.atlas.Disc, actual, 0.3*size, 0, violet)
	p.batch.Sprite(&p.atlas.Ring, seen, 0.85*size, 0, white)
	p.batch.Sprite(&p.atlas.Reticle, rewound, 1.5*size, math.Pi/4, amber)
}
