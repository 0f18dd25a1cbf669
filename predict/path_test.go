package predict_test

import (
	"testing"

	"example.com/headstart/predict"
)

func TestAPathHoldsAtItsEndsAndSkipsEmptyLegs(t *testing.T) {
	path := []predict.Vec{{}, {}, {X: 2}, {X: 2}, {X: 2, Y: 2}}
	for share, want := range map[float64]predict.Vec{-1: {}, 0: {}, 0.5: {X: 2}, 0.75: {X: 2, Y: 1}, 1: path[4], 2: path[4]} {
		if got := predict.Along(path, share); got != want {
			t.Errorf("at %v it is at %v, want %v", share, got, want)
		}
	}
	if got := predict.Along(path[2:3], 0.5); got != path[2] {
		t.Errorf("a path of one point gives %v", got)
	}
}
