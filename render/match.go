package render

import (
	"cmp"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/alert"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/fog"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/selection"
	"example.com/headstart/render/internal/sound"
)

// seat is what a match needs of a [online.Client].
type seat interface {
	Frame() *online.View
	Order(game.Order) error
	Pause()
	Resume()
	knob.Client
	Tuning() online.Tuning
}

// frame is what the player is looking at. Every part of a match reads it, and none writes it.
type frame struct {
	view    *online.View // nil before the first frame
	hasCore bool
	layout  hud.Layout // as last drawn
	cursor  pixel.Point
	now     time.Time
	played  time.Time // that effects run on; it slows and stops with the match, and never goes back
}

// over reports whether the cursor is on a part of the window.
func (f *frame) over(part hud.Part) bool {
	at, _ := f.layout.At(f.cursor)
	return at == part
}

// match is one player's side of a match in play. It wires its parts together, and runs
// them in order. It reads no device and no clock.
type match struct {
	*feedback
	client  seat
	onFrame func(*online.View)

	camera      viewpoint
	selection   selector
	orders      orders
	aim         aiming
	instruments instruments

	number int // of the match that the fog was made for
	fog    *fog.Map
	alerts alert.Feed
	hint   hud.Hint
	help   bool
	pause  client.Pause // in the last view
	owed   input.Taps   // presses that a slow frame had too many of
	finger finger
	retake retake

	left        bool // the client is back in the lobby, as it can be in any frame
	wantsMenu   bool // the player asked for the menu in this frame
	wantsChat   bool // or tapped the chat's button
	wantsLesson int  // or for the lesson so many places on
	hintsOver   bool // the player finished or closed the hints in this frame
}

func newMatch(c seat, l *link.Link, b *bench, onFrame func(*online.View)) *match {
	f := &feedback{frame: &frame{}}
	m := &match{feedback: f, client: c, onFrame: onFrame}
	m.camera = viewpoint{frame: f.frame, Camera: camera.New(), dragging: m.selection.gesture.Down, edgeScroll: true}
	m.selection = selector{feedback: f, lookAt: func(p predict.Vec) { m.camera.LookAt(p) }, changed: m.selected}
	m.orders = orders{feedback: f, selection: &m.selection.Selection, submit: c.Order, mark: m.camera.mark, takeOver: b.lesson.takeOver}
	m.aim = aiming{orders: &m.orders, hint: &m.hint, excuse: m.selection.gesture.Excuse}
	m.instruments = instruments{feedback: f, bench: b, client: c, link: l}
	return m
}

// update runs one frame. The order of its parts is the game's promise: input is
// applied to what the player was looking at, and only then is the next view
// made, so that view already shows the answer.
func (m *match) update(in *input.State, viewport pixel.Rect, now time.Time) {
	elapsed := now.Sub(cmp.Or(m.now, now))
	m.now, m.cursor = now, in.Cursor
	m.cues, m.wantsMenu, m.wantsLesson, m.instruments.wantsRestart, m.hintsOver = m.cues[:0], false, 0, nil, false
	m.instruments.Export = hud.Button{}
	first := m.view == nil
	if !first {
		m.control(*in)
	}
	m.instruments.requestViews()

	view := m.client.Frame()
	if m.left = view == nil; m.left {
		return
	}
	m.view, m.played = view, m.instruments.tempo.played(view, now, elapsed)
	m.soundPause()
	if m.onFrame != nil {
		m.onFrame(m.view)
	}
	if first || m.view.Match != m.number { // what has been explored outlasts a connection
		m.number, m.fog = m.view.Match, fog.New(m.view.Rules)
		m.retake = retake{}
		m.instruments.inspector.Forget()
		m.instruments.Split = m.instruments.Split && !m.view.Watching
		m.camera.Fit(viewport, mapSize(m.view))
		if !m.camera.centred {
			m.camera.LookAt(mapSize(m.view).Scale(0.5))
		}
	}
	if t := &m.instruments; first && t.lesson != nil {
		if m.hint.Dismiss(now); !t.lesson.begin(&m.camera, t.settings()) {
			t.lesson = nil
		}
	}

	m.camera.steer(*in, viewport, elapsed)
	m.camera.divide(m.instruments.sides.open)
	m.follow()
	m.instruments.sides.followLive(m.view, m.instruments.live, &m.camera, m.instruments.lesson != nil)
}

// follow brings all that is kept between frames up to date with a new view.
func (m *match) follow() {
	v := m.view
	m.hasCore = len(selection.Cores(v)) > 0
	m.retake.follow(v)
	m.selection.follow(m.camera.pointed())
	m.fog.Update(v)
	for _, s := range m.camera.sides {
		s.effects.Update(s.view, m.played)
	}
	m.instruments.follow(m.selection.picked, m.camera.Camera)
	if m.hint.Update(v, m.selection.Len(), m.now) {
		m.hintsOver = true
	}
	m.aim.follow()
	m.feedback.follow()
	if !m.retake.on && m.alerts.Update(v, m.camera.inSight, m.now) {
		m.cue(sound.Alert)
	}
}

func mapSize(v *online.View) predict.Vec {
	width, height := v.Rules.Terrain.Size()
	return predict.Vec{X: float64(width), Y: float64(height)}
}
