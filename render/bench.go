package render

import (
	"example.com/headstart/game"
	"example.com/headstart/internal/knob"
	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/instrument"
)

// LocalHost is the controls of a host that runs in this process.
type LocalHost interface {
	// SetSync changes how it keeps its client in step. A new tick rate starts every match again.
	SetSync(game.TickRate, client.Sync) error
	// Restart plays the match again from its start.
	Restart()
}

// bench is the netcode's instruments. It lasts for a session, so a match that starts again finds them as they were.
type bench struct {
	hud.Open
	history   instrument.History
	inspector instrument.Inspector

	host   LocalHost // nil if the host is anyone else's
	shared bool      // others play on it too
	// asked is what the host was last asked for. Its own word of that is half a round trip late, and a slider cannot wait.
	asked   *knob.Settings
	sliding *knob.Knob // whose handle the left button holds

	lesson *lesson // nil outside one
}

// settings returns where every knob stands.
func (m *match) settings() knob.Settings {
	s := knob.Of(m.view, m.link.Conditions())
	if m.asked != nil {
		s.TickRate, s.Sync = m.asked.TickRate, m.asked.Sync
	}
	return s
}

// turn applies a change of settings or, if that would cost the match, has the player asked first.
func (m *match) turn(change func(*knob.Settings)) {
	after := m.settings()
	if change(&after); after.TickRate != m.settings().TickRate && m.host != nil && m.lesson == nil {
		m.wantsRestart = change
	} else {
		m.apply(change)
	}
}

// apply puts a change of settings into effect, wherever they belong.
func (m *match) apply(change func(*knob.Settings)) {
	before := m.settings()
	after := before
	if change(&after); after == before {
		return
	}
	if m.view.Watching && after.Predicting {
		m.refuse(hud.OnlyWatching)
		return
	}
	if after.TickRate != before.TickRate || after.Sync != before.Sync {
		if m.host == nil || m.host.SetSync(after.TickRate, after.Sync) != nil {
			m.refuse(hud.HostLocked)
			m.sliding = nil // or it would be refused again in every frame
			return
		}
		m.asked = &after
	}
	m.link.Set(after.Link)
	after.Retune(m.client, &before)
	m.cue(cueClick)
}

// instrumentKeys opens and closes the instruments, and works those that are open.
func (m *match) instrumentKeys(pressed input.Actions) {
	for _, key := range [...]struct {
		action input.Action
		open   *bool
	}{
		{input.ToggleSplit, &m.Split}, {input.ToggleGhosts, &m.Ghosts}, {input.ToggleGraph, &m.Graph},
		{input.ToggleInspector, &m.Inspector}, {input.TogglePanel, &m.Panel},
	} {
		if pressed.Has(key.action) {
			*key.open = !*key.open
			m.cue(cueClick)
		}
	}
	if pressed.Has(input.ToggleSplit) && m.Split {
		m.client.SetPrediction(true) // or the two sides would be the same
	}
	if m.Inspector && pressed.Has(input.StepBack) {
		m.inspector.Go(m.inspector.Step - 1)
	}
	if m.Inspector && pressed.Has(input.StepOn) {
		step := m.inspector.Step + 1
		if !m.inspector.Held {
			step = 0
		}
		m.inspector.Go(step)
	}
	if m.lesson != nil && pressed.Has(input.FlipSwitch) {
		m.flip()
	}
}

// clickInstrument acts on a left click on one of the instruments' own buttons.
func (m *match) clickInstrument(b hud.Button) {
	switch b.Role {
	case hud.Choice:
		m.turn(func(s *knob.Settings) { b.Knob.Set(s, knob.Value(b.Index)) })
	case hud.Slider:
		m.sliding = b.Knob
	case hud.RollbackStep:
		m.inspector.Go(b.Index)
	case hud.HoldRollback:
		m.inspector.Toggle()
	case hud.LessonAgain:
		m.showScene()
		m.replay()
	case hud.LessonBack:
		m.wantsLesson = -1
	case hud.LessonOn:
		m.wantsLesson = +1
	default:
	}
}

// slide moves the handle that is held. It follows the cursor even off the panel.
func (m *match) slide(in *input.State) {
	if k := m.sliding; k != nil && !m.layout.Rect(hud.Knobs).Empty() && (in.Focused || in.Left.Down) {
		m.turn(func(s *knob.Settings) { k.Set(s, m.layout.Slide(k, in.Cursor)) })
	}
	if !in.Left.Down {
		m.sliding = nil
	}
}

// requestViews has the client work out what the open instruments show, and nothing for those that are shut.
func (m *match) requestViews() {
	tuning := m.client.Tuning()
	tuning.Split, tuning.Inspect = m.Split, m.Inspector
	m.client.SetTuning(tuning)
}

// followInstruments brings them up to date with a new view.
func (m *match) followInstruments() {
	m.history.Add(&m.view.Stats, m.now)
	if m.Inspector {
		m.inspector.Update(m.view, m.now)
	}
	if !m.Ghosts {
		m.trails = instrument.Trails{}
		return
	}
	picked := func(u *client.Unit) bool {
		return u.ID == m.hovered || u.ID == m.selection.Inspected() || m.selection.Has(u.ID)
	}
	m.trails.Update(m.view, picked, func(u *client.Unit) bool { return m.camera.Shows(u.Pos) }, m.now)
}

func (m *match) instruments() hud.Instruments {
	in := hud.Instruments{
		Open: m.Open, FieldCamera: m.sides[0].camera, History: &m.history, Rollback: m.inspector,
		Settings: m.settings(), HostLocked: m.host == nil, HostShared: m.shared,
	}
	if in.Split = m.view.Unpredicted != nil; m.lesson != nil {
		in.Lesson = m.lesson.card(&in.Settings)
	}
	return in
}
