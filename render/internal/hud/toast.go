package hud

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/alert"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

const fadeTime = 500 * time.Millisecond

// faded returns how far something has faded, from 0 to 1, that is gone after a time.
func faded(left time.Duration) float64 { return max(1-float64(left)/float64(fadeTime), 0) }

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
	name, team := who(v, a.Player), palette.Team(a.Player)
	return [...]toast{
		alert.UnitsAttacked: {words: "Units under attack", colour: palette.Alert},
		alert.CoreAttacked:  {words: "Core under attack", colour: palette.Alert},
		alert.WellContested: {words: "Losing a well", colour: palette.Smooth},
		alert.WellLost:      {words: "Well lost", colour: palette.Alert},
		alert.WellTaken:     {words: "Well taken", colour: team},
		alert.WellClaimed:   {who: name, words: " took a well", colour: team},
		alert.PlayerOut:     {who: name, words: " is out", colour: team},
		alert.DefeatNear:    {who: name, words: " is close to winning", colour: palette.Alert},
		alert.AllyMet:       {words: "Your ally starts here", colour: team},
		alert.Snagged:       {words: snags[a.Why], colour: palette.Smooth},
		alert.SupplyCapped:  {words: "Supply is at its cap", colour: palette.Smooth},
	}[a.Kind]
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

func (t toast) draw(p pen, size pixel.Point) {
	const left = 24
	y, right, style := size.Y/2, size.X-4, smallValue
	lamp(p, size, t.colour)
	if t.jump {
		right = p.KeysBefore(right, y, input.LastAlert) - 4
	}
	p.Text(left, y, p.Shorten(t.who, right-left-p.Width(t.words, style), style)+t.words, style)
}

// lamp draws a tinted plate with a light at its left.
func lamp(p pen, size pixel.Point, colour palette.Color) {
	p.Plate(pixel.Rect{Max: size}, 6, palette.Panel.Mix(colour, 0.14), palette.Panel.Mix(colour, 0.7))
	p.Sprite(&p.Batch.Atlas.Glow, 13, size.Y/2, 11, colour.Light(0.6))
	p.Disc(13, size.Y/2, 3.5, colour)
}
