package fleettest

import (
	"bytes"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/headstart/net/lobby"
	"example.com/headstart/net/record"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

const maxStepBack = 3 * rate / 2

func TestAMatchOutlivesAHostThatIsKilledAndStartedAgain(t *testing.T) {
	for _, down := range []time.Duration{0, 900 * ms, 2500 * ms, 5300 * ms, 17 * time.Second, 100 * time.Second} {
		t.Run(down.String(), func(t *testing.T) {
			test(t, 1, func(w *world) {
				a, b := w.duel()
				w.servers[0].kill()
				w.run(down)
				w.servers[0].start()
				w.run(250 * ms)
				w.awaitPlay(3*time.Second, a, b)
				w.wantOnce(a, b)
				if a.back == 0 || a.back > maxStepBack {
					t.Errorf("the match went back %d ticks, want some but at most %d", a.back, maxStepBack)
				}
				equal(t, "matches that the client has seen", a.match, 1)
				w.finish(a, b)
			})
		})
	}
}

func TestAHostThatIsStoppedLeavesItsMatchesAsTheyWere(t *testing.T) {
	test(t, 1, func(w *world) {
		a, b := w.duel()
		w.servers[0].terminate(time.Second)
		w.run(3 * time.Second)
		equal(t, "told of the restart", a.told(lobby.Restarting), true)
		w.servers[0].start()
		w.awaitPlay(3*time.Second, a, b)
		w.wantOnce(a, b)
		equal(t, "ticks gone back", a.back, 0)
		w.finish(b, a)
	})
}

func TestARoomComesBackWithItsPeopleAndItsSettings(t *testing.T) {
	test(t, 1, func(w *world) {
		s := w.servers[0]
		a, b := s.join("Ada"), s.join("Bo")
		w.gather(b, a)
		b.Lobby().SetChoice(0, 1)
		w.run(300 * ms)
		a.Lobby().SetReady(true)
		w.run(300 * ms)
		before := *a.Lobby().Room

		s.kill()
		s.game = newGame()
		s.game.Lobby.Settings[0].Choices = []string{"east", "north", "south"} // as an upgrade might
		s.start()
		w.run(4 * time.Second)
		room := a.Lobby().Room
		equal(t, "the room", room.ID, before.ID)
		equal(t, "its map", a.Lobby().Choice(room, 0), "south")
		for i, slot := range room.Slots {
			slot.Ping = before.Slots[i].Ping
			equal(t, "a slot", slot, before.Slots[i])
		}
		w.begin(b)
		w.wantOnce(a, b)
	})
}

func TestAPlaceInARoomIsNotKeptForLong(t *testing.T) {
	test(t, 1, func(w *world) {
		s := w.servers[0]
		a, b := s.join("Ada"), s.join("Bo")
		w.gather(a, b)
		a.vanish()
		s.kill()
		s.start()
		w.run(5 * time.Second)
		equal(t, "free slots at first", b.Lobby().Room.Free, 0)
		w.run(10 * time.Second)
		equal(t, "free slots later", b.Lobby().Room.Free, 1)
		equal(t, "the one who is left owns the room", b.Lobby().Room.Slots[1].Owner, true)
	})
}

func TestAMatchThatNobodyComesBackToStandsStillAndIsCleanedUp(t *testing.T) {
	test(t, 1, func(w *world) {
		a, b := w.duel()
		a.vanish()
		b.vanish()
		s := w.servers[0]
		s.kill()
		s.start()
		time.Sleep(time.Minute)
		if stats := s.Stats(); stats.Matches != 1 || stats.Ticks.Count != 0 || len(w.stored("chunk")) == 0 {
			t.Errorf("after a minute the host has %+v, and the store %q", stats, w.stored(""))
		}
		time.Sleep(61 * time.Second)
		equal(t, "rooms", s.Stats().Rooms, 0)
		equal(t, "what is stored", strings.Join(w.stored(""), " "), "")
	})
}

func TestTheStoreHasNoTokenAndNoPassword(t *testing.T) {
	test(t, 1, func(w *world) {
		w.duel()
		seats, err := os.ReadDir(filepath.Join(w.dir, "Ada0.seats"))
		w.check(err)
		_, token, _ := strings.Cut(seats[0].Name(), "-")
		secret, err := hex.DecodeString(token)
		w.check(err)
		_, secret, _ = bytes.Cut(secret, []byte("."))
		room := w.memory.Values()[w.stored("room")[0]]
		if len(secret) < 26 || !bytes.Contains(room, []byte("Ada0")) || bytes.Contains(room, secret) || bytes.Contains(room, []byte(password)) {
			t.Errorf("the token is %q, and the store has %q", secret, room)
		}
	})
}

func TestAPauseOutlivesItsHost(t *testing.T) {
	test(t, 1, func(w *world) {
		a, b := w.duel()
		a.Pause()
		w.run(10 * time.Second)
		w.servers[0].kill()
		w.servers[0].start()
		w.run(10 * time.Second)
		if p := b.frame.Pause; p.By != a.frame.Player || p.Left < 35*time.Second || p.Left > 45*time.Second || a.frame.PausesLeft != 2 {
			t.Errorf("the pause is %+v, with %d more to be had", p, a.frame.PausesLeft)
		}
		b.Resume()
		w.awaitPlay(4*time.Second, a, b)
		w.wantOnce(a, b)
	})
}

func TestAResultAndAWishForARematchOutliveTheirHost(t *testing.T) {
	test(t, 1, func(w *world) {
		a, b := w.duel()
		w.finish(a, b)
		a.Rematch()
		w.run(time.Second)
		w.servers[0].kill()
		w.servers[0].start()
		w.run(4 * time.Second)
		equal(t, "the loser", b.book.Loser, a.frame.Player)
		equal(t, "results in the log", w.logged("match over"), 1)
		b.Rematch()
		w.await("the rematch", 2*time.Second, func() bool { return a.match == 2 && b.match == 2 })
		w.wantOnce(a, b)
		w.run(5 * time.Second)
		equal(t, "chunks, which are the new match's alone", len(w.stored("chunk")), 1)
	})
}

func TestGivingUpIsNotLostWithAHost(t *testing.T) {
	test(t, 1, func(w *world) {
		a, b := w.duel()
		w.servers[0].kill()
		a.Resign()
		w.servers[0].start()
		w.await("the result", 4*time.Second, func() bool { return b.book.Loser == a.frame.Player })
	})
}

// upgraded is the game in a later version, with a field more and another first.
func upgraded() *sim.Game[ledger, held, order] {
	type book struct {
		Bonus    int32
		Tick     predict.Tick
		Accounts [2]account
		Loser    sim.Player
	}
	game := newGame()
	game.Version = "2"
	game.Stored = []replicate.Part[ledger]{&replicate.Value[ledger, book]{Of: func(l *ledger) *book { return (*book)(&l.later) }}}
	game.Store = func(l *ledger) { l.later = laterBook{7, l.book.Tick, l.book.Accounts, l.book.Loser} }
	game.Restore = func(l *ledger, _ []byte, _ sim.Setup) error {
		l.book.Tick, l.book.Accounts, l.book.Loser = l.later.Tick, l.later.Accounts, l.later.Loser
		return nil
	}
	return game
}

func TestAMatchAndItsReplayOutliveAnUpgrade(t *testing.T) {
	test(t, 1, func(w *world) {
		s := w.servers[0]
		a, b := w.duel()
		w.wantOnce(a, b)
		s.terminate(time.Second)
		s.game = upgraded()
		s.start()
		w.await("a refusal", 3*time.Second, func() bool { return a.Err() != nil && b.Err() != nil })
		if !strings.Contains(a.Err().Error(), "update to the same version") {
			t.Errorf("the old client ends with %v", a.Err())
		}
		before := a.book

		a, b = s.join("Ada0"), s.join("Bo0")
		w.players = []*player{a, b}
		equal(t, "the offer", a.Lobby().Offer, "Ada0")
		a.Lobby().Reclaim()
		b.Lobby().Reclaim()
		w.awaitPlay(time.Second, a, b)
		if a.book.Tick < before.Tick || a.book.Accounts[0].Orders < before.Accounts[0].Orders {
			t.Errorf("the match was at %+v, and is at %+v", before, a.book)
		}
		w.run(5 * time.Second)
		s.kill() // and the old chunks are still known for what they are
		s.start()
		w.run(4 * time.Second)
		w.wantOnce(a, b)
		w.finish(a, b)
	})
}

func TestAFolderEndsUpWithOneWholeReplay(t *testing.T) {
	test(t, 1, func(w *world) {
		s := w.servers[0]
		a, b := w.duel()
		s.kill()
		s.start()
		w.run(20 * time.Second)
		w.finish(a, b)
		replays, err := record.Folder{Path: s.options.Record}.List()
		if w.check(err); len(replays) != 1 {
			t.Fatalf("the folder has %d replays", len(replays))
		}
		data, err := os.ReadFile(filepath.Join(s.options.Record, replays[0].Name()))
		w.check(err)
		equal(t, "its end", w.replayed(data).Accounts, a.book.Accounts)
	}, func(s *server) { s.options.Record = filepath.Join(s.world.dir, "replays") })
}

func TestARoomThatCannotBeReadIsLeftAlone(t *testing.T) {
	spoilers := map[string]func([]byte) []byte{
		"version 2":  func(room []byte) []byte { return bytes.Replace(room, []byte(`"version":1`), []byte(`"version":2`), 1) },
		"damaged":    func(room []byte) []byte { room[len(room)-3]++; return room },
		"of range":   func(room []byte) []byte { return bytes.Replace(room, []byte(`"player":2`), []byte(`"player":9`), 1) },
		"the game":   func(room []byte) []byte { return bytes.Replace(room, []byte(`"ledger"`), []byte(`"chess"`), 1) },
		"no version": func([]byte) []byte { return []byte("{}") },
	}
	for words, spoil := range spoilers {
		t.Run(words, func(t *testing.T) {
			test(t, 1, func(w *world) {
				a, _ := w.duel()
				s, key := w.servers[0], w.stored("room")[0]
				s.kill()
				spoilt := spoil(bytes.Clone(w.memory.Values()[key]))
				w.memory.Set(key, spoilt)
				s.start()
				w.await("the lobby", 4*time.Second, func() bool { return a.frame == nil && a.told(lobby.SeatGone) })
				equal(t, "the log says why", w.logged("room not restored", words) > 0, true)
				equal(t, "it is still there", bytes.Equal(w.memory.Values()[key], spoilt), true)
			})
		})
	}
}
