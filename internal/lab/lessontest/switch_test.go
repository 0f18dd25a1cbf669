package lessontest

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game/online"
)

func TestACoarserThresholdSendsLess(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := load(t, "send-threshold")
		s.start()
		bytesFrom := func(start time.Duration) int64 {
			s.playTo(start)
			before := s.view.Stats.BytesDown
			s.playTo(start + 5*time.Second)
			return s.view.Stats.BytesDown - before
		}
		fine := bytesFrom(2 * time.Second)
		s.flip()
		coarse := bytesFrom(9 * time.Second)
		t.Logf("%d bytes in 5 s, and %d when flipped", fine, coarse)
		if coarse > fine*4/5 {
			t.Error("that is too small a saving to see on the graph")
		}
	})
}

func TestAShotFiredBeforeHitsWereGuessedIsNotGuessedAt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := load(t, "shield")
		s.start()
		if shots := s.playTo(3300 * ms).occasions(event(online.CastBegun)); len(shots) != 1 {
			t.Fatalf("shots at %v; want one on its way to the host", shots)
		}
		units := len(s.view.Units)
		s.flip()
		for _, v := range s.playTo(5 * time.Second).frames {
			if len(v.Units) != units {
				t.Fatalf("%d units are drawn at %v; want %d", len(v.Units), v.Elapsed, units)
			}
		}
	})
}
