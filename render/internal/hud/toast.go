package hud

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/alert"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const fadeTime = 500 * time.Millisecond

// fade returns the opacity of something that is gone after a time.
func fade(left time.Duration) float64 { return min(float64(left)/float64(fadeTime), 1) }

// toast is an alert in a few words.
type toast struct {
	who, words string
	colour     palette.Color
	jump       bool // the key for the last alert goes to this one
}

var snags = map[game.Why]string{
	game.NoWay: "No way to get there", game.Blocked: "The way is blocked", game.LostTarget: "Target lost", game.QueueFull: "Too many waypoints",
}

func toastFor(a alert.Alert, v *online.View) toast {
	t := toast{colour: palette.Alert}
	switch a.Kind {
	case alert.UnitsAttacked:
		t.words = "Units under attack"
	case alert.CoreAttacked:
		t.words = "Core under attack"
	case alert.WellContested:
		t.words, t.colour = "Losing a well", palette.Smooth
	case alert.WellLost:
		t.words = "Well lost"
	case alert.WellTaken:
		t.words, t.colour = "Well taken", palette.Team(a.Player)
	case alert.WellClaimed:
		t.who, t.words, t.colour = who(v, a.Player), " took a well", palette.Team(a.Player)
	case alert.PlayerOut:
		t.who, t.words, t.colour = who(v, a.Player), " is out", palette.Team(a.Player)
	case alert.DefeatNear:
		t.who, t.words = who(v, a.Player), " is close to winning"
	case alert.AllyMet:
		t.words, t.colour = "Your ally starts here", palette.Team(a.Player)
	case alert.Snagged:
		t.words, t.colour = snags[a.Why], palette.Smooth
	case alert.SupplyCapped:
		t.words, t.colour = "Supply is at its cap", palette.Smooth
	}
	return t
}

// who names a player or, where the name is shared, as bots' names are, says whose side it is on.
func who(v *online.View, p game.Player) string {
	for other := game.Player(1); other <= game.MaxPlayers; other++ {
		switch {
		case other == p || p == v.Player || name(v, other) != name(v, p):
		case v.Rules.Hostile(p, v.Player):
			return "An enemy"
		default:
			return "An ally"
		}
	}
	return name(v, p)
}

func (toast) Size(*ui.Pen) pixel.Point { return pixel.Pt(toastWidth, toastHeight) }

func (t toast) Draw(p *ui.Pen, size pixel.Point) {
	const left = 24
	y, right, style := size.Y/2, size.X-4, smallValue
	lamp(p, size, t.colour)
	if t.jump {
		right = p.KeysBefore(right, y, input.LastAlert) - 4
	}
	p.Text(left, y, p.Shorten(t.who, right-left-p.Width(t.words, style), style)+t.words, style)
}

// lamp draws a tinted plate with a light at its left.
func lamp(p *ui.Pen, size pixel.Point, colour palette.Color) {
	p.Plate(pixel.Rect{Max: size}, 6, palette.Panel.Mix(colour, 0.14), palette.Panel.Mix(colour, 0.7))
	p.Sprite(&p.Batch.Atlas.Glow, 13, size.Y/2, 11, colour.Light(0.6))
	p.Sprite(&p.Batch.Atlas.Disc, 13, size.Y/2, 3.5, colour)
}
