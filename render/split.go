package render

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/field"
	"example.com/headstart/render/internal/pixel"
)

// side is one view of the match, and the part of the window that shows it. There
// is one or, in a split view, a second that is never predicted. Both show the
// same place and take the same clicks.
type side struct {
	view    *client.View
	camera  *camera.Camera
	effects *field.Effects
}

// divide sets the sides for a new view.
func (m *match) divide() {
	other := m.view.Unpredicted
	if m.camera.Halve(other != nil); other == nil {
		m.sides = append(m.sides[:0], side{m.view, m.camera, &m.effects[0]})
		return
	}
	left, right := m.camera.Viewport(), m.camera.Viewport()
	left.Max.X = math.Round(left.Centre().X)
	right.Min.X = left.Max.X
	m.sides = append(m.sides[:0], side{m.view, m.camera.In(left), &m.effects[0]}, side{other, m.camera.In(right), &m.effects[1]})
}

// pointed returns the side that the cursor is on or, during a drag, the one that it began on.
func (m *match) pointed() side {
	if !m.gesture.Down() {
		m.side = 0
		if len(m.sides) > 1 && m.sides[1].camera.Viewport().Contains(m.cursor) {
			m.side = 1
		}
	}
	return m.sides[min(m.side, len(m.sides)-1)]
}

// scene returns what is the same on every side.
func (m *match) scene() field.Scene {
	place, _, _ := m.pointedAt()
	return field.Scene{
		Selection: &m.selection, Gesture: &m.gesture, Hovered: m.hovered, Ghosts: m.Ghosts, Trails: &m.trails, Fog: m.fog,
		Aiming: m.aim.Walks(), Casting: m.previewed(place), Cursor: place, Now: m.now,
	}
}

func (m *match) drawField(target *ebiten.Image, painter *field.Painter) {
	scene := m.scene()
	for _, s := range m.sides {
		scene.View, scene.Camera, scene.Effects = s.view, s.camera, s.effects
		if scene.Casting != nil {
			scene.Casting = s.view.Find(scene.Casting.ID)
		}
		painter.Draw(part(target, s.camera.Viewport()), scene)
		scene.Trails = nil // they are the first side's
	}
}

func part(whole *ebiten.Image, r pixel.Rect) *ebiten.Image {
	bounds := image.Rect(int(r.Min.X), int(r.Min.Y), int(r.Max.X), int(r.Max.Y))
	if bounds == whole.Bounds() {
		return whole
	}
	return whole.SubImage(bounds).(*ebiten.Image)
}
