package online

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/host"
	"example.com/headstart/predict"
)

// crossing is a squad, and a line of enemies that will step into its way.
const crossing = `combat = false
group = [
  { player = 1, kind = "dart", count = 9, at = [20, 20] },
  { name = "line", player = 2, kind = "dart", count = 9, at = [27, 16.5] },
]
`

const lineSteps = `order = [{ time = 2.9, group = "line", do = "move", to = [27, 20] }]`

// film is what a client predicted and drew, by tick.
type film struct {
	predicted map[predict.Tick][]game.Unit
	drawn     []predict.Vec
}

// shoot clicks in the middle of tick 60, whatever the frame rate, and plays on to tick 180.
func shoot(t *testing.T, s *scenario.Scenario, fps int, smoothing predict.Smoother) (r film) {
	t.Helper()
	r.predicted = map[predict.Tick][]game.Unit{}
	synctest.Test(t, func(t *testing.T) {
		// An odd round trip keeps packets, frames and ticks from falling on the same instant.
		listen := func(o host.Options) (*host.Host, error) { return Listen(HostOptions{Options: o, Scenario: s}) }
		c := serve(t, listen, 151_357*time.Microsecond)
		c.SetTuning(Tuning{Smoother: smoothing})
		interval, clickAt := time.Second/time.Duration(fps), 2*time.Second+time.Second/60
		for view := c.Frame(); view.OwnTick < 180; view = c.Frame() {
			// A click can still change the step that is under way, but not those before it.
			for tick := predict.Tick(view.OwnTick); tick > predict.Tick(view.OwnTick)-2; tick-- {
				if r.predicted[tick] == nil {
					r.predicted[tick] = slices.Clone(c.Match().Predicted(tick).own)
				}
			}
			r.drawn = append(r.drawn, view.Units[2].Pos)

			wait := interval
			if left := clickAt - view.Elapsed; 0 < left && left <= interval {
				time.Sleep(left)
				check(c.Order(game.Order{Verb: game.Move, Units: []game.UnitID{1, 2, 3, 4, 6, 7}, To: game.At(34, 20)}))
				wait, clickAt = interval-left, 0
			}
			time.Sleep(wait)
		}
	})
	return r
}

func (r film) wantSamePrediction(t *testing.T, other film, name string) {
	t.Helper()
	for tick := predict.Tick(30); tick < 178; tick++ {
		if r.predicted[tick] == nil || !slices.Equal(r.predicted[tick], other.predicted[tick]) {
			t.Fatalf("%s changes what is predicted for tick %d", name, tick)
		}
	}
}

func TestTheFrameRateDoesNotChangeThePrediction(t *testing.T) {
	s := load(t, crossing)
	usual := shoot(t, s, 60, DefaultTuning().Smoother)
	if slices.Equal(usual.predicted[30], usual.predicted[170]) {
		t.Fatal("nothing moved")
	}
	usual.wantSamePrediction(t, shoot(t, s, 30, DefaultTuning().Smoother), "30 frames a second")
	usual.wantSamePrediction(t, shoot(t, s, 144, DefaultTuning().Smoother), "144 frames a second")
}

func TestSmoothingChangesWhatIsDrawnAndNeverThePrediction(t *testing.T) {
	s := load(t, crossing+lineSteps)
	for _, fps := range []int{30, 60, 144} {
		// The zero Smoother makes every correction a hard one.
		on, off := shoot(t, s, fps, DefaultTuning().Smoother), shoot(t, s, fps, predict.Smoother{})
		on.wantSamePrediction(t, off, "smoothing")
		if slices.Equal(on.drawn, off.drawn) {
			t.Errorf("at %d frames a second there was nothing to smooth", fps)
		}
	}
}
