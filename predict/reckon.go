package predict

import (
	"math"
	"time"
)

// easeTime is about how long an acceleration is trusted to go on. Its term catches
// up at first and then eases off to nothing: a sender that stays silent is saying
// that the straight course holds.
const easeTime = 550 * time.Millisecond

// Reckoner draws one thing by dead reckoning: it takes the newest fix and carries
// on from there. Unlike interpolation it shows the present, so it costs no delay;
// but it shows a guess, which [Reckoner.Mend] has to put right whenever the thing
// turns. The caller bounds how far past the last news it asks.
//
// The zero value has no fix, and its first one is a jump.
type Reckoner struct {
	course       Fix
	acceleration Vec // a second squared
	known        bool

	// stray is how far, and how fast, the drawn thing was off its course at the last mend.
	stray Fix
}

// At returns where to draw the thing.
func (r *Reckoner) At(now time.Duration) Vec {
	return r.reckon(now).Add(Spline(r.stray, Fix{At: r.stray.At + blendTime}, now))
}

// reckon returns where the course alone leads.
func (r *Reckoner) reckon(now time.Duration) Vec {
	t := max(now-r.course.At, 0).Seconds()
	gained := t * t / 2 * math.Exp(-math.Pow(t/easeTime.Seconds(), 4))
	return r.course.Pos.Add(r.course.Velocity.Scale(t)).Add(r.acceleration.Scale(gained))
}
