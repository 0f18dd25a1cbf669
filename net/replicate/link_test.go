package replicate

import (
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"example.com/headstart/predict"
)

// lane is one direction of a link that loses, delays, reorders and duplicates.
type lane[M any] struct {
	loss          float64
	delay, jitter int // ticks
	due           map[predict.Tick][]M
}

func newLane[M any](rng *rand.Rand) *lane[M] {
	return &lane[M]{[]float64{0, 0.05, 0.3, 0.7, 0.97}[rng.IntN(5)], []int{0, 3, 12, 70}[rng.IntN(4)], rng.IntN(9), map[predict.Tick][]M{}}
}

func (l *lane[M]) put(rng *rand.Rand, now predict.Tick, m M) {
	for again := true; again; again = rng.IntN(10) == 0 {
		if rng.Float64() >= l.loss {
			at := now + predict.Tick(l.delay+rng.IntN(l.jitter+1))
			l.due[at] = append(l.due[at], m)
		}
	}
}

func TestAnyLinkEndsInTheHostsView(t *testing.T) {
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 0))
		p := newPair(t, toy{}, []Forecast[toy, int32]{drift, nil}[seed%2])
		p.room = MinBlock + rng.IntN(1000)*rng.IntN(2)
		down, up := newLane[datagram](rng), newLane[Ack](rng)
		var happened []Event[bang]
		for range 200 {
			p.step(rng, rng.IntN(4))
			for _, b := range p.world.bangs {
				happened = append(happened, Event[bang]{p.tick, b})
			}
			for n := 0; n == 0 || n < 3 && p.encoder.More(); n++ {
				down.put(rng, p.tick, p.next())
			}
			for _, d := range down.due[p.tick] {
				p.deliver(d)
			}
			up.put(rng, p.tick, p.decoder.Ack())
			for _, ack := range up.due[p.tick] {
				p.encoder.Acknowledge(ack)
			}
		}
		p.room = 1100
		p.catchUp()

		for _, e := range p.heard {
			i := slices.Index(happened, e)
			if i < 0 {
				t.Fatalf("seed %d: %v was made up, or heard twice", seed, e)
			}
			happened = slices.Delete(happened, i, i+1)
		}
		if down.loss <= 0.05 && down.delay < 70 && down.jitter == 0 && len(happened) > 0 {
			t.Errorf("seed %d: %d events never arrived", seed, len(happened))
		}
	}
}

// Acknowledgements stop for longer than one can speak of, or than the host waits, while older ones are still on their way.
func TestBaselinesStayAlikeThroughOutagesOnASlowLink(t *testing.T) {
	for seed := range uint64(12) {
		rng := rand.New(rand.NewPCG(seed, 1))
		p := newPair(t, toy{}, drift)
		p.room = MinBlock + rng.IntN(400)
		down, up := newLane[datagram](rng), newLane[Ack](rng)
		for range 8 {
			down.loss, up.loss = []float64{0, 0.2, 0.2, 1}[rng.IntN(4)], []float64{0, 0.2, 1, 1}[rng.IntN(4)]
			for range []int{3, ackBits, maxFlights}[rng.IntN(3)] + rng.IntN(7) - 2 {
				p.step(rng, 1)
				down.put(rng, p.tick, p.next())
				for _, d := range down.due[p.tick] {
					p.deliver(d)
				}
				up.put(rng, p.tick, p.decoder.Ack())
				for _, ack := range up.due[p.tick] {
					p.encoder.Acknowledge(ack)
				}
			}
		}
		p.room = 1100
		p.catchUp()
	}
}

func someThings(n int) (world toy) {
	for i := range n {
		world.things = append(world.things, thing{ID: uint16(i + 1)})
		world.movers = append(world.movers, mover{ID: uint32(i + 1), Vel: vec{3, -2}})
	}
	return world
}

func TestWhatBothEndsForeseeCostsAFewBytes(t *testing.T) {
	const ticks = 60
	foreseen, unforeseen := newPair(t, someThings(200), drift).play(ticks), newPair(t, someThings(200), nil).play(ticks)
	if foreseen > 4*ticks || unforeseen < 20*foreseen {
		t.Errorf("%d bytes with a forecast, and %d without", foreseen, unforeseen)
	}
}

func TestTwoEventsAlikeAreBothHeard(t *testing.T) {
	p := newPair(t, toy{}, nil)
	p.tick, p.world.bangs = 1, make([]bang, 2)
	if err := p.encoder.Observe(p.tick, &p.world); err != nil {
		t.Fatal(err)
	}
	p.deliver(p.send())
	if p.deliver(p.send()); !slices.Equal(p.heard, []Event[bang]{{Tick: 1}, {Tick: 1}}) {
		t.Errorf("heard %v", p.heard)
	}
}

func TestOrdersAreHeldUntilABaselineIncludesThem(t *testing.T) {
	p := newPair(t, someThings(5), drift)
	p.order(7)
	p.order(8)
	if p.deliver(p.send()); len(p.encoder.Unconfirmed()) != 2 || len(p.decoder.Applied()) != 2 || p.decoder.Applied()[1].Tick != 1 {
		t.Errorf("before the acknowledgement, the host holds %v and the client has heard of %v", p.encoder.Unconfirmed(), p.decoder.Applied())
	}
	p.acknowledge()
	if p.play(1); len(p.encoder.Unconfirmed()) != 0 || len(p.decoder.given) != 0 {
		t.Errorf("after it the host holds %v and the client %v", p.encoder.Unconfirmed(), p.decoder.given)
	}
}

func TestAClientOutlastsALongLossOfAcknowledgements(t *testing.T) {
	for _, interval := range []int{maxCandidates + 40, 5 * maxFlights} {
		p := newPair(t, someThings(4), drift)
		for i := 1; i <= 6*maxFlights; i++ {
			if p.deliver(p.send()); i%interval == 0 {
				p.acknowledge()
			}
		}
		if n := len(p.decoder.states); n > maxBaselines {
			t.Errorf("the client keeps %d states, want at most %d", n, maxBaselines)
		}
		p.catchUp()
	}
}

func TestStatesKeepComingForFiveSecondsWithNoAcknowledgement(t *testing.T) {
	p := newPair(t, someThings(4), drift)
	for range 5 * toyRate {
		if p.deliver(p.send()); p.tick-p.decoder.State().Tick > toyRate/3 {
			t.Fatalf("at tick %d the client has the state of tick %d", p.tick, p.decoder.State().Tick)
		}
	}
}

func TestTheOldestCandidateCanStillBecomeTheBaseline(t *testing.T) {
	p := newPair(t, someThings(4), drift)
	p.deliver(p.send())
	late := p.decoder.Ack()
	for range 3 * maxCandidates {
		p.deliver(p.send())
	}
	p.encoder.Acknowledge(late)
	if p.deliver(p.send()); p.decoder.State().Tick != p.tick {
		t.Errorf("at tick %d the client has the state of tick %d", p.tick, p.decoder.State().Tick)
	}
}

func TestAForecastTakesBoundedStepsHoweverOldItsBaseline(t *testing.T) {
	steps := 0
	p := newPair(t, someThings(10), func(*toy, predict.Tick, []int32) { steps++ })
	steps, p.tick = 0, 1<<32
	if p.play(1); steps != 2*maxForecast*toyRate || p.decoder.State().Tick != p.tick {
		t.Errorf("the state of tick %d took %d steps at the two ends", p.decoder.State().Tick, steps)
	}
}

func TestAnAckKnowsExactlyTheRecentBlocks(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for _, seq := range []Seq{0, 1<<16 - 9, 1<<32 - 9} {
		var ack Ack
		decoded := map[Seq]bool{}
		for range 300 {
			seq += Seq(1 + rng.IntN(2*ackBits+9)*rng.IntN(2))
			ack.add(seq)
			decoded[seq] = true
			for s := max(seq-3*ackBits, 1); s < seq+3; s++ {
				if want := decoded[s] && seq-s <= ackBits; ack.Has(s) != want {
					t.Fatalf("%+v has %d: %t, want %t", ack, s, !want, want)
				}
			}
		}
	}
}

// FuzzDecoder reads a match: for each tick a byte of length, and a block.
func FuzzDecoder(f *testing.F) {
	for _, room := range []int{MinBlock, 255} {
		p, rng := newPair(rapid.TB(f), someThings(3), drift), rand.New(rand.NewPCG(3, 4))
		p.room = room
		match := append([]byte{byte(len(p.first.block))}, p.first.block...)
		for range 24 {
			p.step(rng, 3)
			d := p.next()
			match = append(append(match, byte(len(d.block))), d.block...)
		}
		f.Add(match)
	}
	schema := newToySchema()
	f.Fuzz(func(t *testing.T, match []byte) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		var d *Decoder[toy, int32]
		var err error
		for seq := Seq(1); seq <= 32 && len(match) > 0 && err == nil; seq++ {
			block := match[1:min(1+int(match[0]), len(match))]
			if match = match[1+len(block):]; d == nil {
				d, err = NewDecoder(schema.Schema, drift, 0, block)
			} else {
				d.Given(1)
				err = d.Decode(seq, predict.Tick(seq-1), block)
			}
			if err != nil {
				break
			}
			var view toy
			for _, s := range Samples(d, schema.movers) {
				view.movers = append(view.movers, s.Entity)
			}
			view.things = d.State().View.things
			if _, _, err := NewEncoder(schema.Schema, drift, 0, 0, &view); err != nil {
				t.Errorf("what was decoded breaks the schema: %v", err)
			}
		}
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 16*maxStateBytes {
			t.Errorf("%d bytes allocated", after.TotalAlloc-before.TotalAlloc)
		}
	})
}

// With more blocks between two acknowledgements than one can speak of, the host cannot tell which arrived.
func TestUpdatesStayRightWhenTheFateOfBlocksIsUnknown(t *testing.T) {
	for _, interval := range []int{ackBits, ackBits + 2, maxFlights + 2} {
		p, rng := newPair(t, toy{}, drift), rand.New(rand.NewPCG(5, 6))
		for i := 1; i <= 4*interval; i++ {
			p.step(rng, 2)
			if d := p.next(); rng.IntN(4) > 0 {
				p.deliver(d)
			}
			if i%interval == 0 {
				p.acknowledge()
			}
		}
		if len(p.decoder.blocks) > maxFlights+1 {
			t.Errorf("the client keeps the models of %d blocks", len(p.decoder.blocks))
		}
		p.catchUp()
	}
}

func TestAJostledEntityIsSentOnceAndStaysWithinTheThreshold(t *testing.T) {
	p, sent := newPair(t, toy{movers: []mover{{ID: 1}}}, nil), map[predict.Tick]bool{}
	for tick := range 100 {
		m := &p.world.movers[0]
		m.Vel.X = 1.5 * threshold * toyRate * float32(1-tick%2*2) // each stride is longer than the threshold
		p.play(1)
		var seen toy
		if p.decoder.Others(&seen, p.tick); math.Abs(float64(seen.movers[0].Pos.X-m.Pos.X)) > threshold {
			t.Fatalf("tick %d: the client has it at %v, for %v", p.tick, seen.movers[0].Pos, m.Pos)
		}
		sent[Samples(p.decoder, p.schema.movers)[0].Tick] = true
	}
	if len(sent) > 4 {
		t.Errorf("it took %d samples", len(sent))
	}
}

func TestAProfileAccountsForTheBytes(t *testing.T) {
	const ticks = 200
	p, rng := newPair(t, someThings(20), drift), rand.New(rand.NewPCG(7, 8))
	var profile Profile
	p.encoder.Profile(&profile)
	sent := 0.0
	for range ticks {
		p.step(rng, 5)
		d := p.next()
		p.deliver(d)
		p.acknowledge()
		sent += float64(len(d.block))
	}
	counted, names := 0.0, []string{}
	for _, cost := range profile.Costs() {
		counted, names = counted+cost.Bytes, append(names, cost.Name)
	}
	// A block, and the state in it, each end by filling up a byte.
	if counted > sent || counted < sent-2*ticks || !slices.Contains(names, "replicate.thing.Wide") {
		t.Errorf("%v bytes were sent, and %v are counted, under %q", sent, counted, names)
	}
}

func TestAnExactAngleGoesTheShortWayRound(t *testing.T) {
	type dial struct {
		Turn uint16 `net:"angle"`
	}
	schema, err := NewSchema(toyRate, &Value[dial, dial]{Of: itself[dial]})
	if err != nil {
		t.Fatal(err)
	}
	size := func(from, to uint16) int {
		encoder, first, err := NewEncoder[dial, int](schema, nil, 0, 0, &dial{from})
		decoder, decoderErr := NewDecoder[dial, int](schema, nil, 0, first)
		if err := errors.Join(err, decoderErr, encoder.Prepare(1, &dial{to})); err != nil {
			t.Fatal(err)
		}
		seq, block := encoder.Next(MinBlock)
		if err := decoder.Decode(seq, 1, block); err != nil || decoder.State().View.Turn != to {
			t.Fatalf("%d to %d gives %v, %v", from, to, decoder.State().View, err)
		}
		return len(block)
	}
	if across, far := max(size(65535, 1), size(1, 65535)), size(1, 32769); across >= far {
		t.Errorf("a small turn across zero takes %d bytes, and half a turn %d", across, far)
	}
}
