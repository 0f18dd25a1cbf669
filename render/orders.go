package render

import (
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/hud"
)

// noAim is the zero verb, which needs no place and so is never aimed.
const noAim = game.Stop

// send walks the selected units to a place or, if there is an enemy there, sets them on it.
func (m *match) send(verb game.Verb, place predict.Vec, enemy game.UnitID, queued bool) {
	order, c := game.Order{Verb: verb, To: m.onMap(place), Queued: queued}, cueAttack
	if target := m.view.Find(enemy); target != nil && verb != game.Patrol {
		order.Verb, order.Target, order.To = game.Attack, enemy, m.onMap(target.Pos)
	}
	if order.Verb == game.Move {
		c = cueMove
	}
	m.task(order, c)
}

// aimWalk has the next click give the selected units an order.
func (m *match) aimWalk(verb game.Verb) {
	if len(m.selection.Movers(m.view)) == 0 {
		m.refuse(hud.NothingSelected)
		return
	}
	m.aim = verb
	m.cue(cueClick)
}

func (m *match) halt(verb game.Verb) {
	m.aim = noAim
	m.task(game.Order{Verb: verb}, cueMove)
}

// task gives an order to the selected units, if any of them can take it.
func (m *match) task(order game.Order, c cue) {
	full := func(id game.UnitID) bool { return !m.view.Find(id).Waypoints.Admits(order.Verb) }
	switch order.Units = m.selection.Movers(m.view); {
	case len(order.Units) == 0:
	case order.Queued && slices.ContainsFunc(order.Units, full):
		m.refuse(hud.TooManyWaypoints)
	default:
		m.order(order, c)
	}
}

func (m *match) build(kind game.Kind) {
	if m.view.Planned.Queued >= game.MaxQueue {
		m.refuse(hud.QueueFull)
		return
	}
	m.order(game.Order{Verb: game.Build, Kind: kind}, cueBuild)
}

func (m *match) unqueue(kind game.Kind) {
	if planned := &m.view.Planned; slices.Contains(planned.Queue[:planned.Queued], kind) {
		m.order(game.Order{Verb: game.Cancel, Kind: kind}, cueCancel)
	}
}

func (m *match) toggleRepeat() {
	verb := game.Repeat
	if m.view.Planned.Repeat {
		verb = game.NoRepeat
	}
	m.order(game.Order{Verb: verb}, cueClick)
}

func (m *match) rally(place predict.Vec) {
	m.order(game.Order{Verb: game.Rally, To: m.view.Rules.Terrain.Nearest(m.onMap(place))}, cueMove)
}

// order gives an order of the user's own, and reports whether it was taken.
func (m *match) order(order game.Order, c cue) bool {
	m.takeOver()
	return m.give(order, c)
}

// give hands an order to the client, and acknowledges it in this same frame.
func (m *match) give(order game.Order, c cue) bool {
	if m.view.Status.Result.Over() {
		return false
	}
	if err := m.client.Order(order); err != nil {
		m.refuse(hud.TooManyOrders)
		return false
	}
	for _, s := range m.sides {
		s.effects.Order(order, s.view, m.now)
	}
	m.cue(c)
	return true
}

func (m *match) refuse(why hud.Refusal) {
	m.refusal, m.refusedAt = why, m.now
	m.cue(cueRefused)
}

// onMap returns the nearest place on the map. The host would move a goal there;
// doing it here puts the marker there too.
func (m *match) onMap(place predict.Vec) game.Vec {
	size := mapSize(m.view)
	return game.At(min(max(place.X, 0), size.X), min(max(place.Y, 0), size.Y))
}
