package predict_test

import (
	"math"
	"testing"
	"time"

	"example.com/headstart/predict"
)

func TestTheSecondOrderTermFollowsADashMoreClosely(t *testing.T) {
	const ms = time.Millisecond
	dash := func(at time.Duration) predict.Fix {
		s := at.Seconds()
		return predict.Fix{At: at, Pos: predict.Vec{X: 4.5*s + 3.5*s*s}, Velocity: predict.Vec{X: 4.5 + 7*s}}
	}
	miss := func(how predict.Mending) (sum float64) {
		var r predict.Reckoner
		for now := 100 * ms; now < 900*ms; now += 10 * ms {
			if now%(200*ms) == 100*ms {
				r.Mend(now, dash(now-100*ms), how, 3)
			}
			sum += math.Abs(r.At(now).X - dash(now).Pos.X)
		}
		return sum
	}
	if with, without := miss(predict.MendSecondOrder), miss(predict.MendSpline); with > 0.7*without {
		t.Errorf("it misses by %.2f with the term and %.2f without", with, without)
	}
}

func TestAnAccelerationEasesOffToNothing(t *testing.T) {
	var r predict.Reckoner
	r.Mend(0, predict.Fix{Velocity: predict.Vec{X: 4}}, predict.MendJump, 0)
	r.Mend(time.Second, predict.Fix{At: time.Second, Velocity: predict.Vec{X: 5}}, predict.MendSecondOrder, 0)
	if soon := r.At(1200 * time.Millisecond).X; soon <= 1 {
		t.Errorf("at first it gains nothing on its straight course: %v", soon)
	}
	if late := r.At(3 * time.Second).X; math.Abs(late-10) > 1e-6 {
		t.Errorf("long after, it is at %v, off its straight course", late)
	}
}
