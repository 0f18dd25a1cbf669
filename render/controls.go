package render

import (
	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/dial"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/selection"
)

// predictionKeys mean nothing to a spectator.
var predictionKeys = input.Actions(0).With(input.TogglePrediction).With(input.ToggleSplit)

// control acts on one frame's input. Switches and the selection go before
// orders, so that all three work together within one slow frame.
func (m *match) control(in input.State) {
	m.owed.Spread(&in)
	m.clickPanels(&in)
	if m.view.Watching && in.Pressed&predictionKeys != 0 {
		in.Pressed &^= predictionKeys
		m.refuse(hud.OnlyWatching)
	}
	m.slide(&in)
	m.switches(in.Pressed)
	m.instrumentKeys(in.Pressed)
	m.selectByKey(&in)
	m.commandByKey(in.Pressed)
	m.castByKey(in.Pressed)
	m.clickMap(&in)
	if m.lesson != nil {
		m.playLesson()
	}
}

func (m *match) switches(pressed input.Actions) {
	if pressed.Has(input.TogglePrediction) {
		m.client.SetPrediction(!m.view.Predicting)
		m.cue(cueClick)
	}
	if pressed.Has(input.NextFollowing) {
		m.client.SetFollowing((m.view.Following + 1) % (client.Reckon + 1))
		m.cue(cueClick)
	}
	if pressed.Has(input.NextMending) {
		m.nextMending()
	}
	if pressed.Has(input.ToggleHelp) {
		m.help = !m.help
		m.cue(cueClick)
	}
	if m.wantsMenu = pressed.Has(input.Menu); m.wantsMenu {
		m.aim = noAim
	}
	if pressed.Has(input.Cancel) {
		m.cancel()
	}
	if before := m.link.Conditions(); dial.Turn(before, pressed) != before {
		m.link.Set(dial.Turn(before, pressed))
		m.cue(cueClick)
	}
	if pressed.Has(input.CutLink) {
		m.link.Cut(dial.Outage)
	}
	if place, ok := m.alerts.Last(); ok && pressed.Has(input.LastAlert) {
		m.camera.LookAt(place)
	}
}

func (m *match) nextMending() {
	if m.view.Following != client.Reckon {
		m.refuse(hud.NotReckoning)
		return
	}
	m.client.SetMending((m.view.Mending + 1) % (predict.MendSecondOrder + 1))
	m.cue(cueClick)
}

// cancel undoes one thing a press, the uppermost first.
func (m *match) cancel() {
	switch {
	case m.help:
		m.help = false
	case m.aim != noAim:
		m.aim = noAim
		m.cue(cueCancel)
	case m.Panel:
		m.Panel = false
	case m.selection.Len() > 0 || m.selection.Inspected() != 0:
		m.selection.Clear()
	default:
		m.wantsMenu = true
	}
}

func (m *match) selectByKey(in *input.State) {
	if in.Pressed.Has(input.SelectArmy) {
		m.selection.All(m.view)
		m.selected()
	}
	if in.Pressed.Has(input.SelectCore) && m.hasCore {
		m.selection.Core(m.view)
		m.tap(input.SelectCore)
	}
	for action := range input.Count {
		switch n, group := action.Group(); {
		case !group || !in.Pressed.Has(action):
		case in.Ctrl:
			m.groups.Store(n, &m.selection, m.view, in.Shift)
			m.cue(cueClick)
		case m.groups.Recall(n, &m.selection, m.view, in.Shift):
			m.tap(action)
		}
	}
}

// tap follows a key that selected something. A second tap looks at it.
func (m *match) tap(key input.Action) {
	if place, ok := m.selection.Centre(m.view); ok && key == m.tapped && m.now.Sub(m.tappedAt) <= selection.DoubleTime {
		m.camera.LookAt(place)
	}
	m.tapped, m.tappedAt = key, m.now
	m.selected()
}

// selected follows a change of selection. What was being aimed was meant for the old one.
func (m *match) selected() {
	m.aim = noAim
	m.roster.Reset()
	if m.selection.Len() > 0 {
		m.takeOver()
		m.cue(cueSelect)
	}
}

func (m *match) commandByKey(pressed input.Actions) {
	switch {
	case pressed.Has(input.Stop):
		m.halt(game.Stop)
	case pressed.Has(input.Hold):
		m.halt(game.Hold)
	case pressed.Has(input.AttackMove):
		m.aimWalk(game.AttackMove)
	case pressed.Has(input.Patrol):
		m.aimWalk(game.Patrol)
	}
	if !m.hasCore {
		return
	}
	for action := range input.Count {
		if kind, builds := hud.Builds(action); builds && pressed.Has(action) {
			m.build(kind)
		}
	}
	if pressed.Has(input.Repeat) {
		m.toggleRepeat()
	}
	if pressed.Has(input.Rally) {
		m.aim = game.Rally
		m.cue(cueClick)
	}
}
