package predict_test

import (
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/headstart/predict"
)

const epsilon = 1e-9

var smoother = predict.Smoother{Accept: 0.1, Snap: 5, Speed: 5}

func TestTheErrorOnScreenDecidesTheTier(t *testing.T) {
	for _, c := range []struct {
		name                string
		offset, shift, want float64
		tier                predict.Tier
	}{
		{"no error", 2, 0, 2, predict.Exact},
		{"too small to see", 0, 0.09, -0.09, predict.Accepted},
		{"just visible", 0, 0.1, -0.1, predict.Smooth},
		{"nearly too far", 0, -4.99, 4.99, predict.Smooth},
		{"too far", 0, 5, 0, predict.Hard},
		{"too far with what is outstanding", 3, -3, 0, predict.Hard},
		{"small on top of what is outstanding", 1, -0.0625, 1.0625, predict.Smooth},
		{"far, but toward where it is drawn", 4, 6, -2, predict.Smooth},
		{"back to where it is drawn", 3, 3, 0, predict.Accepted},
	} {
		got, tier := smoother.Absorb(predict.Vec{Y: c.offset}, predict.Vec{Y: c.shift})
		if got != (predict.Vec{Y: c.want}) || tier != c.tier {
			t.Errorf("%s: offset %v in tier %d, want %v in tier %d", c.name, got.Y, tier, c.want, c.tier)
		}
	}
}

func TestAnOffsetShrinksAtOneSpeedWhateverTheFrameRate(t *testing.T) {
	for _, frames := range []int{1, 15, 30, 72} {
		offset := predict.Vec{X: 2.4, Y: -3.2}
		for range frames {
			offset = smoother.Shrink(offset, predict.Vec{}, time.Second/2/time.Duration(frames))
		}
		if math.Abs(offset.Len()-1.5) > 1e-6 {
			t.Errorf("after half a second in %d frames, %v is left of 4, want 1.5", frames, offset.Len())
		}
	}
}

func TestAnOffsetEndsAtZeroWithNoOvershootAndNoStepBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		vec := func(length float64) predict.Vec {
			sin, cos := math.Sincos(rapid.Float64Range(0, 2*math.Pi).Draw(t, "direction"))
			return predict.Vec{X: cos, Y: sin}.Scale(length)
		}
		frame := time.Second / time.Duration(rapid.IntRange(4, 144).Draw(t, "frame rate"))
		offset := vec(rapid.Float64Range(0, 5).Draw(t, "error"))
		motion := vec(rapid.SampledFrom([]float64{0, 1, 4.5, 20}).Draw(t, "speed") * frame.Seconds())

		for elapsed := time.Duration(0); offset != (predict.Vec{}); elapsed += frame {
			next := smoother.Shrink(offset, motion, frame)
			change := next.Sub(offset)
			switch {
			case elapsed > 6*time.Second:
				t.Fatalf("%v is left after %v", offset, elapsed)
			case next.Dot(offset) < -epsilon || next.Len() > offset.Len():
				t.Fatalf("%v overshoots or grows to %v", offset, next)
			case change.Len() > smoother.Speed*frame.Seconds()+epsilon:
				t.Fatalf("it moves by %v in %v", change.Len(), frame)
			case motion.Add(change).Dot(motion) < -epsilon:
				t.Fatalf("a walk of %v is drawn as %v", motion, motion.Add(change))
			}
			offset = next
		}
	})
}

func TestAFrameThatTakesNoTimeChangesNoOffset(t *testing.T) {
	for _, frame := range []time.Duration{0, -time.Millisecond} {
		for _, offset := range []predict.Vec{{}, {X: 1}} {
			if got := smoother.Shrink(offset, predict.Vec{}, frame); got != offset {
				t.Errorf("in %v, %v becomes %v", frame, offset, got)
			}
		}
	}
}
