package replicate

import (
	"math"
	"slices"

	"example.com/headstart/net/internal/bitio"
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
	pool     statePool[V]
	states   []*State[V]  // the baseline last used, then later ones, oldest first
	given    []Applied[O] // the client's orders since that baseline

	tracked []trackReceiver[V]
	events  []eventReceiver[V]
	reader  bitio.Reader
}

// NewDecoder returns a decoder that has read the first block of a match, which is of
// the given tick. The schema and the forecast must be those of the encoder.
func NewDecoder[V, O any](schema *Schema[V], guess Forecast[V, O], tick predict.Tick, block []byte) (*Decoder[V, O], error) {
	d := &Decoder[V, O]{states: []*State[V]{{Tick: tick - 1}}, forecast: forecast[V, O]{schema: schema, step: guess}}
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
		return nil, bitio.ErrMalformed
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
	r := &d.reader
	*r = bitio.NewReader(block)
	r.Require(seq > d.ack.Newest && tick >= d.tick)
	for _, kind := range d.events {
		kind.read(r, tick)
	}
	if r.Bool() && d.assembly.readPart(r, tick) {
		rest := *r
		if *r = bitio.NewReader(d.assembly.coded); d.readState(r) != nil {
			return r.Err()
		}
		*r = rest
	}
	if d.readNews(r, tick); r.Err() == nil {
		d.tick = tick
		d.ack.add(seq)
	}
	return r.Err()
}

func (d *Decoder[V, O]) readNews(r *bitio.Reader, tick predict.Tick) {
	lists := int64(len(d.tracked))
	n := r.Uint(keyOrder, min(lists, 1)*int64(r.Left()))
	for _, list := range d.tracked {
		if list.begin(); n > 0 {
			list.readHeader(r)
		}
	}
	for key := int64(0); n > 0; n-- {
		if key += 1 + r.Uint(keyOrder, math.MaxUint32*lists-1-key); r.Err() != nil {
			break
		}
		d.tracked[(key-1)%lists].read(r, tick, ID((key-1)/lists+1))
	}
	for _, list := range d.tracked {
		list.end(r)
	}
}

func (d *Decoder[V, O]) readState(r *bitio.Reader) error {
	state, newest := d.pool.get(d.assembly.tick), d.State()
	baseTick := state.Tick - predict.Tick(r.Uint(tickOrder, int64(state.Tick+1)))
	i := slices.IndexFunc(d.states, func(s *State[V]) bool { return s.Tick == baseTick })
	if !r.Require(i >= 0 && state.Tick > newest.Tick) {
		return r.Err()
	}
	base := d.states[i]
	if d.forecast.read(r, base, state, d.given[base.Applied-d.states[0].Applied:]); !r.Require(state.Applied >= newest.Applied) {
		return r.Err()
	}

	// The host never goes back to an older baseline.
	d.given = slices.Delete(d.given, 0, int(base.Applied-d.states[0].Applied))
	d.pool.put(d.states[:i]...)
	d.states = append(slices.Delete(d.states, 0, i), state)
	// A host that hears no acknowledgements gives up on states that did arrive,
	// oldest first, and sends more against the same baseline.
	if len(d.states) > maxBaselines {
		d.pool.put(d.states[1])
		d.states = slices.Delete(d.states, 1, 2)
	}
	return nil
}
