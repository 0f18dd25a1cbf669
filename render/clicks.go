package render

import (
	"example.com/headstart/game"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/selection"
)

// clickPanels takes the clicks that land on a panel out of the input, but for
// the minimap's. A button that stands for a key becomes a press of that key.
func (m *match) clickPanels(in *input.State) {
	part, button := m.layout.At(in.Cursor)
	left, right := in.Left.Pressed, in.Right.Pressed
	if part == hud.Field || part == hud.Minimap || !left && !right {
		return
	}
	in.Left.Pressed, in.Right.Pressed = false, false

	switch kind, builds := hud.Builds(button.Action); {
	case right && m.aim != noAim:
		m.aim = noAim
		m.cue(cueCancel)
	case button.Role == hud.Queued:
		m.unqueue(button.Kind)
	case right && builds:
		m.unqueue(kind)
	case right:
	case button.Role == hud.Key:
		in.Pressed = in.Pressed.With(button.Action)
	case part == hud.Knobs, part == hud.Inspector, part == hud.LessonCard:
		m.clickInstrument(button)
	case button.Role == hud.Selected && m.selection.Len() > 1:
		m.selection.Narrow(m.view, button.Kind, in.Shift)
		m.selected()
	case part == hud.Help:
		m.help = false
	case part == hud.HintStrip:
		m.hint.Dismiss(m.now)
		m.hintsOver = true
	case part >= hud.Toast:
		if alerts, i := m.alerts.Showing(m.now), int(part-hud.Toast); i < len(alerts) && alerts[i].Placed {
			m.camera.LookAt(alerts[i].Place)
		}
	}
}

// clickMap acts on the clicks on the field and on the minimap, which order alike.
func (m *match) clickMap(in *input.State) {
	place, enemy, onMinimap := m.pointedAt()
	if m.chaining && !in.Shift {
		m.aim, m.chaining = noAim, false
	}
	if m.aim != noAim && in.Left.Pressed {
		m.fire(place, enemy, in.Shift)
		in.Left.Pressed = false
	}
	if onMinimap && in.Left.Pressed {
		m.panning, in.Left.Pressed = true, false
	}
	if m.panning {
		m.camera.LookAt(m.layout.Map.ToMap(in.Cursor))
		m.panning = in.Left.Down
	}

	if !in.Focused && !in.Left.Down && !in.Left.Released {
		// A menu or another window has taken the mouse: the box was never finished.
		m.gesture.Drop()
	}
	if on := m.pointed(); m.gesture.Update(&m.selection, in, on.view, on.camera, m.now) {
		m.selected()
	}

	switch {
	case !in.Right.Pressed:
	case m.aim != noAim:
		m.aim = noAim
		m.cue(cueCancel)
	case m.selection.Len() > 0 && len(m.selection.Movers(m.view)) == 0:
		m.rally(place)
	default:
		m.send(game.Move, place, enemy, in.Shift)
	}
}

// pointedAt returns the place under the cursor, and the enemy there or 0. A
// minimap is too coarse to pick an enemy on.
func (m *match) pointedAt() (place predict.Vec, enemy game.UnitID, onMinimap bool) {
	if part, _ := m.layout.At(m.cursor); part == hud.Minimap {
		return m.layout.Map.ToMap(m.cursor), 0, true
	}
	on := m.pointed()
	place = on.camera.ToMap(m.cursor)
	return place, selection.Enemy(on.view, place), false
}

// fire gives the order that was being aimed. With shift it stays aimed, for the
// next waypoint or the next caster, until shift is let go.
func (m *match) fire(place predict.Vec, enemy game.UnitID, shift bool) {
	switch m.aim {
	case game.Rally:
		m.rally(place)
		m.aim = noAim
		return
	case game.Cast:
		m.cast(place)
	default:
		m.send(m.aim, place, enemy, shift)
	}
	if m.chaining = shift; !shift {
		m.aim = noAim
	}
}
