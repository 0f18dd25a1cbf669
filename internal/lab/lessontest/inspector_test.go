package lessontest

import (
	"testing"
	"testing/synctest"
	"time"
)

// An empty inspector tells the player to cut the link and give an order.
func TestTheInspectorRecordsAnOutageOnlyIfThereWasAPrediction(t *testing.T) {
	for _, predicting := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			s := load(t, "first-move")
			s.settings.Tuning.Inspect, s.settings.Predicting = true, predicting
			s.start()
			s.playTo(time.Second)
			s.link.Cut(2500 * ms) // the first order is given in it
			s.playTo(6 * time.Second)
			r := s.view.Rollback
			if (r != nil) != predicting {
				t.Fatalf("predicting %v: %+v", predicting, r)
			}
			if !predicting && s.view.Stats.ReplayDepth != 0 {
				t.Errorf("a replay depth of %d with no prediction", s.view.Stats.ReplayDepth)
			}
		})
	}
}
