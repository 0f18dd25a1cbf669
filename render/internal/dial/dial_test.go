package dial

import (
	"testing"
	"time"

	"example.com/headstart/net/link"
	"example.com/headstart/render/internal/input"
)

func TestADialGoesToTheNextStop(t *testing.T) {
	for _, test := range []struct{ from, down, up time.Duration }{
		{150 * ms, 100 * ms, 200 * ms},
		{170 * ms, 150 * ms, 200 * ms},
		{0, 0, 25 * ms},
		{time.Second, 750 * ms, time.Second},
		{3 * time.Second, time.Second, 3 * time.Second},
	} {
		down, up := step(roundTrips, test.from, true, false), step(roundTrips, test.from, false, true)
		if down != test.down || up != test.up {
			t.Errorf("from %v: down to %v and up to %v, want %v and %v", test.from, down, up, test.down, test.up)
		}
	}
}

func TestAKeyTurnsItsOwnDialOnly(t *testing.T) {
	start := link.Conditions{RTT: 150 * ms, Jitter: 10 * ms, Loss: 0.02, Burst: 3}
	for action, change := range map[input.Action]func(*link.Conditions){
		input.LessRoundTrip: func(c *link.Conditions) { c.RTT = 100 * ms },
		input.MoreRoundTrip: func(c *link.Conditions) { c.RTT = 200 * ms },
		input.LessJitter:    func(c *link.Conditions) { c.Jitter = 5 * ms },
		input.MoreJitter:    func(c *link.Conditions) { c.Jitter = 20 * ms },
		input.LessLoss:      func(c *link.Conditions) { c.Loss = 0.01 },
		input.MoreLoss:      func(c *link.Conditions) { c.Loss = 0.05 },
		input.Stop:          func(*link.Conditions) {},
	} {
		want := start
		change(&want)
		if got := Turn(start, input.Actions(0).With(action)); got != want {
			t.Errorf("action %d gave %+v, want %+v", action, got, want)
		}
	}
}
