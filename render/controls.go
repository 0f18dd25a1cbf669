package render

import (
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/sound"
)

// A spectator keeps the camera, the selection and the other switches. The client
// would drop an order anyway, but the match would mark and sound it.
var (
	predictionKeys = input.Actions(0).With(input.TogglePrediction, input.ToggleSplit)
	orderKeys      = input.Actions(0).With(input.AttackMove, input.Stop, input.Hold, input.Patrol, input.Cast, input.NextAbility, input.Recall, input.Rally)
)

// control hands one frame's input to each part in turn. Switches and the selection
// go before orders, so that all three work together within one slow frame.
func (m *match) control(in input.State) {
	m.owed.Spread(&in)
	m.finger.asMouse(&in, &m.layout, m.aim.verb != noAim)
	if m.view.Watching {
		in.Right, in.Pressed = input.Button{}, in.Pressed&^orderKeys
	}
	m.stepKey(&in)
	if t := &m.instruments; t.sides.control(&in, &m.camera, m.aim.verb == noAim, &t.tempo.paused) || useDesk(&t.Desk, &in, &m.layout) {
		m.cue(sound.Click)
	}
	m.clickPanels(&in)
	if m.view.Watching && in.Pressed&predictionKeys != 0 {
		in.Pressed &^= predictionKeys
		m.refuse(hud.OnlyWatching)
	}
	m.timeKeys(in.Pressed)
	m.instruments.slide(&in)
	m.instruments.switchKeys(in.Pressed)
	m.windowKeys(&in)
	m.instruments.overlayKeys(in.Pressed)
	lesson := m.instruments.lesson
	if lesson != nil && in.Pressed.Has(input.FlipSwitch) {
		lesson.flip(&m.instruments, &m.camera)
	}
	m.selection.keys(&in)

	at := m.tapTarget(&in) // the field and the minimap order alike
	m.aim.commandByKey(in.Pressed)
	m.orders.buildByKey(in.Pressed)
	m.aim.castByKey(in.Pressed, at.place)
	m.aim.click(&in, at)
	m.camera.pan(&in)
	m.selection.drag(&in, m.camera.pointed())
	if in.Right.Pressed && !m.aim.cancel() {
		m.orders.rightClick(at, in.Shift)
	}
	if lesson != nil {
		lesson.play(&m.orders)
	}
	if !m.finger.points(&in) {
		m.cursor = input.Nowhere
	}
}

func (m *match) windowKeys(in *input.State) {
	pressed := in.Pressed
	if pressed.Has(input.ToggleHelp) {
		m.help = !m.help
		m.cue(sound.Click)
	}
	if m.wantsMenu = pressed.Has(input.Menu); m.wantsMenu {
		m.aim.verb = noAim
	}
	if pressed.Has(input.Cancel) {
		m.cancel(in.Finger && m.selection.Len() > 0)
	}
	if place, ok := m.alerts.Last(); ok && pressed.Has(input.LastAlert) {
		m.camera.LookAt(place)
	}
}

// cancel undoes one thing a press, the uppermost first. A finger's button is for the selection, and leaves panels open.
func (m *match) cancel(deselect bool) {
	switch {
	case m.help:
		m.help = false
	case m.aim.cancel():
	case m.instruments.Panel && !deselect:
		m.instruments.Panel = false
	case m.selection.Len() > 0 || m.selection.Inspected != 0:
		m.selection.Clear()
	default:
		m.wantsMenu = true
	}
}

// clickPanels takes the clicks that land on a panel out of the input, but for
// the minimap's. A button that stands for a key becomes a press of that key.
func (m *match) clickPanels(in *input.State) {
	part, button := m.layout.At(in.Cursor)
	m.wantsChat = in.Left.Pressed && button == hud.For(input.Chat)
	left, right := in.Left.Pressed, in.Right.Pressed
	if part == hud.Field || part == hud.Minimap || !left && !right {
		return
	}
	in.Left.Pressed, in.Right.Pressed = false, false

	switch kind, builds := button.Action.Builds(m.view.Rules.Kinds); {
	case right && m.aim.cancel():
	case button.Role == hud.Queued:
		m.orders.unqueue(button.Kind)
	case right && builds:
		m.orders.unqueue(kind)
	case right:
	case button.Role == hud.Key && in.Finger && m.aim.began(button.Action):
		m.aim.cancel()
	case button.Role == hud.Key:
		if button.Action.IsGroup() && in.Finger { // a finger has no Ctrl to store a group with
			in.Ctrl = in.Stroke == input.LongPress && m.selection.Len() > 0 || m.selection.groups.Empty(int(button.Action-input.Group1), m.view)
		}
		in.Pressed = in.Pressed.With(button.Action)
	case button.Role == hud.OpenCards:
		m.instruments.toggleCards()
	case button.Role == hud.TickStep:
		m.step(in.Shift)
	case button.Role == hud.LessonStep && button.Index != 0:
		m.wantsLesson = button.Index
	case button.Role == hud.LessonStep:
		m.instruments.lesson.showScene(&m.camera)
		m.instruments.lesson.replay()
	case part == hud.Knobs, part == hud.Inspector, part == hud.Sheet, part == hud.LessonCard:
		m.instruments.click(button)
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

// selected follows a change of selection. What was being aimed was meant for the old one.
func (m *match) selected() {
	m.aim.verb = noAim
	m.aim.roster.Reset()
	if m.selection.Len() > 0 {
		m.instruments.lesson.takeOver()
		m.cue(sound.Select)
	}
}
