package predict

import "time"

// Mending is a way to put a wrong reckoning right.
type Mending uint8

// The ways of mending.
const (
	// MendAuto picks one of the others to suit each error.
	MendAuto Mending = iota
	// MendJump puts the thing on its new course at once. It suits a far error.
	MendJump
	// MendSpline blends onto the new course along a cubic curve. It suits a near error.
	MendSpline
	// MendSecondOrder also carries on the change in velocity between the last two
	// fixes. It suits a sudden acceleration, which a straight course always trails.
	MendSecondOrder
)

const (
	// blendTime is how long a blend takes.
	blendTime = 200 * time.Millisecond
	// changeTime is how long a change of velocity is taken to have lasted. The gap
	// between two fixes is no guide: a long one was mostly steady, and a short one is a jolt.
	changeTime = 200 * time.Millisecond
)

// Mend gives r a new course, as of now, and returns how it got onto it. For
// MendAuto, an error of far or more is a jump.
func (r *Reckoner) Mend(now time.Duration, fix Fix, how Mending, far float64) Mending {
	const moment = time.Millisecond
	drawn, next := r.At(now), r.At(now+moment)
	old, known := r.course, r.known
	*r = Reckoner{course: fix, known: true}

	switch {
	case !known || how == MendAuto && drawn.Sub(r.reckon(now)).Len() >= far:
		how = MendJump
	case how == MendAuto && accelerating(old.Velocity, fix.Velocity):
		how = MendSecondOrder
	case how == MendAuto:
		how = MendSpline
	}
	if how == MendJump {
		return how
	}
	// Starting, braking and turning back are instant, and no acceleration to carry on.
	if how == MendSecondOrder && old.Velocity.Dot(fix.Velocity) > 0 && fix.Velocity.Len() > old.Velocity.Len() {
		r.acceleration = fix.Velocity.Sub(old.Velocity).Scale(1 / changeTime.Seconds())
	}
	stray := drawn.Sub(r.reckon(now))
	r.stray = Fix{At: now, Pos: stray, Velocity: next.Sub(r.reckon(now + moment)).Sub(stray).Scale(1 / moment.Seconds())}
	return how
}

// accelerating reports whether something has sped up markedly along the way that it was going.
func accelerating(before, after Vec) bool {
	const markedly, along = 1.05, 0.95
	return after.Len() > markedly*before.Len() && before.Dot(after) > along*before.Len()*after.Len()
}
