package online

import (
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"example.com/headstart/game"
	_ "example.com/headstart/net/nettest/seeded"
	"example.com/headstart/net/replicate"
)

// lane is one direction of a link that loses, delays, reorders and duplicates.
type lane[M any] struct {
	loss          float64
	delay, jitter int // ticks
	due           map[game.Tick][]M
}

func drawLane[M any](t *rapid.T, name string) *lane[M] {
	return &lane[M]{
		loss:   rapid.SampledFrom([]float64{0, 0.05, 0.3, 0.7, 0.97}).Draw(t, name+" loss"),
		delay:  rapid.SampledFrom([]int{0, 3, 12, 70}).Draw(t, name+" delay"),
		jitter: rapid.IntRange(0, 8).Draw(t, name+" jitter"),
		due:    map[game.Tick][]M{},
	}
}

func (l *lane[M]) put(rng *rand.Rand, now game.Tick, m M) {
	for again := true; again; again = rng.IntN(10) == 0 {
		if rng.Float64() >= l.loss {
			at := now + game.Tick(l.delay+rng.IntN(l.jitter+1))
			l.due[at] = append(l.due[at], m)
		}
	}
}

func TestAnyLinkEndsInTheHostsWorld(t *testing.T) {
	long(t)
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		rules := testRules()
		rules.Peaceful, rules.Fog = rapid.Bool().Draw(t, "peaceful"), rapid.Bool().Draw(t, "fog")
		if rapid.Bool().Draw(t, "walls") {
			rules.Terrain, _ = game.NewTerrain(mapSide, mapSide, func(x, y int) bool { return x%9 > 6 && y%7 > 2 })
		}
		world := newWorldOf(rules, rapid.IntRange(0, 30).Draw(t, "ours"), rapid.IntRange(0, 60).Draw(t, "theirs"))
		world.Tick = rapid.SampledFrom([]game.Tick{0, 1<<16 - 20, 1<<32 - 20}).Draw(t, "first tick")
		p := newPair(t, world, rapid.IntRange(replicate.MinBlock, roomy).Draw(t, "room"))
		down, up := drawLane[datagram](t, "down"), drawLane[replicate.Ack](t, "up")
		burst := rapid.IntRange(1, 4).Draw(t, "datagrams a tick")

		for range rapid.SampledFrom([]int{20, 100, 300}).Draw(t, "ticks") {
			for rng.IntN(4) == 0 {
				p.stir(rng)
			}
			if rng.IntN(3) == 0 {
				p.admit()
			}
			p.step()
			now := world.Tick
			if rng.IntN(10) > 0 { // a host skips the snapshot that would have to queue
				p.encoder.prepare()
				for n := 0; n == 0 || n < burst && p.encoder.More(); n++ {
					down.put(rng, now, p.next())
				}
			}
			for _, d := range down.due[now] {
				p.deliver(d)
			}
			up.put(rng, now, p.decoder.Ack())
			for _, ack := range up.due[now] {
				p.encoder.Acknowledge(ack)
			}
		}
		p.catchUp()
	})
}

func TestNothingIsNoticedWhereANarrowTickWouldWrap(t *testing.T) {
	march := func(start game.Tick) (bytes int) {
		world := newWorld(10, 10)
		world.Tick = start
		p := newPair(t, world, roomy)
		p.march(us, 15, 100)
		p.march(them, 100, 15)
		for range 60 {
			bytes += p.play(1)
			p.checkOthers()
		}
		return bytes
	}
	for _, wrap := range []game.Tick{1 << 16, 1 << 32} {
		start := wrap - 30
		// Strides repeat every second, so these two marches are the same one.
		if got, want := march(start), march(start%game.Tick(game.DefaultTickRate)); got != want {
			t.Errorf("a march across tick %d takes %d bytes, want the usual %d", wrap, got, want)
		}
	}
}

// A flight can be settled after its tick's news was measured, by an
// acknowledgement or because it is the oldest of too many.
func TestABlockFitsWhenALossIsLearntAfterPrepare(t *testing.T) {
	p := newPair(t, newWorld(0, 60), roomy)
	for i := range p.world.Units {
		p.world.Units[i].Hull = game.MaxHealth
	}
	for range 4 {
		p.send()
	}
	p.deliver(p.send())

	p.room = replicate.MinBlock
	p.march(them, 100, 100)
	p.step()
	p.encoder.prepare()
	p.acknowledge()
	p.deliver(p.next())
	p.catchUp()
}
