package input

import "time"

// How long a key is held before it repeats, and then how often it does.
const repeatAfter, repeatEvery = 400 * time.Millisecond, 80 * time.Millisecond

// Repeater presses keys again while they are held, as a text field does.
type Repeater struct{ next time.Time }

// Apply adds to a frame's presses those of some keys that are due again.
func (r *Repeater) Apply(in *State, keys Actions, now time.Time) {
	switch {
	case in.Pressed&keys != 0 || in.Held&keys == 0:
		r.next = now.Add(repeatAfter)
	case !now.Before(r.next):
		in.Pressed, r.next = in.Pressed|in.Held&keys, now.Add(repeatEvery)
	}
}
