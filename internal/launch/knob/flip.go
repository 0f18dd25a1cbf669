package knob

import (
	"fmt"

	"example.com/headstart/game/scenario"
)

// Switch is a lesson's one knob, with its two positions.
type Switch struct {
	*Knob
	Flipped Value
	start   Settings // that the lesson began with
}

// NewSwitch returns a lesson's switch, given the settings that the lesson starts with.
func NewSwitch(lesson scenario.Lesson, start Settings) (Switch, error) {
	k := Find(lesson.Switch.Name)
	flipped, err := k.Parse(lesson.Switch.Value)
	if err != nil {
		return Switch{}, fmt.Errorf("%s: %w", lesson.Switch.Where, err)
	}
	return Switch{k, flipped, start}, nil
}

// Unflipped returns the switch's other position.
func (w *Switch) Unflipped() Value { return w.Get(&w.start) }

// IsFlipped reports whether s has the switch flipped, by whatever means it got so.
func (w *Switch) IsFlipped(s *Settings) bool {
	flipped := *s
	w.Set(&flipped, w.Flipped)
	return flipped == *s
}

// Flip moves the switch to its other position.
func (w *Switch) Flip(s *Settings) {
	switch {
	case !w.IsFlipped(s):
		w.Set(s, w.Flipped)
	case w.Knob == Preset: // the start may be no preset at all
		s.Link = w.start.Link
	default:
		w.Set(s, w.Unflipped())
	}
}
