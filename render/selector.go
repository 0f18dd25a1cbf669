package render

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/selection"
	"example.com/headstart/render/internal/sound"
)

// selector is the selection, and the keys and clicks that change it.
type selector struct {
	*feedback
	selection.Selection
	lookAt  func(predict.Vec)
	changed func()

	groups   selection.Groups
	gesture  selection.Gesture
	hovered  game.UnitID
	tapped   input.Action // the last key to select a group, the army or the Core
	tappedAt time.Time
}

func (s *selector) keys(in *input.State) {
	if in.Pressed.Has(input.SelectArmy) {
		s.All(s.view)
		s.tap(input.SelectArmy, in)
	}
	if in.Pressed.Has(input.SelectCore) && s.hasCore {
		s.Core(s.view)
		s.tap(input.SelectCore, in)
	}
	for n := range input.Groups {
		switch action := input.Group1 + input.Action(n); {
		case !in.Pressed.Has(action):
		case in.Ctrl:
			s.groups.Store(n, &s.Selection, s.view, in.Shift)
			s.cue(sound.Click)
		case s.groups.Recall(n, &s.Selection, s.view, in.Shift):
			s.tap(action, in)
		}
	}
}

// tap follows a key that selected something. A second tap looks at it.
func (s *selector) tap(key input.Action, in *input.State) {
	soon := s.now.Sub(s.tappedAt) <= selection.DoubleTime || in.Stroke == input.SecondTap
	if place, ok := s.Centre(s.view); ok && key == s.tapped && soon {
		s.lookAt(place)
	}
	s.tapped, s.tappedAt = key, s.now
	s.changed()
}

// drag follows the left button on a side.
func (s *selector) drag(in *input.State, on side) {
	if !in.Focused && !in.Left.Down && !in.Left.Released {
		// A menu or another window has taken the mouse: the box was never finished.
		s.gesture.Drop()
	}
	if s.gesture.Update(&s.Selection, in, on.view, on.camera, s.now) {
		s.changed()
	}
}

// follow drops the units that are gone, and finds the one under the cursor.
func (s *selector) follow(on side) {
	s.Prune(s.view)
	s.hovered = 0
	if s.over(hud.Field) {
		s.hovered = selection.Pick(on.view, on.camera.ToMap(s.cursor))
	}
}

// picked reports whether the player has singled a unit out in any way.
func (s *selector) picked(u *online.Unit) bool {
	return u.ID == s.hovered || u.ID == s.Inspected || s.Has(u.ID)
}
