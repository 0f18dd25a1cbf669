package predict_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/headstart/predict"
)

const noLimit = time.Hour

func TestATimelineNeverRunsBackwardNorPastItsLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		timeline := predict.NewTimeline(0)
		near := func() time.Duration { return time.Duration(rapid.IntRange(-500, 500).Draw(t, "ms")) * ms }
		for range 50 {
			before := timeline.Now()
			limit := before + near()
			timeline.Steer(before+near(), limit)
			timeline.Advance(near(), limit)
			if now := timeline.Now(); now < before || now > max(before, limit) {
				t.Fatalf("it went from %v to %v, with a limit of %v", before, now, limit)
			}
		}
	})
}

// follow runs a timeline for four seconds after a target that starts gap ahead of it.
func follow(gap time.Duration) (slowest, fastest float64, left time.Duration) {
	const frame = 10 * ms
	timeline, target := predict.NewTimeline(0), gap
	slowest, fastest = 1, 1
	for range 400 {
		before := timeline.Now()
		timeline.Steer(target, noLimit)
		timeline.Advance(frame, noLimit)
		target += frame
		pace := float64(timeline.Now()-before) / float64(frame)
		slowest, fastest = min(slowest, pace), max(fastest, pace)
	}
	return slowest, fastest, (target - timeline.Now()).Abs()
}

func TestASmallGapIsClosedUnnoticed(t *testing.T) {
	for _, gap := range []time.Duration{-100 * ms, -5 * ms, 5 * ms, 100 * ms} {
		if slowest, fastest, left := follow(gap); slowest < 0.95 || fastest > 1.05 || left > ms {
			t.Errorf("a gap of %v: the pace runs from %v to %v, and %v is left", gap, slowest, fastest, left)
		}
	}
}

func TestFarAheadATimelineSlowsButNeverStops(t *testing.T) {
	if slowest, fastest, left := follow(-500 * ms); slowest != 0.5 || fastest > 1 || left > ms {
		t.Errorf("the pace runs from %v to %v, and %v is left", slowest, fastest, left)
	}
}

func TestFarBehindATimelineJumpsAsFarAsItMay(t *testing.T) {
	timeline := predict.NewTimeline(0)
	for _, c := range []struct {
		limit, want time.Duration
		jumps       bool
	}{{0, 0, false}, {300 * ms, 300 * ms, true}, {noLimit, time.Second, true}, {noLimit, time.Second, false}} {
		if jumped := timeline.Steer(time.Second, c.limit); jumped != c.jumps || timeline.Now() != c.want {
			t.Errorf("with a limit of %v it is at %v (jumped: %t), want %v", c.limit, timeline.Now(), jumped, c.want)
		}
	}
}

func TestAfterAStopATimelineJumpsEvenASmallGap(t *testing.T) {
	timeline := predict.NewTimeline(0)
	timeline.Advance(60*ms, 10*ms)
	if !timeline.Steer(60*ms, noLimit) || timeline.Now() != 60*ms {
		t.Errorf("it is at %v", timeline.Now())
	}
}
