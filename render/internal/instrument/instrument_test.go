package instrument

import (
	"math"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
)

var epoch = time.Unix(1, 0)

func TestHistoryCountsEachEventOnceAtAnyFrameRate(t *testing.T) {
	for _, frame := range []time.Duration{7 * time.Millisecond, 33 * time.Millisecond, 450 * time.Millisecond} {
		var h History
		for at := time.Duration(0); at < 12*time.Second; at += frame {
			s := client.Stats{BytesDown: int64(5000 * at.Seconds())}
			if at > 6*time.Second {
				s.LateOrders, s.Corrections.Hard = 2, 1
			}
			h.Add(&s, epoch.Add(at))
		}
		var late, hard int
		for _, s := range h.Recent {
			if late, hard = late+s.Late, hard+s.Corrections.Hard; math.Abs(s.Down-5000) > 50 {
				t.Fatalf("%v a frame: %.0f bytes a second", frame, s.Down)
			}
		}
		if h.Taken != Samples || late != 2 || hard != 1 {
			t.Errorf("%v a frame: %d samples, %d late, %d hard", frame, h.Taken, late, hard)
		}
	}
}

func TestHistoryNeverCountsBackwardAfterARecount(t *testing.T) {
	var h History
	h.Add(&client.Stats{BytesDown: 9000, LateOrders: 5}, epoch)
	h.Recount()
	h.Add(&client.Stats{BytesDown: 100}, epoch.Add(Interval))
	h.Add(&client.Stats{BytesDown: 200}, epoch.Add(2*Interval))
	if s := h.Recent[Samples-1]; s.Late != 0 || s.Down != 1000 {
		t.Errorf("%+v", s)
	}
}

func TestInspectorKeepsTheRollbackWorthLookingAt(t *testing.T) {
	var in Inspector
	offer := func(size float64, at time.Duration) {
		r := &online.Rollback{Error: size, Steps: make([]online.RollbackStep, 8)}
		in.Update(&online.View{Rollback: r, Tuning: online.DefaultTuning()}, epoch.Add(at))
	}
	expect := func(why string, size float64, step int) {
		t.Helper()
		if in.Rollback.Error != size || in.Step != step {
			t.Errorf("%s: error %v at step %d", why, in.Rollback.Error, in.Step)
		}
	}
	offer(1, 0)
	offer(0.5, time.Second)
	offer(0.01, 5*time.Second)
	expect("smaller ones wait", 1, 7)
	offer(0.5, 6*time.Second)
	expect("but not for ever", 0.5, 7)
	in.Go(-3)
	offer(9, time.Minute)
	expect("a held one stays", 0.5, 0)
	in.Toggle()
	offer(2, time.Minute)
	expect("until it is let go", 2, 7)
}

func TestTrailsAreBoundedAndFavourThePickedUnit(t *testing.T) {
	var v online.View
	for id := range game.UnitID(100) {
		v.Units = append(v.Units, online.Unit{ID: id + 1})
	}
	var trails Trails
	const frame = 20 * time.Millisecond
	for i := range 500 {
		picked := func(u *online.Unit) bool { return i > 300 && u.ID == 100 }
		trails.Update(&v, picked, func(*online.Unit) bool { return true }, epoch.Add(time.Duration(i)*frame))
	}
	if n, want := len(trails.Of(100)), int(TrailTime/frame)+1; n != want || len(trails.marks) != mostTrails {
		t.Errorf("%d marks, want %d; %d trails", n, want, len(trails.marks))
	}
}
