package hud

import (
	"fmt"
	"strconv"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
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
	owners  [game.MaxWells]palette.Livery
	teams   int
	sides   [game.MaxPlayers]side
}

// side is one team's standing.
type side struct {
	colour palette.Color
	name   string
	score  game.Score
	out    bool
}

const figuresHeight, scoresHeight = 34, 22

func barFor(s *State) topBar {
	v, e, colours := s.View, &s.View.Status.Economy, s.Teams()
	b := topBar{
		economy: s.HasCore, energy: e.Energy, income: e.Income, supply: e.Supply, limit: v.Rules.MaxSupply(),
		contest: len(v.Rules.Starts) > 0, clock: v.Elapsed.Truncate(time.Second), wells: len(v.Rules.Wells), target: v.Rules.WinningScore(),
	}
	switch {
	case !v.Watching || s.HasCore: // a replay shows the means of the player whose fog it has
	case s.Replay && !s.Spectating:
		b.watching = say.Text("topbar.replay")
	default:
		b.watching = say.Text("topbar.spectating")
	}
	if v.Status.Result.Over() {
		b.clock = v.Rules.TickRate.Duration(v.Status.Result.Tick).Truncate(time.Second)
	}
	for i := range b.wells {
		b.owners[i] = colours[v.Status.Wells[i].Owner]
	}
	var listed [game.MaxPlayers + 1]bool
	list := func(p game.Player) {
		if team := v.Rules.Team(p); !listed[team] {
			b.sides[b.teams] = side{colours.Of(p), teamName(v, p), v.Status.Scores[team], v.Status.Out[p]}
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
		return say.Text("topbar.you")
	}
	for i := range v.Rules.Starts {
		if other := game.Player(i + 1); other != p && !v.Rules.Hostile(p, other) {
			return say.Text("topbar.team", v.Rules.Team(p))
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
	add(b.economy, &supplyFigure, pixel.Box(120, 0, 85, figuresHeight))
	add(b.wells > 0, &wellsFigure, pixel.Box(205, 0, 125, figuresHeight))
	add(b.scored(), &scoreFigure, pixel.Box(0, figuresHeight, barWidth, scoresHeight))
	add(b.scored(), &scoreFigure, pixel.Box(330, 0, barWidth-330, figuresHeight))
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
		p.Text(max(x, 52)+5, y+1, say.Text("topbar.income", b.income), small)

		colour := b.supplyColour()
		troop(p, 128, y, colour)
		x = p.Text(141, y, strconv.Itoa(int(b.supply)), ui.Title.In(colour))
		p.Text(x+2, y+1, fmt.Sprintf("/%d", b.limit), small)
	}
	for i, owner := range b.owners[:b.wells] {
		x, colour := 268+15*(float64(i)-float64(b.wells-1)/2), owner.Colour()
		if owner == palette.Nobody {
			colour = colour.Shade(0.55)
		}
		p.Disc(x, y, 6, colour)
		p.Disc(x, y, 4.5, palette.Panel)
		if owner != palette.Nobody {
			p.Disc(x, y, 3.2, colour)
		}
	}
	b.drawClock(p, size.X-ui.Padding, y, ui.Title)
	if b.scored() {
		b.drawScores(p, size.X)
	}
}

func (b topBar) supplyColour() palette.Color {
	if b.supply >= b.limit {
		return palette.Alert
	}
	return palette.Text
}

// drawClock writes the time, and the limit of a match that has one, so as to end at x.
func (b topBar) drawClock(p pen, x, y float64, style ui.Style) {
	if b.contest {
		x = p.TextBefore(x, y+(style.Size-small.Size)/4, " / "+ui.Clock(game.TimeLimit), small)
		if game.TimeLimit-b.clock <= time.Minute {
			style = style.In(palette.Smooth)
		}
	}
	p.TextBefore(x, y, ui.Clock(b.clock), style)
}

func (s side) standing() (string, palette.Color) {
	if s.out {
		return say.Text("topbar.out"), s.colour.Shade(0.5)
	}
	return strconv.Itoa(int(s.score)), s.colour
}

func (b topBar) drawScores(p pen, width float64) {
	const y, between, nameWidth = figuresHeight + scoresHeight/2 - 2, 16, 72
	end := p.TextBefore(width-ui.Padding, y, say.Text("topbar.of", b.target), small)
	pitch := (end - ui.Padding) / float64(b.teams)
	for i, s := range b.sides[:b.teams] {
		x := ui.Padding + float64(i)*pitch
		figure, colour := s.standing()
		left := x
		if b.teams == 2 {
			left = p.Text(x, y, p.Shorten(s.name, nameWidth, small), small) + 5
		}
		p.TextBefore(x+pitch-between, y, figure, smallValue.In(colour))
		right := x + pitch - between - max(p.Width(figure, smallValue), 20) - 5
		p.Gauge(pixel.Box(left, y-3, right-left, 6), float64(s.score)/float64(b.target), colour)
	}
}

// fingerBar is the same in one row of targets. It leaves the wells to the minimap.
type fingerBar struct {
	bar   topBar
	width float64
}

func (f fingerBar) buttons() (buttons []placed) {
	for i, about := range [...]*explanation{&energyFigure, &supplyFigure, &scoreFigure} {
		if about == &scoreFigure && f.bar.scored() || about != &scoreFigure && f.bar.economy {
			buttons = append(buttons, placed{Button: Button{about: about}, rect: pixel.Box(f.width*float64(i)/3, 0, f.width/3, target)})
		}
	}
	return buttons
}

func (f fingerBar) draw(p pen, size pixel.Point) {
	const edge = 6
	b, y := &f.bar, size.Y/2
	p.Backdrop(size, palette.Border)
	if b.scored() {
		y = 12
		pitch := (p.TextBefore(size.X-edge, 32, say.Text("topbar.of", b.target), small) - edge) / float64(b.teams)
		for i, s := range b.sides[:b.teams] {
			x := edge + pitch*float64(i)
			figure, colour := s.standing()
			p.Text(x, 28, figure, smallValue.In(colour))
			p.Gauge(pixel.Box(x, 36, pitch-5, 3), float64(s.score)/float64(b.target), colour)
		}
	}
	if b.watching != "" {
		p.Text(edge, y, b.watching, ui.Value.In(palette.Predicted))
	} else if b.economy {
		bolt(p, edge+4, y, 6, energyColour)
		x := p.Text(edge+10, y, count(int(b.energy)), ui.Value.In(energyColour))
		p.Text(x+3, y, fmt.Sprintf("+%d", b.income), small)
		x = size.X/2 - 28
		troop(p, x, y, b.supplyColour())
		p.Text(x+9, y, fmt.Sprintf("%d/%d", b.supply, b.limit), smallValue.In(b.supplyColour()))
	}
	b.drawClock(p, size.X-edge, y, smallValue)
}
