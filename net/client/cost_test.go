package client

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/net/sim"
)

func TestARollbackAllocatesNothingOnceWarm(t *testing.T) {
	var own *prediction[pond, int8, sim.None]
	synctest.Test(t, func(t *testing.T) {
		c := join(t, newPond(100), 300*time.Millisecond)
		check(t, c.Hold(3))
		for range 100 { // once round the predictor's ring
			c.Frame()
			time.Sleep(time.Second / 30)
		}
		own = c.current.own
	})
	// The host says again and again that the boats have not moved.
	tick := own.decoder.State().Tick
	allocations := testing.AllocsPerRun(20, func() {
		if tick++; !own.reconcile(tick) {
			t.Fatal("there was no rollback")
		}
		own.predictor.At(tick + 9)
	})
	if allocations > 0 {
		t.Errorf("%v allocations a rollback", allocations)
	}
}
