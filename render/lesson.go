package render

import (
	"time"

	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/course"
	"example.com/headstart/internal/lab/autoplay"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/sound"
)

// lateStart is how far in a lesson may be when it is first seen. Its host starts
// before a new window has opened, and a late first order would spoil its timing.
const lateStart = 900 * time.Millisecond

// lesson is a scenario that plays itself, over and over, until the user takes over.
type lesson struct {
	scenario.Lesson
	scenario *scenario.Scenario
	host     LocalHost
	tempo    *tempo
	course   []*scenario.Scenario // that Next and Back go through; nil for a lesson that stands alone
	index    int                  // in that

	knob      *knob.Switch     // nil until the first view has shown where it starts
	script    *scenario.Script // nil once this match's is over
	takenOver bool
}

// begin is called with the first view of each playing. It reports whether the lesson can be played.
func (l *lesson) begin(v *viewpoint, settings knob.Settings) bool {
	l.script, l.takenOver = l.scenario.Script(1), false
	if l.knob != nil {
		return true
	}
	w, err := knob.NewSwitch(l.Lesson, settings)
	if err == nil && w.IsFlipped(&settings) { // by a flag or a link, so the other position is the file's
		if settings, err = knob.AsWritten(l.scenario); err == nil {
			w, err = knob.NewSwitch(l.Lesson, settings)
		}
	}
	if err != nil { // knob.Load would have refused the file
		return false
	}
	l.knob, v.centred = &w, true
	l.showScene(v)
	if v.view.Elapsed > lateStart {
		l.replay()
	}
	return true
}

// play gives the orders that are due, by the same path as a click.
func (l *lesson) play(o *orders) {
	if l.script == nil {
		return
	}
	if o.view.Elapsed >= l.Length {
		l.replay()
		return
	}
	for _, order := range autoplay.Due(l.script, o.view) {
		o.give(order, sound.Move)
	}
}

// takeOver hands the units to the user, if there is a lesson. The other players' scripts play on.
func (l *lesson) takeOver() {
	if l != nil {
		l.script, l.takenOver = nil, true
	}
}

// showScene undoes any scrolling and zooming.
func (l *lesson) showScene(v *viewpoint) { v.Reset(camera.Tiles(l.Look)) }

func (l *lesson) replay() {
	l.script = nil
	l.tempo.restart()
	l.host.Restart()
}

// flip turns the lesson's switch. If the lesson is playing itself it starts again, to show the same moment the other way.
func (l *lesson) flip(t *instruments, v *viewpoint) {
	if t.turn(l.knob.Flip); !l.takenOver {
		if !v.inSight(camera.Tiles(l.Look)) {
			l.showScene(v)
		}
		l.replay()
	}
}

func (l *lesson) card(s *knob.Settings) *hud.Lesson {
	title, words := course.Words(l.scenario)
	card := &hud.Lesson{
		Title: title, Text: words.Text, Number: min(l.index+1, len(l.course)), Of: len(l.course), TakenOver: l.takenOver,
		Knob: l.knob.Knob, Now: l.knob.Get(s), To: l.knob.Flipped,
	}
	if l.knob.IsFlipped(s) {
		card.Flipped, card.Text, card.To = true, words.Then, l.knob.Unflipped()
	}
	return card
}
