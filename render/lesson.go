package render

import (
	"time"

	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/autoplay"
	"example.com/headstart/internal/knob"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/hud"
)

// lateStart is how far in a lesson may be when it is first seen. Its host starts
// before a new window has opened, and a late first order would spoil its timing.
const lateStart = 900 * time.Millisecond

// lesson is a scenario that plays itself, over and over, until the user takes over.
type lesson struct {
	scenario.Lesson
	scenario   *scenario.Scenario
	number, of int // among the built-in ones, or zero

	knob      *knob.Switch     // nil until the first view has shown where it starts
	script    *scenario.Script // nil once this match's is over
	takenOver bool
	shown     hud.Lesson
}

// beginLesson is called with the first view of each playing of the lesson.
func (m *match) beginLesson() {
	l := m.lesson
	l.script, l.takenOver = l.scenario.Script(1), false
	m.hint.Dismiss(m.now)
	if l.knob != nil {
		return
	}
	w, err := knob.NewSwitch(l.Lesson, m.settings())
	if err != nil { // knob.Load would have refused the file
		m.lesson = nil
		return
	}
	l.knob, m.centred = &w, true
	m.showScene()
	if m.view.Elapsed > lateStart {
		m.replay()
	}
}

// playLesson gives the orders that are due, by the same path as a click.
func (m *match) playLesson() {
	l := m.lesson
	if l.script == nil {
		return
	}
	if m.view.Elapsed >= l.Length {
		m.replay()
		return
	}
	for _, order := range autoplay.Due(l.script, m.view) {
		m.give(order, cueMove)
	}
}

// takeOver hands the lesson's units to the user. The other players' scripts play on.
func (m *match) takeOver() {
	if m.lesson != nil {
		m.lesson.script, m.lesson.takenOver = nil, true
	}
}

// showScene undoes any scrolling and zooming.
func (m *match) showScene() { m.camera.Reset(camera.Tiles(m.lesson.Look)) }

func (m *match) replay() {
	m.lesson.script = nil
	m.host.Restart()
}

// flip turns the lesson's switch. If the lesson is playing itself it starts again, to show the same moment the other way.
func (m *match) flip() {
	if m.turn(m.lesson.knob.Flip); !m.lesson.takenOver {
		if !m.inSight(camera.Tiles(m.lesson.Look)) {
			m.showScene()
		}
		m.replay()
	}
}

func (l *lesson) card(s *knob.Settings) *hud.Lesson {
	l.shown = hud.Lesson{
		Title: l.scenario.Name(), Text: l.Text, Number: l.number, Of: l.of, TakenOver: l.takenOver,
		Knob: l.knob.Knob, Now: l.knob.Get(s), To: l.knob.Flipped,
	}
	if l.knob.IsFlipped(s) {
		l.shown.Flipped, l.shown.Text, l.shown.To = true, l.Then, l.knob.Unflipped()
	}
	return &l.shown
}
