package fleettest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/headstart/net/record"
)

func TestAHostThatAPlayerHasLeftShowsNoResultOfItsOwn(t *testing.T) {
	test(t, 2, func(w *world) {
		a, b := w.duel()
		old := a.on()
		old.plug.Pulled.Store(true)
		a.block(old, true)
		w.run(15 * time.Second)
		a.Resign()
		w.run(2 * time.Second)
		b.Resign()
		w.run(2 * time.Second)
		old.plug.Pulled.Store(false)
		w.run(8 * time.Second)
		equal(t, "results that b saw", len(b.losers), 1)
		files, _ := filepath.Glob(filepath.Join(w.dir, "rec*", "*"))
		finished := 0
		for _, name := range files {
			data, _ := os.ReadFile(name)
			if f, err := record.Join(data); err == nil && f.Finished {
				finished++
			}
		}
		equal(t, "finished replays", finished, 1)
	}, func(s *server) { s.options.Record = filepath.Join(s.world.dir, fmt.Sprint("rec", s.n)) })
}

func TestGivingUpCountsWhileAMoveIsBeingTried(t *testing.T) {
	test(t, 2, func(w *world) {
		a, b := w.duel()
		s := a.on()
		other := w.servers[1-s.n]
		other.isolate(20 * time.Second)
		s.Drain()
		w.run(200 * ms)
		a.Resign()
		w.await("the result", 15*time.Second, func() bool { return b.book.Loser != 0 })
	})
}

func TestAReplayKeepsUpWithASlowStore(t *testing.T) {
	test(t, 2, func(w *world) {
		a, b := w.duel()
		w.memory.Delay.Store(int64(1100 * ms))
		w.run(40 * time.Second)
		a.on().kill()
		w.memory.Delay.Store(0)
		w.run(5 * time.Second)
		w.wantOnce(a, b)
		w.finish(a, b)
	})
}

func TestAReplayIsWholeThoughItsHostDiesJustAfterAnOutage(t *testing.T) {
	test(t, 2, func(w *world) {
		a, b := w.duel()
		w.memory.Down.Store(true)
		w.run(60 * time.Second)
		w.memory.Delay.Store(int64(50 * ms))
		n := a.on().Stats().Fleet.Stored
		w.memory.Down.Store(false)
		w.await("a write", 2*time.Second, func() bool { return a.on().Stats().Fleet.Stored > n })
		a.on().kill()
		w.run(6 * time.Second)
		w.wantOnce(a, b)
		w.finish(a, b)
	})
}

func TestAReplayThatComesAgainAfterAMoveKeepsItsMatch(t *testing.T) {
	test(t, 2, func(w *world) {
		a, b := w.duel()
		w.finish(a, b)
		a.Rematch() // so that the two hosts number the match differently
		b.Rematch()
		w.await("the rematch", 2*time.Second, func() bool { return a.match == 2 && b.match == 2 })
		a.Resign()
		w.await("its replay", 5*time.Second, func() bool { return a.Replay().Match == 2 && a.Replay().Whole })
		before := a.Replay()
		a.on().terminate(3 * time.Second)
		w.await("the replay", 5*time.Second, func() bool { return a.Replay() != before && a.Replay().Whole })
		w.run(time.Second)
		equal(t, "the replay's match", a.Replay().Match, a.frame.Match)
	})
}
