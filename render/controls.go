package render

import (
	"example.com/headstart/game"
	"example.com/headstart/render/internal/dial"
	"example.com/headstart/render/internal/input"
)

// control acts on one frame's input. Switches and the selection go before
// orders, so that all three work together within one slow frame.
func (m *match) control(in *input.State) {
	m.switches(in.Pressed)

	m.gesture.Update(&m.selection, in, m.view, m.camera)
	if in.Pressed.Has(input.SelectArmy) {
		m.selection.All(m.view)
	}

	switch {
	case in.Right.Pressed:
		// The host would move the goal onto the map; doing it here puts the marker there too.
		to, size := m.camera.ToMap(in.Cursor), mapSize(m.view)
		m.order(game.Move, game.At(min(max(to.X, 0), size.X), min(max(to.Y, 0), size.Y)))
	case in.Pressed.Has(input.Stop):
		m.order(game.Stop, game.Vec{})
	case in.Pressed.Has(input.Hold):
		m.order(game.Hold, game.Vec{})
	}
}

func (m *match) switches(pressed input.Actions) {
	if pressed.Has(input.TogglePrediction) {
		m.client.SetPrediction(!m.view.Predicting)
	}
	if pressed.Has(input.ToggleGhosts) {
		m.ghosts = !m.ghosts
	}
	if pressed.Has(input.ToggleHelp) {
		m.help = !m.help
	}
	m.wantsMenu = pressed.Has(input.Menu)
	if pressed.Has(input.Cancel) {
		m.cancel()
	}
	if before := m.link.Conditions(); dial.Turn(before, pressed) != before {
		m.link.Set(dial.Turn(before, pressed))
	}
	if pressed.Has(input.CutLink) {
		m.link.Cut(dial.Outage)
	}
}

// cancel undoes one thing a press, the uppermost first.
func (m *match) cancel() {
	switch {
	case m.help:
		m.help = false
	case m.hint.Showing(m.now):
		m.hint.Dismiss(m.now)
	case m.selection.Len() > 0:
		m.selection.Clear()
	default:
		m.wantsMenu = true
	}
}

// order gives an order to the selected units.
func (m *match) order(verb game.Verb, to game.Vec) {
	if m.selection.Len() == 0 {
		return
	}
	order := game.Order{Verb: verb, Units: m.selection.Units(), To: to}
	if err := m.client.Order(order); err != nil {
		m.refusedUntil = m.now.Add(refusalTime)
		return
	}
	m.effects.Order(order, m.view, m.now)
}
