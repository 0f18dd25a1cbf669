package predict_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/headstart/predict"
)

func TestASplineRunsFromFixToFixWithoutOvershoot(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		speed := rapid.Float64Range(0, 100)
		a := predict.Fix{At: time.Second, Velocity: predict.Vec{X: speed.Draw(t, "leaving")}}
		b := predict.Fix{At: 2 * time.Second, Pos: predict.Vec{X: 1}, Velocity: predict.Vec{X: speed.Draw(t, "arriving")}}
		was := predict.Spline(a, b, 0)
		if was != a.Pos || predict.Spline(a, b, time.Hour) != b.Pos || predict.Spline(b, b, 0) != b.Pos {
			t.Fatal("it does not hold at its ends")
		}
		for at := a.At; at <= b.At; at += 20 * time.Millisecond {
			now := predict.Spline(a, b, at)
			if now.X < was.X-1e-9 {
				t.Fatalf("at %v it went back from %v to %v", at, was, now)
			}
			was = now
		}
	})
}
