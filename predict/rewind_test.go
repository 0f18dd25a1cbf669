package predict_test

import (
	"math"
	"testing"
	"time"

	"example.com/headstart/predict"
)

func TestNoClaimRewindsFurtherThanTheLinkExplains(t *testing.T) {
	const ms = time.Millisecond
	a := predict.Allowance{Arrived: 5000 * ms, Applied: 5040 * ms, ViewAge: 300 * ms}
	for viewed, want := range map[time.Duration]time.Duration{math.MinInt64: 340 * ms, 4900 * ms: 140 * ms, math.MaxInt64: 0} {
		if got := a.Behind(viewed); got != want {
			t.Errorf("a view of %v rewinds %v, want %v", viewed, got, want)
		}
	}
	if a.ViewAge = time.Hour; a.Behind(0) != predict.MaxRewind {
		t.Errorf("a dreadful link rewinds %v", a.Behind(0))
	}
}

func TestFramesShowATimeBetweenTheirTicksWhateverTheShare(t *testing.T) {
	for share, want := range map[float64]predict.Moment{-1: 10, 0.25: 11, math.Inf(1): 14, math.NaN(): 10} {
		if got := (predict.Frames{From: 10, To: 14, Share: share}).Moment(); got != want {
			t.Errorf("a share of %v shows %v, want %v", share, got, want)
		}
	}
}
