package game

import (
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	_ "example.com/headstart/net/nettest/seeded"
)

func TestSquareRootRoundsDown(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.Int64Range(0, 1<<60).Draw(t, "n")
		if root := isqrt(n); root*root > n || (root+1)*(root+1) <= n {
			t.Fatalf("isqrt(%d) = %d", n, root)
		}
	})
}

func TestAngleIsWithinAStepOfTheTrueOne(t *testing.T) {
	coordinate := rapid.Int32Range(-1<<18, 1<<18)
	rapid.Check(t, func(t *rapid.T) {
		v := Vec{Fixed(coordinate.Draw(t, "x")), Fixed(coordinate.Draw(t, "y"))}
		want := math.Atan2(float64(v.Y), float64(v.X))
		if miss := math.Remainder(v.Angle().Radians()-want, 2*math.Pi); math.Abs(miss) > 2*math.Pi/fullTurn {
			t.Fatalf("%v points at %v, want %v", v, v.Angle().Radians(), want)
		}
	})
}

func TestTurningGoesTheShortWayRound(t *testing.T) {
	if got := Angle(249).Turned(100, 1, 30); got != 19 {
		t.Errorf("one tick from 249 toward 100 gave %d, want 19", got)
	}
	if got := Angle(7).Turned(249, 1, 30); got != 249 {
		t.Errorf("one tick from 7 toward 249 gave %d, want 249", got)
	}
}

func TestTicksUndoDuration(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rate := rapid.SampledFrom([]TickRate{30, 60}).Draw(t, "rate")
		n := Tick(rapid.Int64Range(1, 1<<33).Draw(t, "ticks"))
		if d := rate.Duration(n); rate.Ticks(d) != n || rate.Ticks(d-time.Nanosecond) != n-1 {
			t.Fatalf("%d ticks take %v, which is %d ticks", n, d, rate.Ticks(d))
		}
	})
}
