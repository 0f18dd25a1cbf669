package hud

import (
	"fmt"
	"math"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/casting"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const abilitiesHeight = 42

var (
	castButton   = keyButton(input.Cast, inset, summaryHeight+ordersHeight-4, 144, 38)
	recallButton = keyButton(input.Recall, inset+148, summaryHeight+ordersHeight-4, 144, 38)
	nextButton   = keyButton(input.NextAbility, inset+98, 4, 114, 17)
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
		return fmt.Sprintf("ready in %d s", wholeSeconds(f.Wait))
	case f.Ready == 0:
		return f.Verdict.String()
	case f.Kind == game.Core || f.Units == 1:
		return "ready"
	}
	return fmt.Sprintf("%d of %d ready", f.Ready, f.Units)
}

func (f abilityFace) draw(p pen, b placed, player game.Player, on bool) {
	const radius, ring = 14, 2
	r := b.rect
	centre, left, right := pixel.Pt(r.Min.X+20, r.Centre().Y), r.Min.X+41, r.Max.X-7
	colour, name, status, share := palette.Team(player), palette.Text, palette.Text, 1.0
	if f.Ready == 0 {
		colour, name, status, share = palette.Muted.Shade(0.7), palette.Muted, palette.Muted, float64(f.swept)/sweepSteps
	}
	p.face(b, on)
	arc := func(share float64, colour palette.Color) {
		p.Batch.Arc(centre.Scale(p.Scale), radius*p.Scale, -math.Pi/2, 2*math.Pi*(share-0.25), ring*p.Scale, colour)
	}
	arc(1, palette.Border)
	arc(share, palette.Team(player))
	p.Batch.Flush(p.Target, paint.Smooth)
	portrait(p, f.stats, colour, centre, 21)
	x := p.Text(left, r.Min.Y+12, p.Shorten(f.stats.Ability.Name, right-left-14, ui.Value), ui.Value.In(name))
	p.TextBefore(right, r.Min.Y+12, p.Shorten(p.Labels[b.Action], right-x-3, smallValue), smallValue.In(palette.Rim))
	p.Text(left, r.Min.Y+27, p.Shorten(f.status(), right-left+4, small), small.In(status))
}

// explainAbility says what an ability does, and gives its figures.
func explainAbility(a *game.Ability) (e explanation, figures string) {
	if a.Damage > 0 {
		figures = fmt.Sprintf("%d damage   ", a.Damage)
	}
	if a.Aimed() {
		figures += "range " + tiles(a.Range) + "   "
	} else if a.Radius > 0 {
		figures += "radius " + tiles(a.Radius) + "   "
	}
	return explanation{a.Name, a.Role}, figures + fmt.Sprintf("every %g s", a.Cooldown.Seconds())
}

// Denial says why an ability was not used.
func Denial(kinds *game.Kinds, s casting.Stock, byHost bool) Notice {
	name := kinds.Ability(s.Kind).Name
	switch {
	case byHost:
		return Notice{name + " refused", "by the host: " + s.Verdict.String(), palette.Alert}
	case s.Verdict == game.OnCooldown:
		return Notice{name + " is not ready", fmt.Sprintf("%d s to go", wholeSeconds(s.Wait)), palette.Smooth}
	}
	return Notice{"Cannot " + name, s.Verdict.String(), palette.Smooth}
}
