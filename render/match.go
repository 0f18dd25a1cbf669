package render

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/field"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/selection"
)

const refusalTime = 1500 * time.Millisecond // for which a refused order is shown

// seat is what a match needs of a [client.Client].
type seat interface {
	Frame() *client.View
	Order(game.Order) error
	SetPrediction(on bool)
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

	view *client.View // nil before the first frame
	now  time.Time

	camera  *camera.Camera
	pilot   camera.Pilot
	centred bool // the camera has found the player's units

	selection selection.Selection
	gesture   selection.Gesture
	hovered   game.UnitID
	effects   field.Effects

	hint         hud.Hint
	ghosts, help bool
	refusedUntil time.Time

	edgeScroll bool  // the screen's edge scrolls the view
	cues       []cue // what happened in this frame
	wantsMenu  bool  // the player asked for the menu in this frame
}

func newMatch(c seat, l line, onFrame func(*client.View)) *match {
	return &match{client: c, link: l, onFrame: onFrame, camera: camera.New(), edgeScroll: true}
}

// update runs one frame. The order of its parts is the game's promise: input is
// applied to what the player was looking at, and only then is the next view
// made, so that view already shows the answer.
func (m *match) update(in *input.State, viewport pixel.Rect, now time.Time) {
	elapsed := now.Sub(m.now)
	m.now = now
	m.cues, m.wantsMenu = m.cues[:0], false
	if m.view != nil {
		m.control(in)
	}

	first := m.view == nil
	m.view = m.client.Frame()
	if m.onFrame != nil {
		m.onFrame(m.view)
	}

	m.camera.Fit(viewport, mapSize(m.view))
	if first {
		m.camera.LookAt(mapSize(m.view).Scale(0.5))
	}
	if !m.centred {
		m.centre()
	}
	m.pilot.IgnoreEdge = !m.edgeScroll
	m.pilot.Steer(m.camera, in, elapsed)

	m.selection.Prune(m.view)
	m.hovered = selection.Pick(m.view, m.camera.ToMap(in.Cursor))
	m.effects.Update(m.view, now)
	m.hint.Update(m.view, m.selection.Len(), now)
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

func mapSize(v *client.View) predict.Vec {
	width, height := v.Rules.Terrain.Size()
	return predict.Vec{X: float64(width), Y: float64(height)}
}

func (m *match) scene() field.Scene {
	return field.Scene{
		View: m.view, Camera: m.camera, Selection: &m.selection, Gesture: &m.gesture,
		Hovered: m.hovered, Effects: &m.effects, Ghosts: m.ghosts, Now: m.now,
	}
}

func (m *match) status() hud.State {
	return hud.State{
		View: m.view, Link: m.link.Conditions(), CutFor: m.link.CutFor(), Ghosts: m.ghosts, Help: m.help,
		Hint: m.hint, Refused: m.now.Before(m.refusedUntil), Now: m.now,
	}
}
