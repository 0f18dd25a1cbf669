package measure_test

import (
	"fmt"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/lab"
	"example.com/headstart/internal/lab/measure"
	"example.com/headstart/internal/launch"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/link"
)

// errands has three moves that can be timed, among orders that cannot, and a Rail each way.
const errands = `combat = false
group = [
  { name = "scout", player = 1, kind = "dart", at = [10.5, 10.5] },
  { name = "gun", player = 1, kind = "lancer", at = [10.5, 30.5], hull = 500 },
  { name = "foe", player = 2, kind = "lancer", at = [16.5, 30.5], hull = 500 },
]
order = [
  { time = 1, group = "scout", do = "move", to = [12.5, 10.5] },
  { time = 2, group = "gun", do = "move", to = [10.5, 30.5] },
  { time = 2.5, group = "gun", do = "cast", target = "foe" },
  { time = 3, group = "foe", do = "cast", to = [16.5, 40] },
  { time = 3, group = "scout", do = "move", to = [10.5, 10.5] },
  { time = 4, group = "foe", do = "move", to = [20.5, 30.5] },
  { time = 5, group = "scout", do = "move", to = [20.5, 10.5] },
  { time = 5.6, group = "scout", do = "move", to = [10.5, 12.5] },
]`

func between(t *testing.T, what string, got, least, most float64) {
	t.Helper()
	if got < least || got > most {
		t.Errorf("%s is %g, want from %g to %g", what, got, least, most)
	}
}

func playErrands(t *testing.T, predicting bool, conditions link.Conditions) (f *measure.Figures) {
	t.Helper()
	s, err := scenario.Load(launchtest.File(t, "errands.toml", errands))
	launchtest.Check(t, err)
	settings := knob.Default()
	settings.Predicting, settings.Link = predicting, conditions
	synctest.Test(t, func(t *testing.T) {
		f, err = lab.Trial{Scenario: s, Settings: settings, Duration: 9 * time.Second}.Run(t.Context(), new(launch.Launcher), func(time.Duration) {})
		launchtest.Check(t, err)
	})
	return f
}

func TestAMatchIsMeasuredAndTheScreenAgrees(t *testing.T) {
	for predicting, response := range map[bool][2]float64{true: {16, 17}, false: {200, 300}} {
		t.Run(fmt.Sprint("predicting ", predicting), func(t *testing.T) {
			f := playErrands(t, predicting, link.Conditions{RTT: 200 * time.Millisecond})
			between(t, "the count of timed orders", float64(f.Response.Samples), 3, 3)
			between(t, "the response", f.Response.P50, response[0], response[1])
			between(t, "the response in frames", f.ResponseFrames.P50, f.Response.P50*0.059, f.Response.P50*0.061)
			between(t, "the own error", f.OwnError.P95, 0, 0.01)
			between(t, "the remote age", f.RemoteAge.P50, 100, 200)
			if *f.FinalError != (measure.FinalError{AtRest: true}) {
				t.Errorf("the final error is %+v, want none, at rest", f.FinalError)
			}
			if f.Rails != (measure.Rails{Shots: 1, Hits: 1}) || f.OthersRails != (measure.Rails{Shots: 1}) {
				t.Errorf("the Rails are %+v and %+v, want an own hit and another's miss", f.Rails, f.OthersRails)
			}
			d := f.Delay
			between(t, "the count of journeys", float64(d.Orders), 6, 6)
			between(t, "the sum of the delay's parts", d.Click+d.Uplink+d.Wait+d.Tick+d.Downlink+d.Buffer+d.Frame, d.Whole-0.01, d.Whole+0.01)

			for what, pair := range map[string][2]float64{
				"round trip": {f.Shown.RoundTrip.P50, 200},
				"response":   {f.Shown.Response.P50, f.Response.P50},
				"lead":       {f.Shown.Lead.P50, f.Lead.P50},
				"remote age": {f.Shown.RemoteAge.P50, f.RemoteAge.P50},
				"bytes down": {float64(f.Shown.Bytes.Down), float64(f.Bytes.Down)},
			} {
				between(t, "the shown "+what, pair[0], pair[1]-math.Abs(pair[1])/10, pair[1]+math.Abs(pair[1])/10)
			}
		})
	}
}

func TestBytesDownIncludeThoseThatAreLost(t *testing.T) {
	f := playErrands(t, true, link.Conditions{RTT: 50 * time.Millisecond, Loss: 0.25})
	between(t, "the share that arrived", float64(f.Shown.Bytes.Down)/float64(f.Bytes.Down), 0.6, 0.9)
}
