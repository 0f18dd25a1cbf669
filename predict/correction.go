package predict

import "time"

// Tier says how an error is dealt with.
type Tier uint8

// The tiers, by growing error.
const (
	Exact    Tier = iota // there was no error
	Accepted             // too small to see: absorbed without remark
	Smooth               // worked off over the next frames
	Hard                 // too large to hide: the thing jumps
)

// Smoother hides corrections. A rollback moves a thing at once in the data; the
// screen goes on showing it where it was, by way of an offset that then shrinks
// to nothing. Draw at the data's position plus the offset, and never let the
// offset back into the data.
//
// The caller keeps one offset for each thing, so one Smoother serves them all.
type Smoother struct {
	Accept float64 // errors under this distance are Accepted
	Snap   float64 // errors from this distance on are Hard
	Speed  float64 // how fast an offset shrinks, in distance a second
}

// Absorb returns the offset that keeps a thing where it is drawn, now that a
// correction has moved its data by shift. The error that decides the tier is all
// that lies between screen and data, so an offset still outstanding counts.
func (s Smoother) Absorb(offset, shift Vec) (Vec, Tier) {
	if shift == (Vec{}) {
		return offset, Exact
	}
	offset = offset.Sub(shift)
	switch size := offset.Len(); {
	case size >= s.Snap:
		return Vec{}, Hard
	case size >= s.Accept:
		return offset, Smooth
	default:
		return offset, Accepted
	}
}

// Shrink returns what is left of offset after a frame. It ends at exactly zero
// and never overshoots.
//
// motion is how far the thing walked in that frame. No more than that is taken
// back along its path: a thing drawn too far ahead slows down to wait, since the
// eye forgives a pause but not a step backward.
func (s Smoother) Shrink(offset, motion Vec, frame time.Duration) Vec {
	size, most := offset.Len(), s.Speed*max(frame, 0).Seconds()
	change := offset.Scale(-1)
	if size > most {
		change = offset.Scale(-most / size)
	}
	if walked := motion.Dot(motion); walked > 0 {
		if back := -change.Dot(motion) / walked; back > 1 {
			change = change.Add(motion.Scale(back - 1))
		}
	}
	return offset.Add(change)
}
