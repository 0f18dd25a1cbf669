package replicate

import (
	"math"
	"slices"

	"example.com/headstart/net/internal/entropy"
	"example.com/headstart/predict"
)

// MinBlock is the least room, in bytes, that [Encoder.Next] can work with. It leaves
// 48 for an event. An event or a tracked entity that takes more waits for more room.
const MinBlock = 48 + minStateRoom

// minStateRoom is what events leave for the rest, in bytes.
const minStateRoom = 2*chunkBytes + partHeaderBytes

const (
	// maxFlights is how many datagrams may await their fate. Older ones count as lost.
	maxFlights = 256
	// endBytes is the most that it takes to say that a list has no more.
	endBytes = 2
	// lossMemory is about how many datagrams the loss rate is averaged over.
	lossMemory = 100
)

// Encoder codes what one client is told.
type Encoder[V, O any] struct {
	// Tuning may be changed at any time.
	Tuning Tuning

	state   stateSender[V, O]
	tracked []trackSender[V]
	events  []eventSender[V]
	queue   updateQueue

	seq     Seq
	flights []flight // oldest first
	loss    float64
	coder   blockCoder
	profile *Profile

	// The newest block that the client is known to have, and the model that it ended with.
	baseline Seq
	model    entropy.Model
	// When the fate of some block cannot be known, neither can the client's baselines. Both ends then
	// forget all blocks up to the baseline. The host says so until one from told on is acknowledged.
	unsure          bool
	forgotten, told Seq
}

// flight is a datagram whose fate is not yet known.
type flight struct {
	seq    Seq
	state  predict.Tick
	part   span
	model  entropy.Model
	events []sentEvent
}

// NewEncoder returns an encoder, and the first block: the whole of a view at some tick, which
// must be delivered reliably. Like any block, it is valid until the next call of [Encoder.Next].
// O is the type of the game's orders, and guess may be nil.
func NewEncoder[V, O any](schema *Schema[V], guess Forecast[V, O], client Owner, tick predict.Tick, view *V) (*Encoder[V, O], []byte, error) {
	e := &Encoder[V, O]{
		state: stateSender[V, O]{client: client, forecast: forecast[V, O]{schema: schema, step: guess}, baseline: &State[V]{Tick: tick - 1}},
		queue: updateQueue{usual: 4},
		loss:  1.0 / lossMemory, // until the link has proved itself
	}
	for _, part := range schema.tracked {
		e.tracked = append(e.tracked, part.newSender(client))
	}
	for _, part := range schema.events {
		e.events = append(e.events, part.newSender())
	}
	if err := e.Prepare(tick, view); err != nil {
		return nil, nil, err
	}
	seq, block := e.Next(math.MaxInt32 / 8)
	e.Acknowledge(Ack{Newest: seq})
	return e, block, nil
}

// Applied records that the client's next order has been applied.
func (e *Encoder[V, O]) Applied(order O, outcome Outcome) { e.state.applied(order, outcome) }

// Unconfirmed returns the applied orders that are being kept until a baseline includes them.
func (e *Encoder[V, O]) Unconfirmed() []Applied[O] { return e.state.orders }

// Observe takes the place of Prepare on a tick that gets no snapshot, so that the next one
// can say exactly when each entity came, went or turned, and no event is missed. It
// reads none of the view's exact parts.
func (e *Encoder[V, O]) Observe(tick predict.Tick, view *V) error {
	for _, list := range e.tracked {
		if err := list.survey(tick, view, e.Tuning); err != nil {
			return err
		}
	}
	for _, kind := range e.events {
		if err := kind.observe(tick, view); err != nil {
			return err
		}
	}
	e.queue.tick, e.queue.waiting = tick, e.queue.waiting[:0]
	return nil
}

// Prepare works out what the client needs to hear of its view at a tick, which must be later than
// at the last call. An error says how the view breaks its schema, and ends the encoder's use.
func (e *Encoder[V, O]) Prepare(tick predict.Tick, view *V) error {
	if e.state.due(tick) {
		if err := e.state.prepare(tick, view); err != nil {
			return err
		}
		e.profile.add(&e.state.forecast.schema.statePlan, &e.state.coder.Coder)
	}
	if err := e.Observe(tick, view); err != nil {
		return err
	}
	for _, list := range e.tracked {
		list.fill(&e.queue)
	}
	return nil
}

// More reports whether some of what was prepared has not been sent. What is
// left waits for a later tick, and gains in urgency.
func (e *Encoder[V, O]) More() bool {
	return len(e.queue.waiting) > 0 || e.state.outgoing.next(0).count > 0
}

// Next returns the next datagram's number and its block, of at most room bytes. The
// block is valid until the next call. It holds events, a part of the state, and news of tracked entities.
func (e *Encoder[V, O]) Next(room int) (Seq, []byte) {
	if len(e.flights) == maxFlights {
		e.resolve(1, Ack{})
		e.unsure = true
	}
	e.seq++
	e.flights = slices.Grow(e.flights, 1)[:len(e.flights)+1]
	f, c, schema := &e.flights[len(e.flights)-1], &e.coder, e.state.forecast.schema
	f.seq, f.state, f.events = e.seq, e.state.outgoing.tick, f.events[:0]
	f.model.Set(&e.model)

	c.Write(nil)
	c.baseline(e.seq, e.baseline)
	if c.Model = &f.model; c.Bool(schema.blockOdds.forget, e.baseline < e.told) {
		entropy.UpTo(&c.Coder, schema.blockOdds.rare, e.baseline-e.forgotten, e.baseline)
	}
	room -= endBytes * (len(e.events) + len(e.tracked))
	for _, kind := range e.events {
		f.events = kind.write(c, e.queue.tick, room/3, room-minStateRoom, f.events)
	}

	// When both want more than there is, the state gets the larger share: no part of
	// it is of use until all are there, whereas every update is of use by itself.
	left := room - c.Len()
	f.part = e.state.outgoing.next(min(max(left*2/3, left-e.queue.need()-usualPartHeaderBytes), left-partHeaderBytes))
	if c.Bool(schema.blockOdds.part, f.part.count > 0) {
		e.state.outgoing.writePart(c, &schema.blockOdds, e.queue.tick, f.part)
	}

	before, most := c.Len(), maxUpdates
	if e.seq == 1 {
		most = math.MaxInt
	}
	e.queue.choose(room-before, most)
	for _, list := range e.tracked {
		list.write(c, e.seq, e.queue.tick, room, e.copies())
	}
	e.queue.written(c.Len() - before)
	e.profile.add(&schema.blockPlan, &c.Coder)
	return e.seq, c.Finish()
}

// Clean reports whether the link has lost nothing for some seconds.
func (e *Encoder[V, O]) Clean() bool { return e.loss < 0.2/lossMemory }

// copies returns how many datagrams running should carry an update, so that only about one in
// 50,000 has to wait for its loss to be reported. Its entity strays for all that time.
func (e *Encoder[V, O]) copies() int {
	const rare, most = 1.0 / 50_000, 8
	if e.Clean() {
		return 1
	}
	return int(min(math.Round(math.Log(rare)/math.Log(min(e.loss, 0.5))), most))
}

// Acknowledge takes the client's word on which datagrams it has decoded.
func (e *Encoder[V, O]) Acknowledge(ack Ack) {
	n := 0
	for n < len(e.flights) && e.flights[n].seq <= ack.Newest {
		n++
	}
	if n == 0 {
		return
	}
	unsure := e.unsure || ack.Newest-e.flights[0].seq > ackBits
	if e.resolve(n, ack); unsure {
		e.unsure, e.forgotten, e.told = false, e.baseline, e.seq+1
		for _, list := range e.tracked {
			list.forget(e.forgotten)
		}
	}
}

// resolve settles the n oldest flights.
func (e *Encoder[V, O]) resolve(n int, ack Ack) {
	for range n {
		f := &e.flights[0]
		arrived := ack.Has(f.seq)
		e.loss -= e.loss / lossMemory
		if arrived {
			e.baseline, e.model, f.model = f.seq, f.model, e.model
		} else {
			e.loss += 1.0 / lossMemory
		}
		if f.part.count > 0 {
			e.state.resolve(f.state, f.part, arrived)
		}
		for i := 0; arrived && i < len(f.events); i++ {
			e.events[f.events[i].kind].acknowledge(f.events[i].serial)
		}
		for _, list := range e.tracked {
			list.resolve(f.seq, arrived, e.copies())
		}
		e.flights = recycle(e.flights, 0, 1)
	}
}
