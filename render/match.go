package render

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/internal/knob"
	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/alert"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/casting"
	"example.com/headstart/render/internal/field"
	"example.com/headstart/render/internal/fog"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/instrument"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/selection"
)

const refusalTime = 2 * time.Second // for which a refused order is shown

// seat is what a match needs of a [client.Client].
type seat interface {
	Frame() *client.View
	Order(game.Order) error
	knob.Client
	Tuning() client.Tuning
	Err() error
}

// line is what a match needs of a [link.Link].
type line interface {
	Conditions() link.Conditions
	Set(link.Conditions)
	Cut(time.Duration)
	CutFor() time.Duration
}

// match is one player's side of a match in play. It reads no device and no clock.
type match struct {
	client  seat
	link    line
	onFrame func(*client.View)
	*bench

	edgeScroll   bool                 // the screen's edge scrolls the view
	cues         []cue                // what happened in this frame
	wantsMenu    bool                 // the player asked for the menu in this frame
	wantsLesson  int                  // or for the lesson so many places on
	wantsRestart func(*knob.Settings) // or for this change, which starts the match again
	hintsOver    bool                 // the player finished or closed the hints in this frame

	view    *client.View // nil before the first frame
	now     time.Time
	hasCore bool
	number  int         // of the match that the fog was made for
	rules   *game.Rules // of the last view; a new match or a new connection brings its own
	fog     *fog.Map
	effects [2]field.Effects // for each side
	trails  instrument.Trails
	alerts  alert.Feed

	camera  *camera.Camera
	pilot   camera.Pilot
	sides   []side
	side    int  // that the cursor is on
	centred bool // the camera has found the player's units

	layout   hud.Layout // as last drawn
	cursor   pixel.Point
	panning  bool       // the left button went down on the minimap, and is still down
	aim      game.Verb  // what the next click orders, or noAim
	aimed    game.Kind  // whose ability, if the aim is a cast
	chaining bool       // the aim lasts only as long as Shift is held
	owed     input.Taps // presses that a slow frame had too many of

	roster             casting.Roster
	ability, recalling casting.Stock // as of the view

	selection selection.Selection
	groups    selection.Groups
	gesture   selection.Gesture
	hovered   game.UnitID
	tapped    input.Action // the last key to select a group or the Core
	tappedAt  time.Time

	hint      hud.Hint
	help      bool
	refusal   hud.Refusal
	denied    casting.Stock // the ability that the refusal is of, if it is of one
	refusedAt time.Time
}

func newMatch(c seat, l line, b *bench, onFrame func(*client.View)) *match {
	return &match{client: c, link: l, onFrame: onFrame, bench: b, camera: camera.New(), edgeScroll: true}
}

// update runs one frame. The order of its parts is the game's promise: input is
// applied to what the player was looking at, and only then is the next view
// made, so that view already shows the answer.
func (m *match) update(in *input.State, viewport pixel.Rect, now time.Time) {
	elapsed := now.Sub(m.now)
	m.now, m.cursor = now, in.Cursor
	m.cues, m.wantsMenu, m.wantsLesson, m.wantsRestart, m.hintsOver = m.cues[:0], false, 0, nil, false
	first := m.view == nil
	if !first {
		m.control(*in)
	}
	m.requestViews()

	m.view = m.client.Frame()
	if m.onFrame != nil {
		m.onFrame(m.view)
	}
	if m.view.Rules != m.rules {
		m.rules = m.view.Rules
		m.history.Recount()
	}
	if first || m.view.Match != m.number { // what has been explored outlasts a connection
		m.number, m.fog = m.view.Match, fog.New(m.view.Rules)
		m.inspector.Forget()
		m.Split = m.Split && !m.view.Watching
		m.camera.Fit(viewport, mapSize(m.view))
		if !m.centred {
			m.camera.LookAt(mapSize(m.view).Scale(0.5))
		}
	}
	if first && m.lesson != nil {
		m.beginLesson()
	}

	m.steer(*in, viewport, elapsed)
	m.divide()
	m.follow()
}

// steer moves the camera.
func (m *match) steer(in input.State, viewport pixel.Rect, elapsed time.Duration) {
	m.camera.Cover(m.layout.Depth())
	m.camera.Fit(viewport, mapSize(m.view))
	if !m.centred {
		m.centre()
	}
	if part, _ := m.layout.At(in.Cursor); part != hud.Field {
		in.Wheel = 0
	}
	if in.Wheel != 0 && len(m.sides) > 1 { // about the place that the cursor is on in its own side
		on := m.pointed().camera
		m.camera.Zoom(in.Wheel, m.camera.ToScreen(on.ToMap(in.Cursor)))
		in.Wheel = 0
	}
	m.pilot.IgnoreEdge = !m.edgeScroll || m.panning
	m.pilot.Steer(m.camera, &in, elapsed)
}

// centre looks at the player's units, if they have arrived.
func (m *match) centre() {
	var sum predict.Vec
	count := 0.0
	for i := range m.view.Units {
		if u := &m.view.Units[i]; u.Player == m.view.Player {
			sum, count = sum.Add(u.Pos), count+1
		}
	}
	if m.centred = count > 0; m.centred {
		m.camera.LookAt(sum.Scale(1 / count))
	}
}

// follow brings all that is kept between frames up to date with a new view.
func (m *match) follow() {
	v := m.view
	m.hasCore = slices.ContainsFunc(v.Units, func(u client.Unit) bool { return u.Player == v.Player && u.Kind == game.Core })
	m.selection.Prune(v)
	if m.aim != noAim && m.aim.IsTask() && m.selection.Len() == 0 || m.aim == game.Rally && !m.hasCore {
		m.aim = noAim
	}
	m.hovered = 0
	if part, _ := m.layout.At(m.cursor); part == hud.Field {
		on := m.pointed()
		m.hovered = selection.Pick(on.view, on.camera.ToMap(m.cursor))
	}

	m.fog.Update(v)
	for _, s := range m.sides {
		s.effects.Update(s.view, m.now)
	}
	m.followInstruments()
	if m.hint.Update(v, m.selection.Len(), m.now) {
		m.hintsOver = true
	}
	m.followAbilities()
	if m.alerts.Update(v, m.inSight, m.now) {
		m.cue(cueAlert)
	}
}

// inSight reports whether a place is on screen, and under no panel.
func (m *match) inSight(place predict.Vec) bool {
	c := m.sides[0].camera
	part, _ := m.layout.At(c.ToScreen(place))
	return part == hud.Field && c.Shows(place)
}

func (m *match) cue(c cue) { m.cues = append(m.cues, c) }

func mapSize(v *client.View) predict.Vec {
	width, height := v.Rules.Terrain.Size()
	return predict.Vec{X: float64(width), Y: float64(height)}
}

func (m *match) status() hud.State {
	s := hud.State{
		Layout: &m.layout, View: m.view, HasCore: m.hasCore, Fog: m.fog, Camera: m.sides[0].camera,
		Selection: &m.selection, Groups: &m.groups, Alerts: m.alerts.Showing(m.now), Aim: m.aim, Cursor: m.cursor,
		Ability: m.ability, Recall: m.recalling, Denied: m.denied,
		Link: m.link.Conditions(), CutFor: m.link.CutFor(), Help: m.help, Hint: m.hint, Now: m.now,
		Instruments: m.instruments(),
	}
	if m.now.Sub(m.refusedAt) < refusalTime {
		s.Refused = m.refusal
	}
	return s
}
