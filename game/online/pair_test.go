package online

import (
	"math/rand/v2"
	"slices"

	"pgregory.net/rapid"

	"example.com/headstart/game"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

const (
	us   game.Player = 1
	them game.Player = 2

	mapSide   = 128 // tiles
	roomy     = 1100
	restTicks = 6 // after which a unit that is still is sent exactly
)

func testRules() game.Rules {
	terrain, err := game.NewTerrain(mapSide, mapSide, nil)
	if err != nil {
		panic(err)
	}
	return game.Rules{Terrain: terrain, TickRate: game.DefaultTickRate, Peaceful: true}
}

// newWorld returns a world with a block of units for each side, ours numbered first.
func newWorld(ours, theirs int) *game.World { return newWorldOf(testRules(), ours, theirs) }

func newWorldOf(rules game.Rules, ours, theirs int) *game.World {
	world := game.NewWorld(rules)
	for i := range ours {
		world.Spawn(us, game.Dart, game.At(float64(10+i%16), float64(10+i/16)))
	}
	for i := range theirs {
		world.Spawn(them, game.Dart, game.At(float64(28+i%16), float64(10+i/16)))
	}
	return world
}

// unitsOf returns a player's units, less what is never sent.
func unitsOf(units []game.Unit, player game.Player) []game.Unit {
	units = slices.DeleteFunc(slices.Clone(units), func(u game.Unit) bool { return u.Player != player })
	for i, u := range units {
		units[i] = game.Unit{ID: u.ID, Player: u.Player, Kind: u.Kind, Motion: u.Motion, Hull: u.Hull, Shield: u.Shield}
	}
	return units
}

type datagram struct {
	seq   replicate.Seq
	tick  game.Tick
	block []byte
}

// pair is a world and both ends of a connection, with the test as the link
// between them. It checks every block's size and every army that is decoded.
type pair struct {
	t       rapid.TB
	world   *game.World
	encoder *sender
	decoder *receiver
	first   datagram
	room    int

	given   []game.Order // ours, on their way to the host
	due     []game.Order // for the next step
	applied []game.Tick  // when each of ours was
	places  map[game.UnitID]game.Vec
	moved   map[game.UnitID]game.Tick // when each unit last did
	truth   map[game.Tick][]game.Unit
}

func newPair(t rapid.TB, world *game.World, room int) *pair {
	t.Helper()
	encoder, info, block := newSender(world)
	decoder := joinAsUs(info)
	if err := decoder.start(world.Tick, block); err != nil {
		t.Fatalf("the first block: %v", err)
	}
	p := &pair{
		t: t, world: world, encoder: encoder, decoder: decoder, room: room,
		first: datagram{1, world.Tick, slices.Clone(block)},
		truth: map[game.Tick][]game.Unit{world.Tick: unitsOf(world.Units, us)},
	}
	p.checkArmy()
	p.checkOthers()
	return p
}

// order gives an order. One of ours then waits for admit.
func (p *pair) order(o game.Order) {
	if o.Player != us {
		p.due = append(p.due, o)
		return
	}
	p.decoder.Given(o)
	p.given = append(p.given, o)
}

// admit lets our orders reach the host.
func (p *pair) admit() {
	for _, o := range p.given {
		p.due, p.applied = append(p.due, o), append(p.applied, p.world.Tick+1)
	}
	p.given = nil
}

// march sends all of a player's units to a place.
func (p *pair) march(player game.Player, x, y float64) {
	o := game.Order{Player: player, Verb: game.Move, To: game.At(x, y)}
	for _, u := range unitsOf(p.world.Units, player) {
		o.Units = append(o.Units, u.ID)
	}
	p.order(o)
	p.admit()
}

// stir does one random thing that the other end cannot foresee.
func (p *pair) stir(rng *rand.Rand) {
	player, place := us+game.Player(rng.IntN(2)), game.At(rng.Float64()*50-5, rng.Float64()*30-5)
	units := p.world.Units
	switch choice := rng.IntN(8); {
	case choice == 0 || len(units) == 0:
		p.world.Spawn(player, game.Kind(rng.IntN(int(game.Core)+1)), place)
	case choice == 1:
		i := rng.IntN(len(units))
		p.world.Units = slices.Delete(units, i, i+1)
	case choice == 2:
		units[rng.IntN(len(units))].Hull = game.Health(1 + rng.IntN(int(game.MaxHealth)))
	default:
		verbs := []game.Verb{game.Move, game.Move, game.AttackMove, game.Stop, game.Hold, game.Attack, game.Cast, game.Cast, game.Recall}
		o, share := game.Order{Player: player, Verb: verbs[rng.IntN(len(verbs))], To: place}, rng.Float64()
		o.Target, o.Queued = units[rng.IntN(len(units))].ID, rng.IntN(3) == 0
		for i := range units {
			if rng.Float64() < share {
				o.Units = append(o.Units, units[i].ID)
			}
		}
		p.order(o)
	}
}

func (p *pair) step() {
	p.world.Step(p.due)
	for i, o := range p.due {
		if o.Player == us {
			p.encoder.Applied(o, replicate.Outcome{Tick: predict.Tick(p.world.Tick), Verdict: replicate.Verdict(p.world.Verdicts()[i])})
		}
	}
	p.due = nil
	if p.moved == nil {
		p.places, p.moved = map[game.UnitID]game.Vec{}, map[game.UnitID]game.Tick{}
	}
	for _, u := range p.world.Units {
		if p.places[u.ID] != u.Pos {
			p.places[u.ID], p.moved[u.ID] = u.Pos, p.world.Tick
		}
	}
	p.truth[p.world.Tick] = unitsOf(p.world.Units, us)
}

func (p *pair) next() datagram {
	seq, block := p.encoder.Next(p.room)
	if len(block) > p.room {
		p.t.Fatalf("tick %d: a block of %d bytes in room for %d", p.world.Tick, len(block), p.room)
	}
	return datagram{seq, p.world.Tick, slices.Clone(block)}
}

// send takes a step, and returns its first datagram.
func (p *pair) send() datagram {
	p.step()
	p.encoder.prepare()
	return p.next()
}

// deliver hands d to the client, which skips it if it has had a later one.
func (p *pair) deliver(d datagram) {
	if d.seq <= p.decoder.Ack().Newest {
		return
	}
	if err := p.decoder.decode(d); err != nil {
		p.t.Fatalf("datagram %d, of tick %d: %v", d.seq, d.tick, err)
	}
	p.checkArmy()
}

func (p *pair) acknowledge() { p.encoder.Acknowledge(p.decoder.Ack()) }

// play runs so many ticks over a perfect link, and returns the bytes sent.
func (p *pair) play(ticks int) (bytes int) {
	for range ticks {
		d := p.send()
		p.deliver(d)
		p.acknowledge()
		bytes += len(d.block)
	}
	return bytes
}

// catchUp plays over a perfect link until the client has been told everything,
// and checks that it then knows the world as it is.
func (p *pair) catchUp() {
	p.admit()
	p.play(2 * restTicks)
	// An army that is part sent must be finished before a new one starts, and a large one waits its turn.
	for n := 0; n < 2 || n < 8 && p.decoder.armyTick() != p.world.Tick; n++ {
		p.deliver(p.send())
		for p.encoder.More() {
			p.deliver(p.next())
		}
		p.acknowledge()
	}
	if got := p.decoder.armyTick(); got != p.world.Tick {
		p.t.Fatalf("at tick %d the client has the army of tick %d", p.world.Tick, got)
	}
	p.checkOthers()
}

func (p *pair) checkArmy() {
	army, tick, applied := p.decoder.army(), p.decoder.armyTick(), p.decoder.State().Applied
	if got, want := unitsOf(army, us), p.truth[tick]; len(got) != len(army) || !slices.Equal(got, want) {
		p.t.Fatalf("the army of tick %d is\n%+v, want\n%+v", tick, army, want)
	}
	if want, _ := slices.BinarySearch(p.applied, tick+1); int(applied) != want {
		p.t.Fatalf("the army of tick %d includes %d orders, want %d", tick, applied, want)
	}
	for _, o := range p.decoder.Applied() {
		if want := p.applied[o.Seq-1]; game.Tick(o.Tick) != want {
			p.t.Fatalf("order %d is said to be of tick %d, want %d", o.Seq, o.Tick, want)
		}
	}
}

// checkOthers requires every other unit to be within the threshold, and one that
// has come to rest to be on its very spot.
func (p *pair) checkOthers() {
	got := p.decoder.others(p.world.Tick)
	want := slices.DeleteFunc(slices.Clone(p.world.Units), func(u game.Unit) bool { return u.Player == us || !p.world.SeesUnit(us, u.ID) })
	if len(got) != len(want) {
		p.t.Fatalf("the client sees %d other units, want %d", len(got), len(want))
	}
	for i, u := range want {
		s, tolerance := got[i], Threshold
		if p.world.Tick-p.moved[u.ID] >= restTicks && p.moved != nil {
			tolerance = 0
		}
		if s.ID != u.ID || s.Player != u.Player || s.Kind != u.Kind || s.Hull != u.Hull || s.Shield != u.Shield ||
			s.Firing != u.Firing || !s.Pos.Within(tolerance, u.Pos) {
			p.t.Fatalf("tick %d: the client has %+v, for %+v", p.world.Tick, s, u)
		}
	}
}
