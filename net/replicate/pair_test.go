package replicate

import (
	"math"
	"math/rand/v2"
	"slices"

	"pgregory.net/rapid"

	"example.com/headstart/predict"
)

// A toy game has fields of every sort, in a part of every sort.

type vec struct{ X, Y float32 }

type thing struct {
	ID     uint16 `net:"id"`
	Pos    vec
	Wide   int64
	Fine   float64
	Small  int8
	Huge   uint64
	Flags  [3]bool
	Queue  string `net:"max=40"`
	hidden int    `net:"-"`
}

type mover struct {
	ID     uint32  `net:"id"`
	Team   uint8   `net:"constant"`
	Pos    vec     `net:"position,step=0.01,moving=0.04"`
	Vel    vec     `net:"velocity,step=0.05"`
	Aim    float32 `net:"angle"`
	Hull   int16   `net:"group=health"`
	Name   string  `net:"max=8"`
	Deaths uint8   `net:"jump"`
}

type sign struct {
	ID    uint    `net:"id"`
	Level float64 `net:"step=0.5"`
}

type score struct{ Points [4]int32 }

type bang struct {
	At   vec
	Loud uint64
}

type toy struct {
	things []thing
	score  score
	movers []mover
	signs  []sign
	bangs  []bang
}

const (
	toyRate   = 30
	threshold = 0.2
)

type toySchema struct {
	*Schema[toy]
	movers *Tracked[toy, mover]
	signs  *Tracked[toy, sign]
	bangs  *Events[toy, bang]
}

func newToySchema() toySchema {
	s := toySchema{
		movers: &Tracked[toy, mover]{Of: func(t *toy) *[]mover { return &t.movers }, Max: 500, Threshold: threshold},
		signs:  &Tracked[toy, sign]{Of: func(t *toy) *[]sign { return &t.signs }, Max: 500},
		bangs:  &Events[toy, bang]{Of: func(t *toy) *[]bang { return &t.bangs }},
	}
	var err error
	s.Schema, err = NewSchema(toyRate, s.movers, s.signs, s.bangs,
		&Exact[toy, thing]{Of: func(t *toy) *[]thing { return &t.things }, Max: 500},
		&Value[toy, score]{Of: func(t *toy) *score { return &t.score }})
	if err != nil {
		panic(err)
	}
	return s
}

// drift is the toy's forecast. It reads a field that is not sent, as a careless game might.
func drift(t *toy, _ predict.Tick, orders []int32) {
	for i := range t.things {
		thing := &t.things[i]
		thing.Pos.X += 0.1
		thing.Wide += int64(thing.hidden)
		thing.hidden++
	}
	for _, o := range orders {
		t.score.Points[0] += o
	}
}

type datagram struct {
	seq   Seq
	tick  predict.Tick
	block []byte
}

// pair is a toy and both ends of a connection, with the test as the link between them.
// It checks every block's size and every state that is decoded.
type pair struct {
	t       rapid.TB
	schema  toySchema
	world   toy
	tick    predict.Tick
	encoder *Encoder[toy, int32]
	decoder *Decoder[toy, int32]
	first   datagram
	room    int

	orders []int32
	truth  map[predict.Tick]toy
	heard  []Event[bang]
}

func newPair(t rapid.TB, world toy, guess Forecast[toy, int32]) *pair {
	t.Helper()
	p := &pair{t: t, schema: newToySchema(), world: world, room: 1100, truth: map[predict.Tick]toy{}}
	var err error
	if p.encoder, p.first.block, err = NewEncoder(p.schema.Schema, guess, 0, 0, &p.world); err != nil {
		t.Fatal(err)
	}
	p.first.block = slices.Clone(p.first.block)
	if p.decoder, err = NewDecoder(p.schema.Schema, guess, 0, p.first.block); err != nil {
		t.Fatal(err)
	}
	p.remember()
	return p
}

func (p *pair) remember() {
	things := slices.Clone(p.world.things)
	for i := range things {
		things[i].hidden = 0
	}
	p.truth[p.tick] = toy{things: things, score: p.world.score}
}

func (p *pair) order(o int32) {
	p.decoder.Given(o)
	p.orders = append(p.orders, o)
}

// toggle adds an entity to a sorted list, or takes it out, and returns it if it was added.
func toggle[E any](list *[]E, id int, idOf func(E) int) *E {
	i, found := slices.BinarySearchFunc(*list, id, func(e E, id int) int { return idOf(e) - id })
	if found {
		*list = slices.Delete(*list, i, i+1)
		return nil
	}
	*list = slices.Insert(*list, i, *new(E))
	return &(*list)[i]
}

// stir does one random thing that the other end cannot foresee.
func (p *pair) stir(rng *rand.Rand) {
	w, id := &p.world, 1+rng.IntN(60)
	anywhere := func(far float32) vec { return vec{far * (rng.Float32() - 0.5), far * (rng.Float32() - 0.5)} }
	switch choice := rng.IntN(8); {
	case choice == 0 || len(w.things) == 0:
		if t := toggle(&w.things, id, func(t thing) int { return int(t.ID) }); t != nil {
			t.ID = uint16(id)
		}
	case choice == 1 || len(w.movers) == 0:
		if m := toggle(&w.movers, id<<20, func(m mover) int { return int(m.ID) }); m != nil {
			*m = mover{ID: uint32(id << 20), Team: uint8(rng.Uint32()), Pos: anywhere(500)}
		}
	case choice == 2:
		if s := toggle(&w.signs, id, func(s sign) int { return int(s.ID) }); s != nil {
			*s = sign{uint(id), float64(rng.IntN(99)-50) / 2}
		}
	case choice == 3:
		t := &w.things[id%len(w.things)]
		t.Wide, t.Huge, t.Fine, t.Small = int64(rng.Uint64()), rng.Uint64()>>rng.IntN(64), rng.NormFloat64(), int8(id*5)
		t.Flags[id%3], t.Queue = id%2 == 0, t.Queue[len(t.Queue)/2:]+"a queue"[:id%7]
	case choice == 4:
		m := &w.movers[id%len(w.movers)]
		m.Vel, m.Aim, m.Hull, m.Name = anywhere(float32(id%3*9)), 20*rng.Float32()-10, int16(id%4*9000-9000), "somebody"[:id%9]
	case choice == 5:
		m := &w.movers[id%len(w.movers)]
		m.Pos, m.Deaths = anywhere(90), m.Deaths+1
	case choice == 6:
		w.bangs = append(w.bangs, bang{anywhere(9), math.MaxUint64 >> id})
	default:
		p.order(int32(id))
	}
}

// step takes one, in which the toy is stirred so many times.
func (p *pair) step(rng *rand.Rand, stirs int) {
	p.tick, p.world.bangs = p.tick+1, p.world.bangs[:0]
	for range stirs {
		p.stir(rng)
	}
	for i := range p.world.things {
		p.world.things[i].hidden = 0
	}
	drift(&p.world, p.tick, p.orders)
	for _, o := range p.orders {
		p.encoder.Applied(o, Outcome{Tick: p.tick})
	}
	for i := range p.world.movers {
		m := &p.world.movers[i]
		m.Pos.X, m.Pos.Y = m.Pos.X+m.Vel.X/toyRate, m.Pos.Y+m.Vel.Y/toyRate
	}
	p.orders = nil
	p.remember()
	if err := p.encoder.Prepare(p.tick, &p.world); err != nil {
		p.t.Fatal(err)
	}
}

func (p *pair) next() datagram {
	seq, block := p.encoder.Next(p.room)
	if len(block) > p.room {
		p.t.Fatalf("tick %d: a block of %d bytes in room for %d", p.tick, len(block), p.room)
	}
	return datagram{seq, p.tick, slices.Clone(block)}
}

// send takes a quiet step, and returns its first datagram.
func (p *pair) send() datagram {
	p.step(nil, 0)
	return p.next()
}

// deliver hands d to the client, which skips it if it has had a later one.
func (p *pair) deliver(d datagram) {
	if d.seq <= p.decoder.Ack().Newest {
		return
	}
	if err := p.decoder.Decode(d.seq, d.tick, d.block); err != nil {
		p.t.Fatalf("datagram %d, of tick %d: %v", d.seq, d.tick, err)
	}
	state := p.decoder.State()
	if want := p.truth[state.Tick]; !slices.Equal(state.View.things, want.things) || state.View.score != want.score {
		p.t.Fatalf("the state of tick %d is\n%+v, want\n%+v", state.Tick, state.View, want)
	}
	p.heard = append(p.heard, Happened(p.decoder, p.schema.bangs)...)
}

func (p *pair) acknowledge() { p.encoder.Acknowledge(p.decoder.Ack()) }

// play runs so many ticks over a perfect link, and returns the bytes sent.
func (p *pair) play(ticks int) (bytes int) {
	for range ticks {
		for d := p.send(); ; d = p.next() {
			p.deliver(d)
			if bytes += len(d.block); !p.encoder.More() {
				break
			}
		}
		p.acknowledge()
	}
	return bytes
}

// catchUp plays until the client has been told everything, and checks that it knows the toy as it is.
func (p *pair) catchUp() {
	p.play(2 * restTicks)
	if got := p.decoder.State().Tick; got < p.tick-3 {
		p.t.Fatalf("at tick %d the client has the state of tick %d", p.tick, got)
	}
	movers, signs := Samples(p.decoder, p.schema.movers), Samples(p.decoder, p.schema.signs)
	if len(movers) != len(p.world.movers) || !slices.EqualFunc(signs, p.world.signs, func(a Sample[sign], b sign) bool { return a.Entity == b }) {
		p.t.Fatalf("the client has %+v and %+v, for %+v", movers, signs, p.world)
	}
	for i, want := range p.world.movers {
		var seen toy
		p.decoder.Others(&seen, p.tick)
		got := seen.movers[i]
		tolerance := threshold + 1e-3
		if want.Vel == (vec{}) {
			tolerance = 0.01
		}
		if math.Hypot(float64(got.Pos.X-want.Pos.X), float64(got.Pos.Y-want.Pos.Y)) > tolerance ||
			math.Abs(math.Remainder(float64(got.Aim-want.Aim), 2*math.Pi)) > math.Pi/6 ||
			got.ID != want.ID || got.Team != want.Team || got.Hull != want.Hull || got.Name != want.Name {
			p.t.Fatalf("tick %d: the client has %+v, for %+v", p.tick, got, want)
		}
	}
}
