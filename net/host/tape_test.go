package host

import (
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"

	"example.com/headstart/net/record"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

func TestAStalledFollowerHoldsUpNoTickAndMissesOnlyTheOldestChunks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		type noise struct{ Of [16]uint64 }
		tape, stalled, rng := newTape(3000), make(chan struct{}), rand.New(rand.NewPCG(1, 2))
		go tape.run(nil)
		var ends []predict.Tick
		go func() {
			_ = tape.follow(t.Context(), 0, func(p tapePiece) error { <-stalled; ends = append(ends, p.end); return nil })
		}()
		var state noise
		w, err := record.NewWriter(record.Header{TickRate: 1}, tape.add, &replicate.Value[noise, noise]{Of: func(n *noise) *noise { return n }})
		for tick := predict.Tick(0); tick < 80 && err == nil; tick++ {
			for i := range state.Of {
				state.Of[i] = rng.Uint64()
			}
			err = w.Write(tick, &state, nil)
			synctest.Wait()
		}
		w.Flush()
		synctest.Wait()
		close(tape.coded)
		close(stalled)
		if synctest.Wait(); err != nil || !slices.Equal(ends, []predict.Tick{0, 72, 76, 80}) || tape.bytes > 3000 {
			t.Errorf("the follower got pieces that end at %v, the tape holds %d bytes, and the error is %v", ends, tape.bytes, err)
		}
	})
}
