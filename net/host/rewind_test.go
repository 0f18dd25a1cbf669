package host

import (
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/predict"
)

func TestThePastHasAUnitWhereAClientWouldHaveDrawnIt(t *testing.T) {
	// Unit 1 goes a tile east on each tick, and blinks 50 tiles south on tick 90.
	// Unit 2 is built on tick 95. The step of tick 100 is being taken.
	world := &game.World{Rules: game.Rules{TickRate: 30}, Units: []game.Unit{{ID: 1}}}
	p := newPast(world)
	for world.Tick = 1; ; world.Tick++ {
		u := &world.Units[0]
		u.Pos.X += game.Tile
		if world.Tick == 100 {
			break
		}
		switch world.Tick {
		case 90:
			u.Pos.Y, u.Blinked = 50*game.Tile, world.Tick
		case 95:
			world.Units = append(world.Units, game.Unit{ID: 2})
		}
		p.record(world)
	}

	for name, c := range map[string]struct {
		behind game.Lag
		want   game.Vec
	}{
		"within this step":      {game.LagTick / 4, game.At(99.75, 50)},
		"between two ticks":     {7 * game.LagTick / 2, game.At(96.5, 50)},
		"on the tick of a jump": {10 * game.LagTick, game.At(90, 50)},
		"just before the jump":  {21 * game.LagTick / 2, game.At(89, 0)},
		"as far back as it may": {lagOf(predict.MaxRewind, 30), game.At(70, 0)},
	} {
		if got, there := p.Where(&world.Units[0], c.behind); got != c.want || !there {
			t.Errorf("%s: %v, %t; want %v", name, got, there, c.want)
		}
	}
	if _, there := p.Where(&world.Units[1], 11*game.LagTick/2); there {
		t.Error("a unit is there before it was built")
	}
}

func TestAClaimReachesNoFurtherBackThanTheLinkExplains(t *testing.T) {
	const ms, applied = time.Millisecond, 10 * time.Second
	for name, c := range map[string]struct{ rtt, waited, claimed, want time.Duration }{
		"honest":            {rtt: 200 * ms, waited: 50 * ms, claimed: 300 * ms, want: 300 * ms},
		"too old":           {rtt: 200 * ms, waited: 50 * ms, claimed: 900 * ms, want: 600 * ms},
		"stamped far ahead": {rtt: 200 * ms, waited: 800 * ms, claimed: 900 * ms, want: 670 * ms},
		"in the future":     {rtt: 200 * ms, claimed: -300 * ms},
		"on a dire link":    {rtt: 3 * time.Second, claimed: 3 * time.Second, want: time.Second},
	} {
		allowed := allowance(transport.Path{RTT: c.rtt}, Sync{TickRate: 30, SnapshotRate: 10}, applied-c.waited, 300)
		if got := allowed.Behind(applied - c.claimed); got != c.want {
			t.Errorf("%s: %v back, want %v", name, got, c.want)
		}
	}
}
