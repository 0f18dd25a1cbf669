package render

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/casting"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/sound"
)

// noAim is the zero verb, which needs no place and so is never aimed.
const noAim = game.Stop

// teachingRange is how near an enemy is, in tiles, when abilities become worth a hint.
const teachingRange = 12

// aiming is the order that waits for a click to say where, and the abilities that may be cast.
type aiming struct {
	*orders
	hint   *hud.Hint
	excuse func(time.Time) // has the next click select nothing

	verb     game.Verb // what the next click orders, or noAim
	kind     game.Kind // whose ability, if the verb is Cast
	chaining bool      // the aim lasts only as long as Shift is held

	roster             casting.Roster
	ability, recalling casting.Stock // as of the view
}

func (a *aiming) commandByKey(pressed input.Actions) {
	switch {
	case pressed.Has(input.Stop):
		a.halt(game.Stop)
	case pressed.Has(input.Hold):
		a.halt(game.Hold)
	case pressed.Has(input.AttackMove):
		a.aimWalk(game.AttackMove)
	case pressed.Has(input.Patrol):
		a.aimWalk(game.Patrol)
	}
	if a.hasCore && pressed.Has(input.Rally) {
		a.verb = game.Rally
		a.cue(sound.Click)
	}
}

func (a *aiming) halt(verb game.Verb) {
	a.verb = noAim
	a.task(game.Order{Verb: verb}, sound.Move)
}

// cancel drops the aim, and reports whether there was one.
func (a *aiming) cancel() bool {
	if a.verb == noAim {
		return false
	}
	a.verb = noAim
	a.cue(sound.Halt)
	return true
}

// began reports whether an action is the one that started the aim.
func (a *aiming) began(action input.Action) bool {
	verb, aims := aimedBy[action]
	return aims && verb == a.verb
}

var aimedBy = map[input.Action]game.Verb{input.AttackMove: game.AttackMove, input.Patrol: game.Patrol, input.Cast: game.Cast, input.Rally: game.Rally}

// click takes a left click out of the input, if an order was waiting for it.
func (a *aiming) click(in *input.State, at target) {
	if a.chaining && !in.Shift {
		a.verb, a.chaining = noAim, false
	}
	if a.verb != noAim && in.Left.Pressed {
		a.fire(at, in.Shift)
		in.Left.Pressed = false
	}
}

// fire gives the order that was being aimed. With shift it stays aimed, for the
// next waypoint or the next caster, until shift is let go.
func (a *aiming) fire(at target, shift bool) {
	switch a.verb {
	case game.Rally:
		a.rally(at.place)
		a.verb = noAim
		return
	case game.Cast:
		a.cast(at.place)
	default:
		a.send(a.verb, at, shift)
	}
	if a.chaining = shift; !shift {
		a.verb = noAim
	}
}

// aimWalk has the next click give the selected units an order.
func (a *aiming) aimWalk(verb game.Verb) {
	if len(a.selection.Movers(a.view)) == 0 {
		a.refuse(hud.NothingSelected)
		return
	}
	a.verb = verb
	a.cue(sound.Click)
}

func (a *aiming) castByKey(pressed input.Actions, cursor predict.Vec) {
	if pressed.Has(input.NextAbility) && a.roster.Cycle(a.view, a.selection) {
		if a.kind = a.stock().Kind; a.verb == game.Cast && !a.view.Rules.Kinds.Ability(a.kind).Aimed() {
			a.verb = noAim
		}
		a.cue(sound.Click)
	}
	if pressed.Has(input.Cast) {
		// The key passes from kind to kind, so a player cannot always know that no
		// click is wanted. That click must not drop the army in the middle of a fight.
		if a.beginCast(cursor); a.verb == noAim && a.selection.Len() > 0 {
			a.excuse(a.now)
		}
	}
	if pressed.Has(input.Recall) {
		a.recall()
	}
}

// stock returns how ready the active ability is. One that is being aimed stays active.
func (a *aiming) stock() casting.Stock {
	return a.roster.Choose(a.view, a.selection, a.verb == game.Cast)
}

// beginCast starts to aim the active ability, or casts it if it needs no aim.
func (a *aiming) beginCast(cursor predict.Vec) {
	switch stock := a.stock(); {
	case stock.Units == 0:
		a.refuse(hud.NothingSelected)
	case stock.Ready == 0:
		a.deny(stock)
	case a.view.Rules.Kinds.Ability(stock.Kind).Aimed():
		a.verb, a.kind, a.chaining, a.refusal = game.Cast, stock.Kind, false, hud.Refusal{}
		a.cue(sound.Click)
	default:
		a.verb = noAim
		a.cast(cursor)
	}
}

// cast names a single unit, so that the one that was previewed is the one that casts.
func (a *aiming) cast(place predict.Vec) {
	caster := a.roster.Caster(a.view, a.selection, place)
	if caster == nil {
		a.deny(a.stock())
		return
	}
	if !a.view.Rules.Kinds.Ability(caster.Kind).Aimed() {
		place = caster.Pos
	}
	if a.order(game.Order{Verb: game.Cast, Units: []game.UnitID{caster.ID}, To: a.onMap(place)}, sound.Click) {
		a.roster.Spend(caster, a.played)
		a.hint.Learnt(a.now)
	}
}

func (a *aiming) recall() {
	switch stock, core := a.roster.Recall(a.view, a.selection); {
	case stock.Units == 0:
		a.refuse(hud.NothingSelected)
	case stock.Ready == 0:
		a.deny(stock)
	case a.order(game.Order{Verb: game.Recall, Units: a.selection.Movers(a.view)}, sound.Click):
		a.verb = noAim
		a.roster.Spend(core, a.played)
	}
}

// previewed returns the unit that would cast at a place, while its ability is being
// aimed. One that is never aimed is previewed while the cursor is on its button.
func (a *aiming) previewed(place predict.Vec) *online.Unit {
	if a.cursor == input.Nowhere {
		return nil
	}
	if _, button := a.layout.At(a.cursor); a.verb == game.Cast || button == hud.For(input.Cast) && !a.view.Rules.Kinds.Ability(a.ability.Kind).Aimed() {
		return a.roster.Caster(a.view, a.selection, place)
	}
	return nil
}

// follow drops an aim that a new view has left with nobody to act on it.
func (a *aiming) follow() {
	if a.verb.IsTask() && a.selection.Len() == 0 || a.verb == game.Rally && !a.hasCore {
		a.verb = noAim
	}
	a.roster.Update(a.view, a.played)
	a.ability = a.stock()
	a.recalling, _ = a.roster.Recall(a.view, a.selection)
	if a.verb == game.Cast && (a.ability.Units == 0 || a.ability.Kind != a.kind) {
		a.verb = noAim
		a.excuse(a.now)
	}
	if a.ability.Ready > 0 && a.hint.WouldTeach(a.now) {
		place, _ := a.selection.Centre(a.view)
		if tiles, _ := casting.EnemyDistance(a.view, place); tiles <= teachingRange {
			a.hint.Teach(a.now)
		}
	}
}
