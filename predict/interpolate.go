package predict

import (
	"math"
	"slices"
)

// Sample is a state that the host reported, and its tick.
type Sample[S any] struct {
	Tick  Tick
	State S
}

// Buffer holds recent samples of what a client does not control. Those things
// are drawn a little in the past, between two samples, so that they move
// smoothly through places where they really were.
type Buffer[S any] struct {
	samples []*Sample[S] // oldest first
	spare   []*Sample[S]
	limit   int
}

// NewBuffer returns a buffer that keeps at most limit samples, and at least two.
func NewBuffer[S any](limit int) *Buffer[S] { return &Buffer[S]{limit: max(limit, 2)} }

// Put returns the state to fill in for tick. It holds stale content, whose
// memory may be reused. A second Put of the newest tick returns the same state,
// and one of an earlier tick returns nil: it came too late to matter.
func (b *Buffer[S]) Put(tick Tick) *S {
	if newest := b.Newest(); newest != nil && tick <= newest.Tick {
		if tick < newest.Tick {
			return nil
		}
		return &newest.State
	}
	if len(b.samples) == b.limit {
		b.drop(1)
	}
	var sample *Sample[S]
	if n := len(b.spare); n > 0 {
		sample, b.spare = b.spare[n-1], b.spare[:n-1]
	} else {
		sample = new(Sample[S])
	}
	sample.Tick = tick
	b.samples = append(b.samples, sample)
	return &sample.State
}

// Newest returns the latest sample, or nil if there is none.
func (b *Buffer[S]) Newest() *Sample[S] {
	if len(b.samples) == 0 {
		return nil
	}
	return b.samples[len(b.samples)-1]
}

// Around returns the samples on either side of m, and the share of the way from
// the first to the second. Outside the buffer both are the nearest sample; in an
// empty one both are nil.
func (b *Buffer[S]) Around(m Moment) (from, to *Sample[S], share float64) {
	next := b.after(m)
	switch {
	case next == len(b.samples):
		return b.Newest(), b.Newest(), 0
	case next == 0:
		return b.samples[0], b.samples[0], 0
	}
	from, to = b.samples[next-1], b.samples[next]
	return from, to, float64(m-Moment(from.Tick)) / float64(to.Tick-from.Tick)
}

// Forget recycles the samples that no moment from m on will need.
func (b *Buffer[S]) Forget(m Moment) { b.drop(max(b.after(m)-1, 0)) }

// after returns the index of the first sample later than m.
func (b *Buffer[S]) after(m Moment) int {
	i := 0
	for i < len(b.samples) && Moment(b.samples[i].Tick) <= m {
		i++
	}
	return i
}

func (b *Buffer[S]) drop(n int) {
	b.spare = append(b.spare, b.samples[:n]...)
	b.samples = slices.Delete(b.samples, 0, n)
}

// Lerp returns the point a share of the way from a to b, on a straight line.
func Lerp(a, b Vec, share float64) Vec { return a.Add(b.Sub(a).Scale(share)) }

// LerpAngle returns the direction a share of the way from a to b, in radians,
// turning the short way round.
func LerpAngle(a, b, share float64) float64 {
	return a + math.Remainder(b-a, 2*math.Pi)*share
}
