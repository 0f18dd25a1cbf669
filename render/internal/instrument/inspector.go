package instrument

import (
	"time"

	"example.com/headstart/game/online"
)

const (
	// glance is how long a rollback stays up against a smaller one that is also worth a look.
	glance = 3 * time.Second
	// stale is how long it stays up against one that was too small to see.
	stale = 15 * time.Second
)

// Inspector holds one rollback, and a place in it. The zero value has none.
type Inspector struct {
	Rollback *online.Rollback
	Step     int  // an index of its steps
	Held     bool // newer ones are ignored

	offered *online.Rollback
	since   time.Time
}

// Update moves on to the view's rollback, unless the one in hand is held or is
// the better to look at. In a fight there are thirty a second, mostly slight.
func (in *Inspector) Update(v *online.View, now time.Time) {
	next := v.Rollback
	if next == in.offered || next == nil {
		return
	}
	in.offered = next
	patience := glance
	if next.Error < v.Tuning.Smoother.Accept {
		patience = stale
	}
	if !in.Held && (in.Rollback == nil || next.Error > in.Rollback.Error || now.Sub(in.since) >= patience) {
		in.Rollback, in.Step, in.since = next, len(next.Steps)-1, now
	}
}

// Forget drops a rollback that belongs to an earlier match, unless it is held.
func (in *Inspector) Forget() {
	if !in.Held {
		*in = Inspector{}
	}
}

// Go holds the rollback, at the step nearest to the one given.
func (in *Inspector) Go(step int) {
	if in.Rollback != nil {
		in.Step, in.Held = min(max(step, 0), len(in.Rollback.Steps)-1), true
	}
}

// Toggle holds the rollback at its first step, or lets it go.
func (in *Inspector) Toggle() {
	if in.Held {
		in.Step, in.Held = len(in.Rollback.Steps)-1, false
	} else {
		in.Go(0)
	}
}
