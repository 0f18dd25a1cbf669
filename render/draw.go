package render

import (
	"example.com/headstart/render/internal/field"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/paint"
)

// status returns what the HUD shows.
func (m *match) status() hud.State {
	link := m.instruments.link
	s := hud.State{
		Layout: &m.layout, View: m.view, HasCore: m.hasCore, Fog: m.fog, Camera: m.camera.sides[0].camera,
		Selection: &m.selection.Selection, Groups: &m.selection.groups, Alerts: m.alerts.Showing(m.now), Cursor: m.cursor,
		Aim: m.aim.verb, Ability: m.aim.ability, Recall: m.aim.recalling, Refused: m.refusal,
		Link: link.Conditions(), CutFor: link.CutFor(), Help: m.help, Hint: m.hint, Now: m.now,
		Calm: m.instruments.calm(), Cards: m.instruments.cards,
		Instruments: m.instruments.status(), Time: m.instruments.tempo.status(),
	}
	s.Sides = m.instruments.sides.status(&m.camera)
	if m.view.Watching { // these speak to the player whose side a spectator looks from
		s.HasCore, s.Alerts, s.Hint = false, nil, hud.Hint{}
	}
	return s
}

// scene returns what is the same on every side.
func (m *match) scene() field.Scene {
	place := m.camera.target().place
	return field.Scene{
		Selection: &m.selection.Selection, Gesture: &m.selection.gesture, Hovered: m.selection.hovered,
		Ghosts: m.instruments.Ghosts, Trails: &m.instruments.trails, Fog: m.fog,
		Aiming: m.aim.verb.Walks(), Casting: m.aim.previewed(place), Cursor: place, Now: m.played,
	}
}

func (m *match) drawField(target paint.Target, painter *field.Painter) {
	scene, sides := m.scene(), &m.instruments.sides
	if m.camera.panes != nil {
		if sides.draw(target, painter, m.camera.panes, m.played); sides.frozen {
			return
		}
	}
	for _, s := range m.camera.sides {
		scene.View, scene.Camera, scene.Effects = s.view, s.camera, s.effects
		if scene.Casting != nil {
			scene.Casting = s.view.Find(scene.Casting.ID)
		}
		painter.Draw(target, scene)
		scene.Trails = nil // they are the first side's
	}
}
