package hud

import (
	"fmt"
	"strconv"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// topBar shows the player's means, and how the match stands.
type topBar struct {
	watching       string // what a spectator sees in place of the means
	economy        bool   // the player has a Core
	energy, income game.Energy
	supply, limit  game.Supply

	contest bool // the match can be won
	clock   time.Duration
	target  game.Score
	wells   int
	owners  [game.MaxWells]game.Player
	teams   int
	sides   [game.MaxPlayers]side
}

// side is one team's standing.
type side struct {
	leader game.Player // whose colour it wears
	name   string
	score  game.Score
	out    bool
}

const figuresHeight, scoresHeight = 34, 22

func barFor(s *State) topBar {
	v, e := s.View, &s.View.Status.Economy
	b := topBar{
		economy: s.HasCore, energy: e.Energy, income: e.Income, supply: e.Supply, limit: v.Rules.MaxSupply(),
		contest: len(v.Rules.Starts) > 0, clock: v.Elapsed.Truncate(time.Second), wells: len(v.Rules.Wells), target: v.Rules.WinningScore(),
	}
	switch {
	case !v.Watching || s.HasCore: // a replay shows the means of the player whose fog it has
	case s.Replay && !s.Spectating:
		b.watching = "Replay"
	default:
		b.watching = "Spectating"
	}
	if v.Status.Result.Over() {
		b.clock = v.Rules.TickRate.Duration(v.Status.Result.Tick).Truncate(time.Second)
	}
	for i := range b.wells {
		b.owners[i] = v.Status.Wells[i].Owner
	}
	var listed [game.MaxPlayers + 1]bool
	list := func(p game.Player) {
		if team := v.Rules.Team(p); !listed[team] {
			b.sides[b.teams] = side{p, teamName(v, p), v.Status.Scores[team], v.Status.Out[p]}
			b.teams, listed[team] = b.teams+1, true
		}
	}
	list(v.Player)
	for i := range v.Rules.Starts {
		list(game.Player(i + 1))
	}
	return b
}

// teamName returns what to call the team that p leads.
func teamName(v *online.View, p game.Player) string {
	if p == v.Player && !v.Watching {
		return "You"
	}
	for i := range v.Rules.Starts {
		if other := game.Player(i + 1); other != p && !v.Rules.Hostile(p, other) {
			return fmt.Sprint("Team ", v.Rules.Team(p))
		}
	}
	return name(v, p)
}

func (b topBar) scored() bool { return b.contest && b.wells > 0 }

func (b topBar) buttons() (buttons []placed) {
	add := func(shown bool, about *explanation, r pixel.Rect) {
		if shown {
			buttons = append(buttons, placed{Button: Button{about: about}, rect: r})
		}
	}
	add(b.economy, &energyFigure, pixel.Box(0, 0, 120, figuresHeight))
	add(b.economy, &supplyFigure, pixel.Box(120, 0, 95, figuresHeight))
	add(b.wells > 0, &wellsFigure, pixel.Box(215, 0, 130, figuresHeight))
	add(b.scored(), &scoreFigure, pixel.Box(0, figuresHeight, barWidth, scoresHeight))
	add(b.scored(), &scoreFigure, pixel.Box(345, 0, barWidth-345, figuresHeight))
	return buttons
}

func (b topBar) height() float64 {
	if b.scored() {
		return figuresHeight + scoresHeight
	}
	return figuresHeight
}

func (b topBar) draw(p pen, size pixel.Point) {
	const y = figuresHeight/2 + 1
	p.Backdrop(size, palette.Border)
	if b.watching != "" {
		p.Text(ui.Padding, y, b.watching, ui.Title.In(palette.Predicted))
	} else if b.economy {
		bolt(p, 18, y, 7.5, energyColour)
		x := p.Text(29, y, strconv.Itoa(int(b.energy)), ui.Title.In(energyColour))
		p.Text(max(x, 52)+5, y+1, fmt.Sprintf("+%d/s", b.income), small)

		colour := palette.Text
		if b.supply >= b.limit {
			colour = palette.Alert
		}
		troop(p, 136, y, colour)
		x = p.Text(149, y, strconv.Itoa(int(b.supply)), ui.Title.In(colour))
		p.Text(x+2, y+1, fmt.Sprintf("/%d", b.limit), small)
	}
	for i, owner := range b.owners[:b.wells] {
		x, colour := 282+15*(float64(i)-float64(b.wells-1)/2), palette.Team(owner)
		if owner == game.Neutral {
			colour = colour.Shade(0.55)
		}
		p.Disc(x, y, 6, colour)
		p.Disc(x, y, 4.5, palette.Panel)
		if owner != game.Neutral {
			p.Disc(x, y, 3.2, colour)
		}
	}
	style := ui.Title
	if b.contest && game.TimeLimit-b.clock <= time.Minute {
		style = style.In(palette.Smooth)
	}
	p.TextBefore(size.X-ui.Padding, y, ui.Clock(b.clock), style)
	if b.scored() {
		b.drawScores(p, size.X)
	}
}

func (b topBar) drawScores(p pen, width float64) {
	const y, between, nameWidth = figuresHeight + scoresHeight/2 - 2, 16, 72
	end := p.TextBefore(width-ui.Padding, y, fmt.Sprintf("of %d", b.target), small)
	pitch := (end - ui.Padding) / float64(b.teams)
	for i, s := range b.sides[:b.teams] {
		x, colour, figure := ui.Padding+float64(i)*pitch, palette.Team(s.leader), strconv.Itoa(int(s.score))
		if s.out {
			colour, figure = colour.Shade(0.5), "out"
		}
		left := x
		if b.teams == 2 {
			left = p.Text(x, y, p.Shorten(s.name, nameWidth, small), small) + 5
		}
		p.TextBefore(x+pitch-between, y, figure, smallValue.In(colour))
		right := x + pitch - between - max(p.Width(figure, smallValue), 20) - 5
		p.Gauge(pixel.Box(left, y-3, right-left, 6), float64(s.score)/float64(b.target), colour)
	}
}
