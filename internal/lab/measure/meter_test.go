package measure

import (
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/launch/launchtest"
	_ "example.com/headstart/net/nettest/seeded"
	"example.com/headstart/predict"
)

// fake is a host and a client whose faults are known. Units 1 and 2, of players 1
// and 2, walk to the right at a steady speed, and unit 3 stands.
type fake struct {
	*Meter
	world               *game.World
	frames              int
	lead, age           float64 // in ticks
	ownOff, remoteOff   float64 // in tiles
	hostStalls, noDraws bool
}

func newFake(t *testing.T) *fake {
	t.Helper()
	s, err := scenario.Load(launchtest.File(t, "three.toml", `group = [
		{ player = 1, kind = "dart", at = [1, 1] }, { player = 2, kind = "dart", count = 2, at = [9, 9] }]`))
	launchtest.Check(t, err)
	f := &fake{world: s.NewWorld(game.DefaultTickRate), lead: 3, age: 4.5}
	f.Meter = New(s, func() int64 { return 100 * int64(f.frames) })
	return f
}

func (f *fake) play(d time.Duration) {
	const stride = 0.125 // tiles a tick
	for range d * 60 / time.Second {
		time.Sleep(time.Second / 60)
		f.frames++
		now := float64(f.frames) / 2
		if f.frames%2 == 0 && !f.hostStalls {
			f.world.Tick++
			f.world.Units[0].Pos, f.world.Units[1].Pos, f.world.Units[2].Pos = game.At(now*stride, 1), game.At(now*stride, 2), game.At(3, 3)
			f.Tick(f.world)
		}
		v := &online.View{OwnTick: now + f.lead, RemoteTick: max(now-f.age, 0)}
		v.Stats.BytesUp = 10 * int64(f.frames)
		v.Units = []online.Unit{
			{ID: 1, Pos: predict.Vec{X: v.OwnTick * stride, Y: 1 + f.ownOff}},
			{ID: 2, Pos: predict.Vec{X: v.RemoteTick * stride, Y: 2 + f.remoteOff}},
			{ID: 3, Pos: predict.Vec{X: 3, Y: 3}},
		}
		if !f.noDraws {
			f.Frame(v)
		}
	}
}

func want(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > math.Abs(want)/500 {
		t.Errorf("%s is %g, want %g", what, got, want)
	}
}

func TestKnownFaultsAreMeasuredAndTheWarmUpIsLeftOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFake(t)
		f.ownOff = 9
		f.play(warmUp)
		f.ownOff, f.remoteOff = 0.25, 0.5
		f.play(5 * time.Second)
		got := f.Figures()
		want(t, "the worst own error", got.OwnError.Max, 0.25)
		want(t, "the median remote error, with a unit standing by", got.RemoteError.P50, 0.5)
		want(t, "the count of remote errors", float64(got.RemoteError.Samples), float64(got.RemoteAge.Samples))
		want(t, "the lead", got.Lead.P50, 100)
		want(t, "the remote age", got.RemoteAge.P50, 150)
		want(t, "the final error", got.FinalError.Tiles, math.Hypot(4.5*0.125, 0.5))
		want(t, "bytes down", float64(got.Bytes.Down), 6000)
		want(t, "bytes up", float64(got.Bytes.Up), 600)
		want(t, "the tick rate", got.TickRate, 30)
		want(t, "the frame rate", got.FrameRate, 60)
		if got.FinalError.AtRest {
			t.Error("walking units are said to be at rest")
		}
	})
}

func TestAShortRunCountsItsWarmUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFake(t)
		f.ownOff = 2
		f.play(warmUp)
		f.ownOff = 0
		f.play(time.Second)
		got := f.Figures()
		want(t, "the warm-up", got.WarmUp, 0)
		want(t, "the worst own error", got.OwnError.Max, 2)
	})
}

func TestLittleIsKeptHoweverLongARunOrAStall(t *testing.T) {
	for name, c := range map[string]struct {
		hostStalls, noDraws bool
		steps, samples      int
	}{
		"running":        {steps: 60, samples: 5},
		"stalled host":   {hostStalls: true, steps: 60, samples: maxWaiting},
		"stalled client": {noDraws: true, steps: 601, samples: 5},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				f := newFake(t)
				f.play(time.Second)
				f.hostStalls, f.noDraws = c.hostStalls, c.noDraws
				f.play(5 * time.Minute)
				if steps, samples := len(f.truth.record.steps), len(f.waiting); steps > c.steps || samples > c.samples {
					t.Errorf("%d steps and %d samples are kept, want at most %d and %d", steps, samples, c.steps, c.samples)
				}
			})
		})
	}
}

func TestPercentilesAreThoseOfTheSortedValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Float64Range(-5000, 5000), 1, 300).Draw(t, "values")
		var h histogram
		for _, v := range values {
			h.add(v)
		}
		slices.Sort(values)
		s := h.spread()
		for percent, got := range map[int]float64{50: s.P50, 95: s.P95, 99: s.P99, 100: s.Max} {
			if exact := values[min(len(values)*percent/100, len(values)-1)]; math.Abs(got-exact) > 0.0011+math.Abs(exact)/2000 {
				t.Errorf("percentile %d is %g, want %g", percent, got, exact)
			}
		}
	})
}
