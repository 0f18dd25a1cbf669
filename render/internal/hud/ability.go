package hud

import (
	"math"
	"strings"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/casting"
	"example.com/headstart/render/internal/names"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// sweepSteps is few enough that a cooldown redraws its panel only a few times a second.
const sweepSteps = 32

// abilityFace is what an ability's button shows.
type abilityFace struct {
	casting.Stock // with Wait rounded up to seconds
	stats         *game.Stats
	swept         int // how much of the cooldown has passed, of sweepSteps
}

func faceFor(kinds *game.Kinds, s casting.Stock) abilityFace {
	f := abilityFace{Stock: s, stats: kinds.Stats(s.Kind)}
	f.Wait = time.Duration(wholeSeconds(s.Wait)) * time.Second
	if s.Verdict == game.OnCooldown {
		f.swept = int(sweepSteps * max(1-float64(s.Wait)/float64(f.stats.Ability.Cooldown), 0))
	}
	return f
}

// wholeSeconds rounds up, so that what is not ready never reads as zero.
func wholeSeconds(d time.Duration) int { return int(math.Ceil(d.Seconds())) }

func (f abilityFace) status() string {
	switch {
	case f.Verdict == game.OnCooldown:
		return say.Text("order.ready_in", wholeSeconds(f.Wait))
	case f.Ready == 0:
		return names.Verdict(f.Verdict)
	case f.Kind == game.Core || f.Units == 1:
		return say.Text("order.ready")
	}
	return say.Text("order.some_ready", f.Ready, f.Units)
}

// drawDial draws the caster inside a ring that fills as its cooldown passes.
func (f abilityFace) drawDial(p pen, centre pixel.Point, radius float64) {
	const ring = 2
	colour, share := palette.Self.Colour(), 1.0
	if f.Ready == 0 {
		colour, share = palette.Muted.Shade(0.7), float64(f.swept)/sweepSteps
	}
	arc := func(share float64, colour palette.Color) {
		p.Batch.Arc(centre.Scale(p.Scale), radius*p.Scale, -math.Pi/2, 2*math.Pi*(share-0.25), ring*p.Scale, colour)
	}
	arc(1, palette.Border)
	arc(share, palette.Self.Colour())
	p.Batch.Flush(p.Target, paint.Smooth)
	portrait(p, f.stats, colour, centre, 1.5*radius)
}

func (f abilityFace) draw(p pen, b placed, on bool) {
	r, colour := b.rect, palette.Text
	left, right := r.Min.X+41, r.Max.X-7
	if f.Ready == 0 {
		colour = palette.Muted
	}
	p.face(b, on)
	f.drawDial(p, pixel.Pt(r.Min.X+20, r.Centre().Y), 14)
	x := p.Text(left, r.Min.Y+12, p.Shorten(names.Of(f.stats.Ability.Name), right-left-14, ui.Value), ui.Value.In(colour))
	p.TextBefore(right, r.Min.Y+12, p.Shorten(p.Labels[b.Action], right-x-3, smallValue), smallValue.In(palette.Rim))
	p.Text(left, r.Min.Y+27, p.Shorten(f.status(), right-left+4, small), small.In(colour))
}

// drawTile draws it for a finger, with room for its name or for the wait.
func (f abilityFace) drawTile(p pen, b placed, on bool) {
	word := names.Of(f.stats.Ability.Name)
	if f.Verdict == game.OnCooldown {
		word = say.Text("order.seconds", wholeSeconds(f.Wait))
	}
	f.drawDial(p, p.tile(b, word, on), 11)
}

// explainAbility says what an ability does, and gives its figures.
func explainAbility(a *game.Ability) tooltip {
	var figures []string
	if a.Damage > 0 {
		figures = append(figures, say.Text("tip.damage", a.Damage))
	}
	if a.Aimed() {
		figures = append(figures, say.Text("tip.reach", tiles(a.Range)))
	} else if a.Radius > 0 {
		figures = append(figures, say.Text("tip.radius", tiles(a.Radius)))
	}
	figures = append(figures, say.Text("tip.every", a.Cooldown.Seconds()))
	return tooltip{title: names.Of(a.Name), words: names.Of(a.Role), aside: strings.Join(figures, "   ")}
}
