package predict_test

import (
	"testing"
	"time"

	"example.com/headstart/predict"
)

func TestEachErrorIsMendedInItsOwnWay(t *testing.T) {
	const now = time.Second
	for name, test := range map[string]struct {
		pos, velocity predict.Vec
		want          predict.Mending
	}{
		"far":     {predict.Vec{X: 9}, predict.Vec{X: 4}, predict.MendJump},
		"turned":  {predict.Vec{X: 4, Y: 1}, predict.Vec{Y: 4}, predict.MendSpline},
		"stopped": {predict.Vec{X: 3.5}, predict.Vec{}, predict.MendSpline},
		"faster":  {predict.Vec{X: 4.5}, predict.Vec{X: 6}, predict.MendSecondOrder},
	} {
		var r predict.Reckoner
		if how := r.Mend(0, predict.Fix{Velocity: predict.Vec{X: 4}}, predict.MendSpline, 3); how != predict.MendJump {
			t.Errorf("the first fix was mended by %v", how)
		}
		drawn := r.At(now)
		how := r.Mend(now, predict.Fix{At: now, Pos: test.pos, Velocity: test.velocity}, predict.MendAuto, 3)
		if jumped := r.At(now).Sub(drawn).Len() > 1e-9; how != test.want || jumped != (how == predict.MendJump) {
			t.Errorf("%s: mended by %v, from %v to %v", name, how, drawn, r.At(now))
		}
		if want := test.pos.Add(test.velocity); how != predict.MendSecondOrder && r.At(now+time.Second) != want {
			t.Errorf("%s: a second later it is at %v, want %v", name, r.At(now+time.Second), want)
		}
	}
}
