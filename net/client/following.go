package client

import (
	"time"

	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// Following is a way to draw entities that are not predicted.
type Following uint8

// The ways of following. The first two interpolate, and differ only when snapshots are far apart.
const (
	// Linear draws an entity in the past, on a straight line between two known places.
	Linear Following = iota
	// Spline does so on a curve that matches its velocity at both.
	Spline
	// Reckon draws it in the present, by dead reckoning from the newest known place.
	Reckon
)

// maxExtrapolation returns for how long past the newest snapshot entities carry on as they
// were going. After that they stand, sooner than wander far from the truth.
func (f Following) maxExtrapolation() time.Duration {
	if f == Reckon {
		return time.Second
	}
	return 200 * time.Millisecond
}

func (in *interpolation[S]) choose(t *Tuning) {
	if in.mending = t.Mending; in.following != t.Following {
		in.following = t.Following
		for list := range in.reckoned {
			in.reckoned[list] = in.reckoned[list][:0]
		}
		in.reckon()
	}
	// Coming from dead reckoning, the drawn time takes a while to fall back among
	// the samples. Until it has, a shorter limit would pull every entity backward.
	if in.maxExtrapolation < in.following.maxExtrapolation() || in.drawn <= predict.Moment(in.buffer.Newest().Tick) {
		in.maxExtrapolation = in.following.maxExtrapolation()
	}
}

// follow sets f's place at m, given its points on either side. They are one and the same where there is only one.
func (in *interpolation[S]) follow(f *Figure, a, b *point, m predict.Moment) {
	from, to := &in.from, &in.to
	*from, *to = a.Pose, b.Pose
	Via(from, to, b.origin.Pose, m)
	switch {
	case in.presenter.Follow(f, from, to, m):
	case from.Tick == to.Tick: // the buffer has run dry
		ahead := min(max(in.rate.Time(m-predict.Moment(from.Tick)), 0), in.maxExtrapolation)
		f.Pos = from.Pos.Add(from.Velocity.Scale(ahead.Seconds()))
	case in.following == Spline:
		f.Pos, f.Angle = predict.Spline(in.fix(from), in.fix(to), in.rate.Time(m)), predict.LerpAngle(from.Angle, to.Angle, Share(from, to, m))
	default:
		share := Share(from, to, m)
		f.Pos, f.Angle = predict.Lerp(from.Pos, to.Pos, share), predict.LerpAngle(from.Angle, to.Angle, share)
	}
}

// Via has a key point take the place of one of two poses, if it lies between them: of
// the first once m has passed it, and until then of the second.
func Via(from, to *replicate.Pose, point replicate.Pose, m predict.Moment) {
	switch {
	case point.Tick <= from.Tick || point.Tick >= to.Tick:
	case predict.Moment(point.Tick) <= m:
		*from = point
	default:
		*to = point
	}
}

// Share returns how far m is from one pose to a later one, from 0 to 1.
func Share(from, to *replicate.Pose, m predict.Moment) float64 {
	return min(max(float64(m-predict.Moment(from.Tick))/float64(to.Tick-from.Tick), 0), 1)
}

func (in *interpolation[S]) fix(p *replicate.Pose) predict.Fix {
	return predict.Fix{At: in.rate.Duration(p.Tick), Pos: p.Pos, Velocity: p.Velocity}
}
