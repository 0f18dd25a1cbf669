package host

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/net/internal/ruleset"
)

func TestMatchesBegunAtAnyTimeShareAFewBeats(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const rate, tick = 25, 40 * time.Millisecond
		m := match[int, int, int]{beat: time.Now(), rules: &ruleset.Match[int, int, int]{Rate: rate}}
		phases := map[time.Duration]bool{}
		for range 100 {
			time.Sleep(1237 * time.Millisecond)
			epoch := m.lastBeat()
			if age := time.Since(epoch); age < 0 || age >= tick/beatsPerTick {
				t.Fatalf("a match begins %v after its epoch", age)
			}
			phases[epoch.Sub(m.beat)%tick] = true
		}
		if len(phases) != beatsPerTick {
			t.Errorf("matches step at %d moments in a tick, want %d", len(phases), beatsPerTick)
		}
	})
}
