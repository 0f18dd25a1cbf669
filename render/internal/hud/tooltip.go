package hud

import (
	"fmt"
	"strconv"

	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/names"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// explanation is what a tooltip says: a title, and at most two lines under it.
type explanation struct{ title, words say.ID }

func (e explanation) tooltip(values ...any) tooltip {
	return tooltip{title: say.Text(e.title), words: say.Text(e.words, values...)}
}

// explanations has each button's, with other words for a finger where those speak of clicks.
var explanations = map[Button]struct{ title, words, tap say.ID }{
	For(input.AttackMove):  {"tip.attack_move", "tip.attack_move_about", "tip.attack_move_tap"},
	For(input.Stop):        {"order.stop", "tip.stop_about", ""},
	For(input.Hold):        {"tip.hold", "tip.hold_about", ""},
	For(input.Patrol):      {"tip.patrol", "tip.patrol_about", "tip.patrol_tap"},
	For(input.NextAbility): {"tip.next_ability", "tip.next_ability_about", "tip.next_ability_tap"},
	For(input.Repeat):      {"order.repeat", "tip.repeat_about", ""},
	For(input.Rally):       {"tip.rally", "tip.rally_about", "tip.rally_tap"},
	For(input.SelectArmy):  {"order.army", "tip.army_about", ""},
	For(input.SelectCore):  {"unit.core", "tip.queue_about", ""},
	For(input.Group1):      {"tip.group", "tip.group_about", ""},
	For(input.Group2):      {"tip.group", "tip.group_about", ""},
	chipButton:             {"tip.chip", "tip.chip_about", "tip.chip_tap"},
}

var (
	delayFigure  = explanation{"tip.delay", "tip.delay_about"}
	energyFigure = explanation{"tip.energy", "tip.energy_about"}
	supplyFigure = explanation{"tip.supply", "tip.supply_about"}
	wellsFigure  = explanation{"tip.wells", "tip.wells_about"}
	scoreFigure  = explanation{"tip.score", "tip.score_about"}
)

// tooltip explains the button under the cursor. If there is nothing to say, it has no title.
type tooltip struct {
	title, words string
	aside        string      // beside the title
	unit         *game.Stats // that it is about, or nil
	usage        string      // under the unit's figures
}

func tooltipFor(s *State, b Button, touch bool) (t tooltip) {
	kinds := s.View.Rules.Kinds
	either := func(click, tap say.ID) say.ID {
		if touch && tap != "" {
			return tap
		}
		return click
	}
	about := func(kind game.Kind, usage say.ID) tooltip {
		unit := kinds.Stats(kind)
		return tooltip{title: names.Of(unit.Name), words: names.Of(unit.Role), unit: unit, usage: say.Text(usage, names.Of(unit.Name))}
	}
	switch kind, builds := b.Action.Builds(kinds); {
	case builds:
		return about(kind, either("tip.build", "tip.build_tap"))
	case b.Role == Queued:
		return about(b.Kind, either("tip.queued", "tip.queued_tap"))
	case b.Role == Selected && s.Selection.Len() > 1:
		return about(b.Kind, "tip.narrow")
	case b.Role == Selected:
		return about(b.Kind, "tip.healing")
	case b.about == &energyFigure:
		return b.about.tooltip(game.CoreIncome, game.WellIncome)
	case b.about == &wellsFigure:
		return b.about.tooltip(game.TakeTime.Seconds(), game.SeizeTime.Seconds())
	case b.about == &scoreFigure:
		return b.about.tooltip(s.View.Rules.WinningScore(), ui.Clock(game.TimeLimit))
	case b.about != nil:
		return b.about.tooltip()
	case b == For(input.Cast):
		return explainAbility(kinds.Ability(s.Ability.Kind))
	case b == For(input.Recall):
		return explainAbility(kinds.Ability(game.Core))
	case b == For(input.NextFollowing):
		t = followings[s.View.Following].tooltip()
	case b == For(input.NextMending):
		t = mendings[s.View.Mending].tooltip()
	case b == chipButton && s.cardsShown(touch): // it would lie over them
		return tooltip{}
	default:
		e := explanations[b]
		return explanation{e.title, either(e.words, e.tap)}.tooltip()
	}
	t.aside = say.Text(either("tip.next_way", "tip.next_way_tap"))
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
		words := names.Of(a.Name)
		if a.Role != "" {
			words = say.Text("tip.ability", words, names.Of(a.Role))
		}
		paragraph(126, words)
	}
	p.Rule(size.Y-26, size.X)
	p.Text(ui.Padding, size.Y-13, t.usage, small.In(palette.Rim))
}

func drawStats(p pen, s *game.Stats, width float64) {
	if s.Cost > 0 {
		x := p.TextBefore(width-ui.Padding, 17, say.Text("tip.supply_time", s.Supply, s.BuildTime.Seconds()), small)
		bolt(p, p.TextBefore(x-10, 17, strconv.Itoa(int(s.Cost)), smallValue.In(energyColour))-6, 17, 4.5, energyColour)
	}
	reach := tiles(s.Range)
	if s.MinRange > 0 {
		reach = tiles(s.MinRange) + "–" + reach
	} else if s.Range <= game.MeleeRange {
		reach = say.Text("tip.melee")
	}
	p.Rule(68, width)
	figures := [...]struct {
		name   say.ID
		amount string
	}{
		{"tip.hull", strconv.Itoa(int(s.Hull))},
		{"tip.shield", strconv.Itoa(int(s.Shield))},
		{"tip.armour", strconv.Itoa(int(s.Armour))},
		{"tip.damage_rate", fmt.Sprintf("%.0f", float64(s.Damage)/s.Reload.Seconds())},
		{"tip.range", reach},
		{"tip.speed", tiles(s.Speed)},
	}
	for i, figure := range figures {
		x := ui.Padding + (float64(i)+0.5)*(width-2*ui.Padding)/float64(len(figures))
		p.TextAround(x, 83, figure.amount, ui.Value)
		p.TextAround(x, 99, say.Text(figure.name), small)
	}
}

func tiles(n game.Fixed) string { return fmt.Sprintf("%.2g", n.Tiles()) }
