package screen

import (
	"time"

	"example.com/headstart/render/internal/input"
)

// sentencePause is how long a player may stop typing, and still be taken to be at it.
const sentencePause = 2 * time.Second

// sentence is typing that has yet to end in Enter, Escape or a click. Its keys are for
// its own field alone. If the page changes under it they go nowhere, and so press nothing.
type sentence struct {
	field    *textField // nil if there is no such typing
	until    time.Time
	withheld input.State // this frame's, until the field asks for it
}

func (s *sentence) extend(field *textField, now time.Time) {
	s.field, s.until = field, now.Add(sentencePause)
}

// withhold takes the keys out of a frame's input, if they are the sentence's.
func (s *sentence) withhold(in *input.State, now time.Time) {
	if in.Left.Pressed || s.withheld.Typing.Pressed.Has(input.Submit|input.Escape|input.NextField) {
		s.field = nil
	}
	if in.Typing.Writes() || in.Typing.Pressed.Has(repeating) {
		s.extend(s.field, now)
	}
	if s.withheld = *in; s.field != nil && now.Before(s.until) {
		*in = in.Mouse()
	}
}
