package hud

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/alert"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/minimap"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

const fadeTime = 500 * time.Millisecond

// faded returns how far something has faded, from 0 to 1, that is gone after a time.
func faded(left time.Duration) float64 { return max(1-float64(left)/float64(fadeTime), 0) }

// toast is an alert in a few words.
type toast struct {
	words  say.ID
	who    string // its value, if it has one
	colour palette.Color
	jump   bool // the key for the last alert goes to this one
}

var snags = map[game.Why]say.ID{
	game.NoWay: "alert.no_way", game.Blocked: "alert.blocked", game.LostTarget: "alert.lost_target", game.QueueFull: "alert.waypoints",
}

func toastFor(a alert.Alert, s *State) toast {
	name, team := who(s.View, a.Player), s.Teams().Of(a.Player)
	return [...]toast{
		alert.UnitsAttacked: {words: "alert.units_attacked", colour: palette.Alert},
		alert.CoreAttacked:  {words: "alert.core_attacked", colour: palette.Alert},
		alert.WellContested: {words: "alert.well_contested", colour: palette.Smooth},
		alert.WellLost:      {words: "alert.well_lost", colour: palette.Alert},
		alert.WellTaken:     {words: "alert.well_taken", colour: team},
		alert.WellClaimed:   {who: name, words: "alert.well_claimed", colour: team},
		alert.PlayerOut:     {who: name, words: "alert.player_out", colour: team},
		alert.DefeatNear:    {who: name, words: "alert.defeat_near", colour: palette.Alert},
		alert.AllyMet:       {words: "alert.ally_met", colour: team},
		alert.Snagged:       {words: snags[a.Why], colour: palette.Smooth},
		alert.SupplyCapped:  {words: "alert.supply_capped", colour: palette.Smooth},
	}[a.Kind]
}

// toast returns an alert's, and has the minimap mark its place. Call it for the newest first.
func (l *Layout) toast(s *State, a alert.Alert) toast {
	t := toastFor(a, s)
	if a.Placed {
		t.jump = len(l.pings) == 0
		l.pings = append(l.pings, minimap.Ping{Place: a.Place, Colour: t.colour, Age: s.Now.Sub(a.At)})
	}
	return t
}

// who names a player or, where the name is shared, as bots' names are, says whose side it is on.
func who(v *online.View, p game.Player) string {
	for other := game.Player(1); other <= game.MaxPlayers; other++ {
		switch {
		case other == p || p == v.Player || name(v, other) != name(v, p):
		case v.Rules.Hostile(p, v.Player):
			return say.Text("alert.an_enemy")
		default:
			return say.Text("alert.an_ally")
		}
	}
	return name(v, p)
}

func (t toast) draw(p pen, size pixel.Point) {
	const left = 24
	y, right, style := size.Y/2, size.X-4, smallValue
	lamp(p, size, t.colour)
	if p.Touch {
		if t.jump {
			p.chevron(pixel.Pt(right-6, y), 0, palette.Text)
		}
		p.twoLines(left, y, right-left-12, say.Text(t.words, p.Shorten(t.who, 100, style)), style)
		return
	}
	if t.jump {
		right = p.KeysBefore(right, y, input.LastAlert) - 4
	}
	p.Text(left, y, p.naming(t.words, t.who, right-left, style), style)
}

// lamp draws a tinted plate with a light at its left.
func lamp(p pen, size pixel.Point, colour palette.Color) {
	p.Plate(pixel.Rect{Max: size}, 6, palette.Panel.Mix(colour, 0.14), palette.Panel.Mix(colour, 0.7))
	p.Sprite(&p.Batch.Atlas.Glow, 13, size.Y/2, 11, colour.Light(0.6))
	p.Disc(13, size.Y/2, 3.5, colour)
}
