package settings

import (
	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/render/internal/input"
)

// Bind gives an action a chord. An action that had the chord gets this one's old one.
func (s *Settings) Bind(a input.Action, chord input.Chord) {
	old := s.Keys[a]
	s.Keys[a] = fitted(a, chord)
	s.makeWay(input.Actions(0).With(a), []input.Chord{old, {Key: old.Key, Ctrl: !old.Ctrl}})
}

// fitted drops Ctrl from a group's chord: with Ctrl, that key sets the group.
func fitted(a input.Action, chord input.Chord) input.Chord {
	chord.Ctrl = chord.Ctrl && !a.IsGroup()
	return chord
}

// clash reports whether one press would ask for both actions.
func (s *Settings) clash(a, b input.Action) bool {
	return a != b && s.Keys[a].Key == s.Keys[b].Key && (s.Keys[a].Ctrl == s.Keys[b].Ctrl || a.IsGroup() || b.IsGroup())
}

// rival returns one of some actions that clashes with a, if any does.
func (s *Settings) rival(a input.Action, among input.Actions) (input.Action, bool) {
	for b := range input.Count {
		if among.Has(b) && s.clash(a, b) {
			return b, true
		}
	}
	return 0, false
}

// makeWay moves each action that clashes with a fixed one to the first spare
// chord that is free, or failing that to any free key.
func (s *Settings) makeWay(fixed input.Actions, spare []input.Chord) {
	const all = ^input.Actions(0)
	for key := range ebiten.KeyMax {
		if chord, err := input.ParseChord(key.String()); err == nil {
			spare = append(spare, chord)
		}
	}
	for a := range input.Count {
		if _, displaced := s.rival(a, fixed); !displaced {
			continue
		}
		for _, chord := range spare {
			s.Keys[a] = fitted(a, chord)
			if _, taken := s.rival(a, all); !taken {
				break
			}
		}
	}
}
