package predict_test

import (
	"math"
	"testing"

	"example.com/headstart/predict"
)

// bufferOf returns a buffer in which each state is its own tick.
func bufferOf(limit int, ticks ...predict.Tick) *predict.Buffer[predict.Tick] {
	b := predict.NewBuffer[predict.Tick](limit)
	for _, tick := range ticks {
		*b.Put(tick) = tick
	}
	return b
}

func wantAround(t *testing.T, b *predict.Buffer[predict.Tick], m predict.Moment, from, to predict.Tick, share float64) {
	t.Helper()
	if a, z, s := b.Around(m); a.State != from || z.State != to || s != share {
		t.Errorf("%v is %v of the way from %v to %v, want %v from %d to %d", m, s, *a, *z, share, from, to)
	}
}

func TestAMomentLiesBetweenItsNeighbours(t *testing.T) {
	b := bufferOf(8, 10, 11, 15, 1<<32, 1<<32+1)
	wantAround(t, b, 10.25, 10, 11, 0.25)
	wantAround(t, b, 11, 11, 15, 0)
	wantAround(t, b, 14, 11, 15, 0.75)
	wantAround(t, b, 1<<32+0.5, 1<<32, 1<<32+1, 0.5)
}

func TestOutsideTheBufferTheNearestSampleHolds(t *testing.T) {
	b := bufferOf(8, 10, 11)
	wantAround(t, b, 3, 10, 10, 0)
	wantAround(t, b, 99, 11, 11, 0)
	if from, to, _ := bufferOf(8).Around(1); from != nil || to != nil {
		t.Errorf("an empty buffer gives %v and %v", from, to)
	}
}

func TestOnlyTheNewestSampleCanBePutAgain(t *testing.T) {
	b := bufferOf(8, 10, 12)
	if b.Put(12) != &b.Newest().State || b.Put(11) != nil || b.Put(10) != nil {
		t.Error("want the same state for tick 12, and none for earlier ones")
	}
}

func TestAFullBufferDropsItsOldestSample(t *testing.T) {
	wantAround(t, bufferOf(3, 1, 2, 3, 4), 0, 2, 2, 0)
	wantAround(t, bufferOf(0, 1, 2, 3), 2.5, 2, 3, 0.5)
}

func TestForgetRecyclesOnlyWhatIsPast(t *testing.T) {
	b := bufferOf(8, 1, 2, 3)
	b.Forget(2.5)
	wantAround(t, b, 0, 2, 2, 0)
	if stale := *b.Put(4); stale != 1 {
		t.Errorf("a new sample holds %d, want the memory of tick 1", stale)
	}
	wantAround(t, b, 2.5, 2, 3, 0.5)
}

func TestATurnGoesTheShortWayRound(t *testing.T) {
	const degree = math.Pi / 180
	for _, c := range []struct{ from, to, turn float64 }{{350, 10, 20}, {10, 350, -20}, {90, 260, 170}, {-720, 5, 5}} {
		for _, share := range []float64{0, 0.5, 1} {
			got := predict.LerpAngle(c.from*degree, c.to*degree, share)/degree - c.from
			if math.Abs(got-c.turn*share) > epsilon {
				t.Errorf("%v of the way from %v° to %v° is a turn of %v°, want %v°", share, c.from, c.to, got, c.turn*share)
			}
		}
	}
}

func TestAMomentSplitsDownward(t *testing.T) {
	for m, want := range map[predict.Moment]predict.Tick{2.25: 2, 3: 3, -0.25: -1, -2: -2} {
		if tick, share := m.Split(); tick != want || share != float64(m)-float64(want) {
			t.Errorf("%v splits into %d and %v", m, tick, share)
		}
	}
}
