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
}

var (
	delayFigure  = explanation{"The whole delay", "Each part of the last order's way, in ms, until the host's answer to it could be drawn."}
	energyFigure = explanation{"Energy", fmt.Sprintf("The Core earns %d a second, and each well %d more. A unit is paid for when work on it starts.", game.CoreIncome, game.WellIncome)}
	supplyFigure = explanation{"Supply", "The room that your army takes up. At the cap, the queue waits until a unit is lost."}
	wellsFigure  = explanation{"Wells", fmt.Sprintf("Stand on one unopposed for %g s to take it, or %g s from an enemy. Each gives energy, and a point a second.", game.TakeTime.Seconds(), game.SeizeTime.Seconds())}
	scoreFigure  = explanation{"Score", fmt.Sprintf("Be first to fill your bar, or destroy every enemy Core. At %s the higher score wins.", ui.Clock(game.TimeLimit))}
)

// tooltip explains the button under the cursor. If there is nothing to say, it has no title.
type tooltip struct {
	explanation
	aside string      // beside the title
	unit  *game.Stats // that it is about, or nil
	usage string      // under the unit's figures
}

func tooltipFor(s *State, b Button) tooltip {
	kinds := s.View.Rules.Kinds
	about := func(kind game.Kind, usage string) tooltip {
		unit := kinds.Stats(kind)
		return tooltip{explanation: explanation{unit.Name, unit.Role}, unit: unit, usage: usage}
	}
	t := tooltip{explanation: explanations[b]}
	switch kind, builds := b.Action.Builds(kinds); {
	case builds:
		return about(kind, "Click to queue one. Right click to cancel one.")
	case b.Role == Queued:
		return about(b.Kind, "Click to cancel the last "+kinds.Stats(b.Kind).Name+" in the queue.")
	case b.Role == Selected && s.Selection.Len() > 1:
		return about(b.Kind, "Click to keep only these. Shift+click to drop them.")
	case b.Role == Selected:
		return about(b.Kind, "Shields refill out of combat. Hull never heals.")
	case b.about != nil:
		t.explanation = *b.about
	case b == castButton.Button:
		t.explanation, t.aside = explainAbility(kinds.Ability(s.Ability.Kind))
	case b == recallButton.Button:
		t.explanation, t.aside = explainAbility(kinds.Ability(game.Core))
	case b == For(input.NextFollowing):
		t.explanation, t.aside = followings[s.View.Following], "click for the next way"
	case b == For(input.NextMending):
		t.explanation, t.aside = mendings[s.View.Mending], "click for the next way"
	}
	return t
}

func (t tooltip) height() float64 {
	const plain, withFigures, abilityNote = 70, 138, 44
	switch {
	case t.unit == nil:
		return plain
	case t.unit.Ability.Name == "":
		return withFigures
	}
	return withFigures + abilityNote
}

func (t tooltip) draw(p pen, size pixel.Point) {
	paragraph := func(top float64, words string) {
		p.paragraph(ui.Padding, top, size.X-2*ui.Padding, 16, words, palette.Text.Shade(0.85))
	}
	p.Backdrop(size, palette.Border.Shade(1.6))
	p.Text(ui.Padding, 17, t.title, ui.Value)
	p.TextBefore(size.X-ui.Padding, 17, t.aside, small)
	paragraph(38, t.words)
	if t.unit == nil {
		return
	}
	drawStats(p, t.unit, size.X)
	if a := &t.unit.Ability; a.Name != "" { // what a kind can cast is half the reason to build it
		p.Rule(112, size.X)
		paragraph(126, strings.TrimSuffix(a.Name+": "+a.Role, ": "))
	}
	p.Rule(size.Y-26, size.X)
	p.Text(ui.Padding, size.Y-13, t.usage, small.In(palette.Rim))
}

func drawStats(p pen, s *game.Stats, width float64) {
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

func tiles(n game.Fixed) string { return fmt.Sprintf("%.2g", n.Tiles()) }
