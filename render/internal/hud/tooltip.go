package hud

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// explanation is what a tooltip says: a title, and at most two lines under it.
type explanation struct{ title, words string }

var explanations = map[Button]explanation{
	For(input.AttackMove):  {"Attack-move", "Then click a place. The units walk there, and fight whatever they meet on the way."},
	For(input.Stop):        {"Stop", "The units drop their orders, but still go for enemies that come near."},
	For(input.Hold):        {"Hold position", "The units stand their ground, and fire only at what is in range."},
	For(input.Patrol):      {"Patrol", "Then click a place. The units go there and back, fighting what they meet. Shift adds a stop."},
	For(input.NextAbility): {"Next ability", "Passes the ability key to the next kind in the selection. The kind that has it is lit."},
	For(input.Repeat):      {"Repeat", "Each finished unit goes back on the queue, so the Core keeps building the same mix."},
	For(input.Rally):       {"Rally point", "Then click where new units should gather. With the Core selected, a right click does the same."},

	{Role: delayFigure}: {"The whole delay", "Each part of the last order's way, in ms, until the host's answer to it could be drawn."},

	{Role: energyFigure}: {"Energy", fmt.Sprintf("The Core earns %d a second, and each well %d more. A unit is paid for when work on it starts.", game.CoreIncome, game.WellIncome)},
	{Role: supplyFigure}: {"Supply", "The room that your army takes up. At the cap, the queue waits until a unit is lost."},
	{Role: wellsFigure}:  {"Wells", fmt.Sprintf("Stand on one unopposed for %g s to take it, or %g s from an enemy. Each gives energy, and a point a second.", game.TakeTime.Seconds(), game.SeizeTime.Seconds())},
	{Role: scoreFigure}:  {"Score", fmt.Sprintf("Be first to %d points, or destroy every enemy Core. At %s the higher score wins.", game.WinningScore, clock(game.TimeLimit))},
}

// subject returns the kind of unit that a button is about, if it is about one.
func (b Button) subject(kinds *game.Kinds) (game.Kind, bool) {
	if b.Role == Key {
		return b.Action.Builds(kinds)
	}
	return b.Kind, b.Role == Queued || b.Role == Selected
}

func (b Button) explained(kinds *game.Kinds) bool {
	switch b {
	case castButton.Button, recallButton.Button, For(input.NextFollowing), For(input.NextMending):
		return true
	}
	_, unit := b.subject(kinds)
	return unit || b.Role == graphRow || explanations[b] != explanation{}
}

func (b Button) tooltipHeight(kinds *game.Kinds) float64 {
	switch kind, unit := b.subject(kinds); {
	case !unit:
		return 70
	case kinds.Ability(kind).Name == "":
		return 138
	}
	return 138 + abilityNoteHeight
}

const abilityNoteHeight = 44

// tooltip explains the button under the cursor.
type tooltip struct {
	Button
	explanation
	kinds   *game.Kinds
	aside   string // beside the title
	size    pixel.Point
	several bool // units are selected
}

func tooltipFor(s *State) tooltip {
	l := s.Layout
	t := tooltip{Button: l.hover, kinds: s.View.Rules.Kinds, explanation: explanations[l.hover], size: l.rects[Tooltip].Size(), several: l.summary.units > 1}
	switch l.hover {
	case castButton.Button:
		t.explanation, t.aside = explainAbility(t.kinds.Ability(s.Ability.Kind))
	case recallButton.Button:
		t.explanation, t.aside = explainAbility(t.kinds.Ability(game.Core))
	case For(input.NextFollowing):
		t.explanation, t.aside = followings[s.View.Following], "click for the next way"
	case For(input.NextMending):
		t.explanation, t.aside = mendings[s.View.Mending], "click for the next way"
	}
	if l.hover.Role == graphRow {
		t.explanation = traces[l.hover.Index].explanation
	}
	return t
}

func (t tooltip) Size(*ui.Pen) pixel.Point { return t.size }

func (t tooltip) Draw(p *ui.Pen, size pixel.Point) {
	p.Backdrop(size, palette.Border.Shade(1.6))
	e := t.explanation
	if kind, unit := t.subject(t.kinds); unit {
		stats := t.kinds.Stats(kind)
		e = explanation{stats.Name, stats.Role}
		t.drawStats(p, stats, size.X)
		drawAbilityNote(p, &stats.Ability, size.X)
		p.Rule(size.Y-26, size.X)
		p.Text(ui.Padding, size.Y-13, t.usage(stats), small.In(palette.Rim))
	}
	p.Text(ui.Padding, 17, e.title, ui.Value)
	p.TextBefore(size.X-ui.Padding, 17, t.aside, small)
	paragraph(p, e.words, 38, size.X)
}

func paragraph(p *ui.Pen, words string, top, width float64) {
	for i, line := range p.Wrap(words, width-2*ui.Padding, small) {
		p.Text(ui.Padding, top+16*float64(i), line, small.In(palette.Text.Shade(0.85)))
	}
}

func (t tooltip) drawStats(p *ui.Pen, s *game.Stats, width float64) {
	if s.Cost > 0 {
		x := p.TextBefore(width-ui.Padding, 17, fmt.Sprintf("%d supply   %g s", s.Supply, s.BuildTime.Seconds()), small)
		bolt(p, p.TextBefore(x-10, 17, strconv.Itoa(int(s.Cost)), smallValue.In(energyColour))-6, 17, 4.5, energyColour)
	}
	reach := tiles(s.Range)
	if s.MinRange > 0 {
		reach = tiles(s.MinRange) + "–" + reach
	} else if s.Range <= game.MeleeRange {
		reach = "melee"
	}
	p.Rule(68, width)
	figures := [...]struct{ name, amount string }{
		{"Hull", strconv.Itoa(int(s.Hull))},
		{"Shield", strconv.Itoa(int(s.Shield))},
		{"Armour", strconv.Itoa(int(s.Armour))},
		{"Dmg/s", fmt.Sprintf("%.0f", float64(s.Damage)/s.Reload.Seconds())},
		{"Range", reach},
		{"Speed", tiles(s.Speed)},
	}
	for i, figure := range figures {
		x := ui.Padding + (float64(i)+0.5)*(width-2*ui.Padding)/float64(len(figures))
		p.TextAround(x, 83, figure.amount, ui.Value)
		p.TextAround(x, 99, figure.name, small)
	}
}

// drawAbilityNote says what a kind can cast, which is half the reason to build it.
func drawAbilityNote(p *ui.Pen, a *game.Ability, width float64) {
	if a.Name != "" {
		p.Rule(112, width)
		paragraph(p, strings.TrimSuffix(a.Name+": "+a.Role, ": "), 126, width)
	}
}

func (t tooltip) usage(s *game.Stats) string {
	switch {
	case t.Role == Key:
		return "Click to queue one. Right click to cancel one."
	case t.Role == Queued:
		return "Click to cancel the last " + s.Name + " in the queue."
	case t.several:
		return "Click to keep only these. Shift+click to drop them."
	}
	return "Shields refill out of combat. Hull never heals."
}

func tiles(n game.Fixed) string { return fmt.Sprintf("%.2g", n.Tiles()) }
