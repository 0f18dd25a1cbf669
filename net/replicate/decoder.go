package replicate

import (
	"slices"

	"example.com/headstart/net/internal/entropy"
	"example.com/headstart/predict"
)

// maxBaselines is how many states a client keeps for the host to choose from:
// the baseline last used, and the newest, which may still be candidates.
const maxBaselines = 1 + maxCandidates

// Decoder rebuilds what an [Encoder] has coded. Whatever it is given, it takes bounded time and memory.
// See also [Samples] and [Happened].
type Decoder[V, O any] struct {
	ack  Ack
	tick predict.Tick

	assembly assembly
	forecast forecast[V, O]
	free     []*State[V]
	states   []*State[V]  // the baseline last used, then later ones, oldest first
	given    []Applied[O] // the client's orders since that baseline

	tracked []trackReceiver[V]
	events  []eventReceiver[V]

	blocks     []decoded // the baseline last used, then later ones, oldest first
	forgotten  Seq
	coder      blockCoder
	stateCoder stateCoder[V]
}

// decoded is a block that the host may yet use as a baseline.
type decoded struct {
	seq   Seq
	model entropy.Model
}

// NewDecoder returns a decoder that has read the first block of a match, which is of
// the given tick. The schema and the forecast must be those of the encoder.
func NewDecoder[V, O any](schema *Schema[V], guess Forecast[V, O], tick predict.Tick, block []byte) (*Decoder[V, O], error) {
	d := &Decoder[V, O]{
		states: []*State[V]{{Tick: tick - 1}}, blocks: []decoded{{}},
		forecast: forecast[V, O]{schema: schema, step: guess},
	}
	for _, part := range schema.tracked {
		d.tracked = append(d.tracked, part.newReceiver())
	}
	for _, part := range schema.events {
		d.events = append(d.events, part.newReceiver())
	}
	if err := d.Decode(1, tick, block); err != nil {
		return nil, err
	}
	if d.State().Tick != tick {
		return nil, entropy.ErrMalformed
	}
	return d, nil
}

// Given records the client's next order, which later states will be forecast with.
func (d *Decoder[V, O]) Given(order O) {
	d.given = append(d.given, Applied[O]{Seq: d.states[0].Applied + predict.Seq(len(d.given)) + 1, Order: order})
}

// Ack returns what to tell the host. Only a datagram newer than its Newest may be decoded.
func (d *Decoder[V, O]) Ack() Ack { return d.ack }

// Tick returns the tick of the newest snapshot.
func (d *Decoder[V, O]) Tick() predict.Tick { return d.tick }

// State returns the newest whole state. The caller must not change it, nor keep
// it past the next Decode.
func (d *Decoder[V, O]) State() *State[V] { return d.states[len(d.states)-1] }

// Applied lists the latest orders that the newest state includes. Each is listed
// at least after the first Decode whose state includes it.
func (d *Decoder[V, O]) Applied() []Applied[O] {
	return d.given[:d.State().Applied-d.states[0].Applied]
}

// Decode reads the block of one datagram. After an error the decoder is of no further use.
func (d *Decoder[V, O]) Decode(seq Seq, tick predict.Tick, block []byte) error {
	c, odds := &d.coder, &d.forecast.schema.blockOdds
	c.Read(nil, block)
	if c.Require(seq > d.ack.Newest && tick >= d.tick); !d.rebase(c, seq) {
		return c.Err()
	}
	for _, kind := range d.events {
		kind.read(c, tick)
	}
	if c.Bool(odds.part, false) && d.assembly.readPart(c, odds, tick) {
		c.Require(d.readState(&d.stateCoder) == nil)
	}
	for _, list := range d.tracked {
		list.read(c, seq, tick)
	}
	if c.End() == nil {
		d.tick = tick
		d.ack.add(seq)
	}
	return c.Err()
}

// rebase reads which baseline a block has, and brings the tracked lists' baselines and the coder's model to that.
func (d *Decoder[V, O]) rebase(c *blockCoder, seq Seq) bool {
	odds, baseline := &d.forecast.schema.blockOdds, c.baseline(seq, 0)
	i := slices.IndexFunc(d.blocks, func(b decoded) bool { return b.seq == baseline })
	if !c.Require(i >= 0) {
		return false
	}
	d.blocks = recycle(d.blocks, 0, i)
	dropped := baseline
	if len(d.blocks) > maxFlights { // the host has given up on the oldest
		dropped = d.blocks[1].seq
		d.blocks = recycle(d.blocks, 1, 2)
	}
	d.blocks = slices.Grow(d.blocks, 1)[:len(d.blocks)+1]
	b := &d.blocks[len(d.blocks)-1]
	b.seq = seq
	b.model.Set(&d.blocks[0].model)

	forgotten := d.forgotten
	if c.Model = &b.model; c.Bool(odds.forget, false) {
		d.forgotten = baseline - entropy.UpTo(&c.Coder, odds.rare, 0, baseline)
	}
	for _, list := range d.tracked {
		if d.forgotten != forgotten {
			list.forget(d.forgotten)
		}
		list.settle(baseline, true)
		list.settle(dropped, false)
	}
	return true
}

// recycle is slices.Delete, but leaves what it deletes just past the end, where its memory can be found again.
func recycle[T any](s []T, from, to int) []T {
	for range to - from {
		gone := s[from]
		copy(s[from:], s[from+1:])
		s[len(s)-1] = gone
		s = s[:len(s)-1]
	}
	return s
}

func (d *Decoder[V, O]) readState(c *stateCoder[V]) error {
	state, newest := reuse(&d.free), d.State()
	c.Read(nil, d.assembly.coded)
	state.Tick = d.assembly.tick
	baseTick := c.baseTick(state.Tick, 0)
	i := slices.IndexFunc(d.states, func(s *State[V]) bool { return s.Tick == baseTick })
	if !c.Require(i >= 0 && state.Tick > newest.Tick) {
		return c.Err()
	}
	base := d.states[i]
	d.forecast.code(c, base, state, d.given[base.Applied-d.states[0].Applied:])
	if c.Require(state.Applied >= newest.Applied); c.End() != nil {
		return c.Err()
	}

	// The host never goes back to an older baseline.
	d.given = slices.Delete(d.given, 0, int(base.Applied-d.states[0].Applied))
	d.free = append(d.free, d.states[:i]...)
	d.states = append(slices.Delete(d.states, 0, i), state)
	// A host that hears no acknowledgements gives up on states that did arrive,
	// oldest first, and sends more against the same baseline.
	if len(d.states) > maxBaselines {
		d.free = append(d.free, d.states[1])
		d.states = slices.Delete(d.states, 1, 2)
	}
	return nil
}
