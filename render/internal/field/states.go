package field

import (
	"math"

	"example.com/headstart/game"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/art"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// mostDoubts is about how many units are marked as predicting at once. In a large
// battle nearly all are, and a sample says so without burying it.
const mostDoubts = 32

// states draws the small marks that say something of a unit: that it is stunned,
// that its ability is ready, or that where it is drawn is a guess.
func (p *Painter) states() {
	doubts := 0.0
	for _, f := range p.visible {
		if f.doubtful() {
			doubts++
		}
	}
	for _, f := range p.visible {
		if f.Doing == game.Stunned {
			p.stun(f)
		}
		if f.doubtful() && art.Hash(int(f.ID), 0, 0)*doubts <= mostDoubts {
			p.doubt(f)
		}
		if p.singledOut(f) && f.Player == p.scene.View.Player && p.kinds.Casts(f.Kind) && f.Cooldown <= 0 {
			at := along(f.at, 0, p.ringRadius(f.Kind)*p.tile)
			p.batch.Sprite(&p.atlas.Pip, at, max(0.14*p.tile, 3*p.hair), 0, palette.White)
		}
	}
}

// doubtful reports whether where a unit is drawn is a guess. A Core's place never is.
func (f figure) doubtful() bool { return f.Confidence != predict.High && f.Kind != game.Core }

// doubt is the "predicting" mark: an ellipsis under a unit, plainer the less sure the prediction is.
func (p *Painter) doubt(f figure) {
	opacity := 0.55
	if f.Confidence == predict.Low {
		opacity = 0.85
	}
	at := p.above(f.at, -p.ringRadius(f.Kind)-0.1)
	p.batch.Sprite(&p.atlas.Ellipsis, at, max(0.2*p.tile, 4*p.hair), 0, palette.Predicted.Fade(opacity))
}

// stun is stars that circle over a unit.
func (p *Painter) stun(f figure) {
	const stars = 3
	for i := range stars {
		sin, cos := math.Sincos(7*p.clock + 2*math.Pi*float64(i)/stars + float64(f.ID))
		at := f.at.Add(pixel.Pt(0.42*cos, 0.16*sin-0.25).Scale(p.tile))
		p.batch.Sprite(&p.atlas.Flare, at, p.tile*(0.3+0.06*sin), 0, palette.Stun.Fade(1.3))
	}
}
