package online

import (
	"encoding/binary"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
)

// skirmish returns the datagrams of a short, eventful match, and the orders that they refer to.
func skirmish(tb testing.TB, room int) (datagrams []datagram, orders []game.Order) {
	tb.Helper()
	p, rng := newPair(tb, newWorld(12, 6), room), rand.New(rand.NewPCG(3, 4))
	datagrams = append(datagrams, p.first)
	for i := range 16 {
		p.stir(rng)
		orders = append(orders, p.given...)
		p.admit()
		d := p.send()
		p.deliver(d)
		if i%3 == 0 {
			p.acknowledge()
		}
		datagrams = append(datagrams, d)
	}
	return datagrams, orders
}

// use does with a decoder's results what a client does, and checks what a client relies on.
func use(t *testing.T, d *receiver) {
	t.Helper()
	units, others := slices.Clone(d.army()), d.others(game.Tick(d.Tick()))
	if len(units) > game.MaxUnits || len(others) > 2*game.MaxUnits {
		t.Fatalf("%d units and %d others", len(units), len(others))
	}
	for i := range units {
		if i > 0 && units[i].ID <= units[i-1].ID || !d.schema.rules.Terrain.Contains(units[i].Pos) {
			t.Fatalf("own unit %+v is out of order or off the map", units[i])
		}
	}
	for i, s := range others {
		if i > 0 && s.ID <= others[i-1].ID {
			t.Fatalf("other unit %d is out of order", s.ID)
		}
	}
	step := simStep{Tick: d.Tick() + 1}
	for _, o := range d.Applied() {
		step.Orders = append(step.Orders, sim.Order[game.Order]{Player: sim.Player(us), Order: o.Order})
	}
	d.schema.game.Predict(&state{own: units, others: others}, &step)
}

// FuzzDecoder reads a whole match: for each datagram, the ticks since the last
// as a varint, a byte of length, and the block.
func FuzzDecoder(f *testing.F) {
	var orders []game.Order
	for _, room := range []int{replicate.MinBlock, 255} {
		var datagrams []datagram
		var match []byte
		datagrams, orders = skirmish(f, room)
		for _, d := range datagrams {
			match = append(binary.AppendUvarint(match, uint64(min(d.tick, 1))), byte(len(d.block)))
			match = append(match, d.block...)
		}
		f.Add(match)
	}
	d := newPair(f, newWorld(0, 0), roomy).decoder

	f.Fuzz(func(t *testing.T, match []byte) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		var tick game.Tick
		for seq := replicate.Seq(1); seq <= 32; seq++ {
			gap, n := binary.Uvarint(match)
			if n <= 0 || n == len(match) {
				break
			}
			tick += game.Tick(gap % (1 << 28))
			block := match[n+1 : min(n+1+int(match[n]), len(match))]
			match = match[n+1+len(block):]

			var err error
			if seq > 1 {
				err = d.decode(datagram{seq, tick, block})
			} else if err = d.start(tick, block); err == nil {
				for _, o := range orders {
					d.Given(o)
				}
			}
			if err != nil {
				break
			}
			use(t, d)
		}
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > 32<<20 {
			t.Errorf("%d bytes allocated", used)
		}
	})
}

func TestACutBlockIsRefused(t *testing.T) {
	p := newPair(t, newWorld(5, 5), roomy)
	first := p.first
	for n := range len(first.block) {
		if p.decoder.start(first.tick, first.block[:n]) == nil {
			t.Errorf("%d bytes of %d were accepted", n, len(first.block))
		}
	}
}

func TestADatagramFromThePastIsRefused(t *testing.T) {
	for name, spoil := range map[string]func(*datagram){
		"number": func(d *datagram) { d.seq-- },
		"tick":   func(d *datagram) { d.tick -= 2 },
	} {
		p := newPair(t, newWorld(1, 1), roomy)
		p.play(5)
		d := p.send()
		if spoil(&d); p.decoder.decode(d) == nil {
			t.Errorf("an old %s was accepted", name)
		}
	}
}

func TestAnArmyWithAnOrderNeverGivenIsRefused(t *testing.T) {
	p := newPair(t, newWorld(1, 0), roomy)
	p.encoder.Applied(game.Order{Player: us}, replicate.Outcome{Tick: 1})
	if d := p.send(); p.decoder.decode(d) == nil {
		t.Error("accepted")
	}
}

func TestThousandsOfUnitsOnOneSpotAreDecodedAndStepped(t *testing.T) {
	world := newWorld(0, 0)
	for i := range 2000 {
		world.Spawn(us+game.Player(i%2), game.Dart, game.At(50, 50))
	}
	use(t, newPair(t, world, roomy).decoder)
}
