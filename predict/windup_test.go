package predict_test

import (
	"testing"
	"time"

	"example.com/headstart/predict"
)

func TestAWindUpOnlyAdvancesAndEndsOnlyOnceAccepted(t *testing.T) {
	for _, length := range []time.Duration{0, 400 * time.Millisecond} {
		var was float64
		for elapsed := -time.Second; elapsed < time.Minute; elapsed += 10 * time.Millisecond {
			waiting, accepted := predict.WindUp(elapsed, length, false), predict.WindUp(elapsed, length, true)
			if waiting < was || waiting >= 1 || accepted < waiting || (accepted == 1) != (elapsed >= max(length, 1)) {
				t.Fatalf("%v into %v: %v waiting, after %v; %v accepted", elapsed, length, waiting, was, accepted)
			}
			was = waiting
		}
	}
}
