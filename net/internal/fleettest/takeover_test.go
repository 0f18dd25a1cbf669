package fleettest

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"example.com/headstart/net/lobby"
)

func TestAKilledHostsMatchGoesOnAtAnother(t *testing.T) {
	test(t, 3, func(w *world) {
		a, b := w.duel()
		for range 2 {
			dead := a.on()
			dead.kill()
			w.run(time.Second)
			w.awaitPlay(4*time.Second, a, b)
			w.wantOnce(a, b)
			equal(t, "they are on one host", a.on(), b.on())
			equal(t, "takeovers", a.on().Stats().Fleet.Takeovers, 1)
		}
		atMost(t, "ticks gone back", a.back, maxStepBack)
		equal(t, "told of the move", b.told(lobby.RoomMoved), true)
		w.finish(a, b)
	})
}

func TestARollingRestartEndsNoMatchAndTakesNoStepBack(t *testing.T) {
	test(t, 3, func(w *world) {
		a, b := w.duel()
		c, d := w.duel()
		idle, waiting := w.servers[0].join("Idle"), w.servers[1].join("Waiting")
		waiting.Lobby().CreateRoom("")
		for _, p := range []*player{a, b, c, d} {
			p.gap = 0
			p.heard = time.Now()
		}
		w.run(time.Second)
		for _, s := range w.servers {
			s.terminate(time.Second)
			s.start()
			w.run(3 * time.Second)
		}
		w.wantOnce(a, b, c, d)
		for _, p := range []*player{a, b, c, d} {
			atMost(t, "the gap", p.gap, 600*ms)
			equal(t, "ticks gone back", p.back, 0)
		}
		equal(t, "takeovers", w.logged("taken over"), 0)
		w.check(idle.Err())
		equal(t, "rooms that the idler sees", len(idle.Lobby().Rooms), 3)
		equal(t, "the other still has its room", waiting.Lobby().Room != nil && waiting.Lobby().Room.Slots[0].Owner, true)
		w.finish(a, b)
	})
}

func TestHostsThatAllStopAtOnceLeaveTheirMatchesForTheNext(t *testing.T) {
	test(t, 3, func(w *world) {
		a, b := w.duel()
		for _, s := range w.servers {
			s.signal()
		}
		for _, s := range w.servers {
			s.terminate(3 * time.Second)
		}
		w.run(10 * time.Second)
		w.servers[2].start()
		w.awaitPlay(5*time.Second, a, b)
		w.wantOnce(a, b)
		equal(t, "ticks gone back", a.back, 0)
		w.finish(a, b)
	})
}

func TestAHostThatWasFrozenIsFenced(t *testing.T) {
	for name, ends := range map[string]bool{"while the match goes on": false, "after its room has closed": true} {
		t.Run(name, func(t *testing.T) {
			test(t, 2, func(w *world) {
				a, b := w.duel()
				frozen := a.on()
				frozen.plug.Pulled.Store(true)
				a.Resign() // which is the last that it hears
				w.run(200 * ms)
				frozen.isolate(12 * time.Second)
				stored := frozen.Stats().Fleet.Stored
				w.await("the result", 6*time.Second, func() bool { return b.book.Loser != 0 })
				if ends {
					a.Lobby().LeaveRoom()
					b.Lobby().LeaveRoom()
				}
				w.run(15 * time.Second)
				stats := frozen.Stats()
				equal(t, "rooms lost", stats.Fleet.Fenced, 1)
				equal(t, "rooms that it has", stats.Rooms, 0)
				equal(t, "results in the log", w.logged("match over"), 1)
				equal(t, "states that it has stored since", stats.Fleet.Stored-stored, 0)
				equal(t, "the room is closed", bytes.Contains(w.memory.Values()[w.stored("room")[0]], []byte(`"closed":true}`)), ends)
			})
		})
	}
}

// One player loses a host that has lost the store, and takes the match elsewhere. The other plays on in vain.
func TestAFencedHostSendsItsPlayersAfterTheMatch(t *testing.T) {
	test(t, 2, func(w *world) {
		a, b := w.duel()
		old := a.on()
		old.plug.Pulled.Store(true)
		a.block(old, true)
		w.run(15 * time.Second)
		if a.on() == old || b.on() != old || !a.playing() || !b.playing() {
			t.Fatalf("they are on %s and %s", a.Lobby().Host, b.Lobby().Host)
		}
		old.plug.Pulled.Store(false)
		w.await("the other to follow", 4*time.Second, func() bool { return b.on() == a.on() })
		w.wantOnce(a, b)
		w.finish(b, a)
	})
}

func TestAPlayerWhoIsCutOffTakesNothingFromAHostThatAnswers(t *testing.T) {
	test(t, 3, func(w *world) {
		a, b := w.duel()
		b.gap, b.heard = 0, time.Now()
		a.block(a.on(), true)
		w.run(20 * time.Second)
		a.block(b.on(), false)
		w.awaitPlay(4*time.Second, a)
		w.wantOnce(a, b)
		equal(t, "takeovers", w.logged("taken over"), 0)
		atMost(t, "the other's gap", b.gap, 100*ms)
	})
}

func TestMatchesPlayOnWhileTheStoreFailsAndThenCatchUp(t *testing.T) {
	faults := map[string]func(w *world, on bool){
		"down":  func(w *world, on bool) { w.memory.Down.Store(on) },
		"deaf":  func(w *world, on bool) { w.memory.Deaf.Store(on) },
		"slow":  func(w *world, on bool) { w.memory.Delay.Store(map[bool]int64{true: int64(1500 * ms)}[on]) },
		"stuck": func(w *world, on bool) { w.players[0].on().plug.Pulled.Store(on) },
	}
	for name, fault := range faults {
		t.Run(name, func(t *testing.T) {
			test(t, 2, func(w *world) {
				a, b := w.duel()
				s, tick := a.on(), a.book.Tick
				a.gap, a.heard = 0, time.Now()
				fault(w, true)
				w.run(70 * time.Second) // which is more orders than may be on their way at once
				if stats := s.Stats().Fleet; stats.Fault == nil || stats.Unstored < time.Second || w.logged("store is in trouble") == 0 {
					t.Errorf("the host says %+v", stats)
				}
				if got := a.book.Tick - tick; got < 70*rate-1 || a.gap > 100*ms {
					t.Errorf("%d ticks were played, with a gap of %v", got, a.gap)
				}
				fault(w, false)
				w.run(6 * time.Second)
				w.check(s.Stats().Fleet.Fault)

				s.kill()
				w.run(5 * time.Second)
				w.wantOnce(a, b)
				atMost(t, "ticks gone back", a.back, maxStepBack)
				w.finish(a, b)
			})
		})
	}
}

func TestNoOrderIsLostWithAHostThatDiesWhileTheStoreIsDown(t *testing.T) {
	test(t, 2, func(w *world) {
		a, b := w.duel()
		w.memory.Down.Store(true)
		w.run(80 * time.Second)
		a.on().kill()
		w.run(20 * time.Second)
		w.memory.Down.Store(false)
		w.awaitPlay(5*time.Second, a, b)
		w.run(3 * time.Second)
		w.wantOnce(a, b)
		if a.back < 79*rate {
			t.Errorf("the match went back only %d ticks", a.back)
		}
		w.finish(a, b)
	})
}

func TestNoPlayerSeesAResultBeforeItIsStored(t *testing.T) {
	test(t, 2, func(w *world) {
		a, b := w.duel()
		w.memory.Down.Store(true)
		a.Resign()
		w.run(7 * time.Second)
		equal(t, "results seen", len(a.losers)+len(b.losers), 0)
		equal(t, "connections lost", a.frame.Redialling, false)
		w.run(5 * time.Second)
		equal(t, "results seen, once the store has been down for long", len(a.losers)+len(b.losers), 2)
		equal(t, "results in the log", w.logged("match over"), 0)
		w.memory.Down.Store(false)
		w.run(time.Second)
		equal(t, "results in the log, once it is back", w.logged("match over"), 1)
	})
}

func TestAStoreThatLosesWritesIsBroughtUpToDate(t *testing.T) {
	test(t, 2, func(w *world) {
		a, b := w.duel()
		key := w.stored("room")[0]
		old := w.memory.Values()[key]
		a.on().terminate(time.Second)
		w.run(5 * time.Second)
		w.memory.Set(key, old)
		w.run(2 * time.Second)
		w.check(w.memory.Plug().Remove(w.t.Context(), key))
		w.wantOnce(a, b)
		equal(t, "rooms lost", w.logged("room lost"), 0)
		equal(t, "rooms stored", len(w.stored("room")), 1)
	})
}

func TestASpectatorFollowsAMatch(t *testing.T) {
	test(t, 3, func(w *world) {
		a, b, watcher := w.servers[0].join("Ada"), w.servers[0].join("Bo"), w.servers[1].join("Cy")
		w.gather(a, b)
		a.Lobby().SetWatchable(true)
		w.run(time.Second)
		w.begin(a, b)
		watcher.quiet = true
		watcher.Lobby().WatchRoom(a.Lobby().Room.ID)
		w.awaitPlay(2*time.Second, watcher)
		a.on().terminate(time.Second)
		w.run(2 * time.Second)
		w.awaitPlay(0, watcher)
		a.on().kill()
		w.run(time.Second)
		w.awaitPlay(7*time.Second, a, watcher)
		equal(t, "it is only watching", watcher.frame.Watching, true)
	}, func(s *server) { s.options.Spectators = true })
}

func TestAClientThatIsStartedAgainIsOfferedItsSeatWhereverThatIs(t *testing.T) {
	test(t, 3, func(w *world) {
		a, b := w.duel()
		w.servers[0].terminate(time.Second)
		w.servers[0].start()
		w.run(3 * time.Second)
		a.vanish()
		w.run(time.Second)
		a = w.servers[0].join("Ada0")
		equal(t, "the offer", a.Lobby().Offer, "Ada0")
		a.Lobby().Reclaim()
		w.awaitPlay(time.Second, a)
		w.wantOnce(a, b)
	})
}

func TestEveryOrderAppliesOnceWhateverFails(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			test(t, 3, func(w *world) {
				a, b := w.duel()
				random := rand.New(rand.NewPCG(seed, 0))
				some := func(most time.Duration) time.Duration { return time.Duration(random.Int64N(int64(most))) }
				for range 25 {
					switch s := a.on(); random.IntN(7) {
					case 0:
						s.kill()
						w.run(some(5 * time.Second))
						s.start()
					case 1:
						s.terminate(20 * time.Second)
						s.start()
					case 2:
						s.isolate(some(8 * time.Second))
					case 3:
						w.memory.Down.Store(true)
						w.run(some(7 * time.Second))
						w.memory.Down.Store(false)
					case 4:
						b.link.Cut(some(5 * time.Second))
					case 6: // the match is in two places for a while
						a.block(s, true)
						s.plug.Pulled.Store(true)
						w.run(some(6 * time.Second))
						a.block(s, false)
						s.plug.Pulled.Store(false)
					case 5:
						w.memory.Deaf.Store(true)
						w.run(some(3 * time.Second))
						w.memory.Deaf.Store(false)
					}
					w.run(300*ms + some(5*time.Second))
				}
				w.run(15 * time.Second)
				w.wantOnce(a, b)
				w.finish(a, b)
			})
		})
	}
}

func TestASeatIsNotGivenUpBecauseTheStoreHasNeverHeardOfIt(t *testing.T) {
	test(t, 3, func(w *world) {
		s := w.servers[0]
		a, b := s.join("Ada"), s.join("Bo")
		w.run(2 * time.Second)
		s.plug.Pulled.Store(true)
		w.run(6 * time.Second)
		w.gather(a, b)
		w.begin(a, b)
		w.run(5 * time.Second)
		a.block(s, true)
		w.run(3 * time.Second)
		a.block(s, false)
		s.plug.Pulled.Store(false)
		w.run(20 * time.Second)
		if !a.playing() {
			t.Errorf("she is not playing, and was told %q", a.Lobby().Messages)
		}
	})
}

func TestASlowStoreOnlyDelaysAHandover(t *testing.T) {
	test(t, 3, func(w *world) {
		a, _ := w.duel()
		w.memory.Delay.Store(int64(550 * ms))
		w.run(3 * time.Second)
		a.on().signal()
		w.run(25 * time.Second)
		equal(t, "rooms handed over", w.logged("handed over"), 1)
		equal(t, "ticks gone back", a.back, 0)
	})
}
