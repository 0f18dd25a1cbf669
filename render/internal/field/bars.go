package field

import (
	"math"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// bars draws shield over hull above each unit that is hurt, hovered, or one of a few selected.
// In a crowd, where they would hide the units, a hurt one shows only its hull.
func (p *Painter) bars() {
	const few = 3
	for _, f := range p.visible {
		stats := f.stats
		asked := f.ID == p.scene.Hovered || f.selected && p.scene.Selection.Len() <= few || f.Kind == game.Core && f.Shield < stats.Shield
		hurt := f.Hull < stats.Hull || f.Shield < stats.Shield && p.detail == full
		if p.detail == sparse && f.Kind != game.Core {
			hurt = f.Hull < stats.Hull/2
		}
		if !asked && !hurt {
			continue
		}
		width, thick := math.Round(2.1*stats.Radius.Tiles()*p.tile), max(math.Round(p.tile/16), p.hair)
		if f.Kind == game.Core {
			thick *= 2
		}
		at, size := p.aloft(f)
		at = at.Sub(pixel.Pt(width/2, (min(p.ringRadius(f.Kind), 1.35)+0.08)*size+thick)).Round()
		hull, back := min(float64(f.Hull)/float64(stats.Hull), 1), pixel.Box(at.X, at.Y, width, thick)
		shielded := f.Shield > 0 && (asked || p.detail == full)
		if shielded {
			back.Min.Y -= thick + p.hair
		}
		p.batch.Fill(back.Grow(p.hair), palette.Black.Fade(0.7))
		p.batch.Fill(pixel.Box(at.X, at.Y, math.Ceil(width*hull), thick), hullColour(hull))
		if shielded {
			shield := min(float64(f.Shield)/float64(stats.Shield), 1)
			p.batch.Fill(pixel.Box(at.X, back.Min.Y, math.Ceil(width*shield), thick), palette.Shield)
		}
	}
}

// singledOut reports whether a unit is selected, and there is room to show more of it than a ring.
func (p *Painter) singledOut(f figure) bool {
	const squad = 24
	return f.selected && (p.detail == full || p.scene.Selection.Len() <= squad)
}

func hullColour(share float64) palette.Color {
	switch {
	case share > 0.6:
		return palette.Healthy
	case share > 0.3:
		return palette.Hurt
	default:
		return palette.Dying
	}
}
