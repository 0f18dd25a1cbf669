package pace

import (
	"testing"
	"testing/synctest"
	"time"
)

const ms = time.Millisecond

func TestAClockRunsAtItsSpeedAndStepsAddUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New()
		for _, s := range []struct {
			name       string
			change     func()
			real, want time.Duration
		}{
			{"at first", func() {}, 80 * ms, 80 * ms},
			{"too slow", func() { c.SetSpeed(-9) }, 80 * ms, 10 * ms},
			{"too fast", func() { c.SetSpeed(9) }, 80 * ms, 160 * ms},
			{"paused", func() { c.SetPaused(true) }, time.Hour, 0},
			{"half a step", func() { c.Step(40 * ms) }, 80 * ms, 20 * ms},
			{"the rest, and another", func() { c.Step(40 * ms); c.SetPaused(true) }, time.Hour, 60 * ms},
			{"a step cut short", func() { c.Step(40 * ms); c.SetPaused(false); c.SetPaused(true) }, time.Hour, 0},
			{"resumed", func() { c.SetPaused(false) }, 80 * ms, 160 * ms},
		} {
			from := c.Now()
			_, changed := c.Until(from)
			if s.change(); s.name != "at first" {
				<-changed
			}
			wait, _ := c.Until(from.Add(s.want))
			time.Sleep(s.real)
			if got := c.Now().Sub(from); got != s.want || wait > s.real+8 {
				t.Errorf("%s: %v passed in %v, want %v, which was to take %v", s.name, got, s.real, s.want, wait)
			}
		}
	})
}

func TestADatagramIsDueAfterAsLongOnTheClockAsItsCrossingTook(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New()
		left := c.Now()
		c.Depart([]byte("one"))
		time.Sleep(50 * ms)
		c.SetPaused(true)
		time.Sleep(100 * ms)
		if got := c.Arrival([]byte("one")).Sub(left); got != 150*ms {
			t.Errorf("it is due after %v", got)
		}
		if got := c.Arrival([]byte("a stranger's")); !got.Equal(c.Now()) {
			t.Errorf("a stranger's is due in %v", got.Sub(c.Now()))
		}
	})
}
