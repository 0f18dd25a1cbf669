package render

import (
	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/casting"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
)

// teachingRange is how near an enemy is, in tiles, when abilities become worth a hint.
const teachingRange = 12

func (m *match) castByKey(pressed input.Actions) {
	if pressed.Has(input.NextAbility) && m.roster.Cycle(m.view, &m.selection) {
		if m.aimed = m.stock().Kind; m.aim == game.Cast && !casting.Aimed(m.aimed) {
			m.aim = noAim
		}
		m.cue(cueClick)
	}
	if pressed.Has(input.Cast) {
		// The key passes from kind to kind, so a player cannot always know that no
		// click is wanted. That click must not drop the army in the middle of a fight.
		if m.beginCast(); m.aim == noAim && m.selection.Len() > 0 {
			m.gesture.Excuse(m.now)
		}
	}
	if pressed.Has(input.Recall) {
		m.recall()
	}
}

// stock returns how ready the active ability is. One that is being aimed stays active.
func (m *match) stock() casting.Stock {
	return m.roster.Choose(m.view, &m.selection, m.aim == game.Cast)
}

// beginCast starts to aim the active ability, or casts it if it needs no aim.
func (m *match) beginCast() {
	switch stock := m.stock(); {
	case stock.Units == 0:
		m.refuse(hud.NothingSelected)
	case stock.Ready == 0:
		m.deny(stock)
	case casting.Aimed(stock.Kind):
		m.aim, m.aimed, m.chaining, m.refusal = game.Cast, stock.Kind, false, 0
		m.cue(cueClick)
	default:
		m.aim = noAim
		place, _, _ := m.pointedAt()
		m.cast(place)
	}
}

// cast names a single unit, so that the one that was previewed is the one that casts.
func (m *match) cast(place predict.Vec) {
	caster := m.roster.Caster(m.view, &m.selection, place)
	if caster == nil {
		m.deny(m.stock())
		return
	}
	if !casting.Aimed(caster.Kind) {
		place = caster.Pos
	}
	if m.order(game.Order{Verb: game.Cast, Units: []game.UnitID{caster.ID}, To: m.onMap(place)}, cueClick) {
		m.roster.Spend(caster, m.now)
		m.hint.Learnt(m.now)
	}
}

func (m *match) recall() {
	switch stock, core := m.roster.Recall(m.view, &m.selection); {
	case stock.Units == 0:
		m.refuse(hud.NothingSelected)
	case stock.Ready == 0:
		m.deny(stock)
	case m.order(game.Order{Verb: game.Recall, Units: m.selection.Movers(m.view)}, cueClick):
		m.aim = noAim
		m.roster.Spend(core, m.now)
	}
}

// deny answers at once a press that the host would only refuse a round trip later.
func (m *match) deny(stock casting.Stock) {
	m.denied = stock
	m.refuse(hud.NotReady)
}

// followAbilities brings casting up to date with a new view.
func (m *match) followAbilities() {
	m.roster.Update(m.view, m.now)
	m.ability = m.stock()
	m.recalling, _ = m.roster.Recall(m.view, &m.selection)
	if m.aim == game.Cast && (m.ability.Units == 0 || m.ability.Kind != m.aimed) {
		m.aim = noAim
		m.gesture.Excuse(m.now)
	}

	for _, e := range m.view.Events {
		if e.Kind == client.Refused {
			// The event has a sound of its own, so there is no cue.
			m.denied = casting.Stock{Kind: e.UnitKind, Verdict: e.Verdict}
			m.refusal, m.refusedAt = hud.HostRefused, m.now
		}
	}
	if m.ability.Ready > 0 && m.hint.WouldTeach(m.now) {
		place, _ := m.selection.Centre(m.view)
		if tiles, _ := casting.EnemyDistance(m.view, place); tiles <= teachingRange {
			m.hint.Teach(m.now)
		}
	}
}

// previewed returns the unit that would cast at a place, while its ability is being
// aimed. One that is never aimed is previewed while the cursor is on its button.
func (m *match) previewed(place predict.Vec) *client.Unit {
	if _, button := m.layout.At(m.cursor); m.aim == game.Cast || button == hud.For(input.Cast) && !casting.Aimed(m.ability.Kind) {
		return m.roster.Caster(m.view, &m.selection, place)
	}
	return nil
}
