package instrument

import (
	"testing"

	"pgregory.net/rapid"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
)

func TestADocketListsTheLatestIncidentsHoweverAReplayMoves(t *testing.T) {
	const rate = game.DefaultTickRate
	rapid.Check(t, func(t *rapid.T) {
		every := rapid.SampledFrom([]game.Tick{1, 7, 30}).Draw(t, "ticks between incidents")
		search := func(tick game.Tick) []online.Incident {
			if tick%every != 0 {
				return nil
			}
			return []online.Incident{{Kind: online.Gunfire, Tick: tick}}
		}
		var d Docket
		now := game.Tick(100_000)
		for _, step := range rapid.SliceOfN(rapid.IntRange(-600, 600), 1, 40).Draw(t, "steps") {
			before, held := d.Recent, step%5 == 0
			now += game.Tick(step)
			if d.Update(search, now, rate, held); held && d.Recent != before {
				t.Fatal("a list that is held has changed")
			}
			for i, in := range d.Recent {
				if want := now - now%every - game.Tick(i)*every; !held && in.Tick != want {
					t.Fatalf("at tick %d, place %d has tick %d, want %d", now, i, in.Tick, want)
				}
			}
			if len(d.found) > mostKept {
				t.Fatalf("it keeps %d", len(d.found))
			}
		}
	})
}
