package snapshot

import (
	"math"
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/bitio"
	"example.com/headstart/net/internal/wire"
)

// MinBlock is the least room, in bytes, that [Encoder.Next] can work with.
const MinBlock = spellBits/8 + 2*chunkBytes + partHeaderBytes

const (
	// maxFlights is how many datagrams may await their fate. Older ones count as lost.
	maxFlights = 256
	// lossMemory is about how many datagrams the loss rate is averaged over.
	lossMemory = 100
)

// Encoder codes what one client is told.
type Encoder struct {
	army    armySender
	lookout lookout
	queue   newsQueue
	herald  herald

	seq     wire.SnapshotSeq
	flights []flight // oldest first
	loss    float64
	block   bitio.Writer
}

// flight is a datagram whose fate is not yet known.
type flight struct {
	seq    wire.SnapshotSeq
	army   game.Tick
	part   span
	news   []told
	spells []spellSerial
}

// NewEncoder returns an encoder for a player's view of world, and the first
// block: the whole of that view, which must be delivered reliably. Like any
// block, it is valid until the next call of [Encoder.Next].
func NewEncoder(world *game.World, player game.Player) (*Encoder, []byte) {
	return newEncoder(world, eyes{player: player})
}

// NewWatchingEncoder is NewEncoder for a spectator, from whom the fog hides nothing.
func NewWatchingEncoder(world *game.World, player game.Player) (*Encoder, []byte) {
	return newEncoder(world, eyes{player: player, all: true})
}

func newEncoder(world *game.World, viewer eyes) (*Encoder, []byte) {
	e := &Encoder{
		army:    newArmySender(world, viewer.player),
		lookout: lookout{eyes: viewer, policy: policy{Threshold, true}},
		queue:   newsQueue{format: newSightingFormat(world.Rules.Terrain)},
	}
	e.loss = 1.0 / lossMemory // until the link has proved itself
	e.Prepare(world)
	seq, block := e.Next(math.MaxInt32 / 8)
	e.Acknowledge(wire.Ack{Newest: seq})
	return e, block
}

// Applied records that the client's next order has been applied.
func (e *Encoder) Applied(order game.Order, outcome Outcome) { e.army.applied(order, outcome) }

// Tune sets when another unit gets a new key: on straying by more than threshold
// and, if keyPoints is set, on starting and stopping.
func (e *Encoder) Tune(threshold game.Fixed, keyPoints bool) {
	e.lookout.policy = policy{threshold, keyPoints}
}

// Held returns how many applied orders are being kept until a baseline includes
// them, and how many units they name in all.
func (e *Encoder) Held() (orders, units int) {
	for i := range e.army.orders {
		units += len(e.army.orders[i].order.Units)
	}
	return len(e.army.orders), units
}

// Watch takes the place of Prepare on a tick that gets no snapshot, so that the
// next one can say exactly when each unit came, went, turned or cast.
func (e *Encoder) Watch(world *game.World) {
	e.lookout.survey(world)
	e.herald.witness(world, e.lookout.eyes)
}

// Prepare works out what the client needs to hear of world, whose tick must be
// later than at the last call.
func (e *Encoder) Prepare(world *game.World) {
	e.army.prepare(world)
	e.Watch(world)
	e.queue.fill(world.Tick, e.lookout.tracks)
}

// More reports whether some of what was prepared has not been sent. What is
// left waits for a later tick, and gains in urgency.
func (e *Encoder) More() bool { return len(e.queue.waiting) > 0 || e.army.parcel.next(0).count > 0 }

// Next returns the next datagram's number and its block, of at most room bytes.
// The block is valid until the next call.
func (e *Encoder) Next(room int) (wire.SnapshotSeq, []byte) {
	if len(e.flights) == maxFlights {
		e.resolve(1, wire.Ack{})
	}
	e.seq++
	e.flights = slices.Grow(e.flights, 1)[:len(e.flights)+1]
	f := &e.flights[len(e.flights)-1]
	f.seq, f.army = e.seq, e.army.parcel.tick

	e.block.Reset()
	f.spells = e.herald.write(&e.block, e.queue.format, e.queue.tick, 8*room/3, f.spells[:0])

	// When both want more than there is, the army gets the larger share: no part of
	// it is of use until all are there, whereas every key is of use by itself.
	left := room - e.block.Len()/8
	f.part = e.army.parcel.next(min(max(left*2/3, left-e.queue.need()/8-usualPartHeaderBytes), left-partHeaderBytes-2))
	if e.block.Bool(f.part.count > 0) {
		e.army.parcel.writePart(&e.block, e.queue.tick, f.part)
	}
	f.news = e.queue.write(&e.block, 8*room-e.block.Len(), e.seq, e.copies(), f.news[:0])
	return e.seq, e.block.Bytes()
}

// Clean reports whether the link has lost nothing for some seconds.
func (e *Encoder) Clean() bool { return e.loss < 0.2/lossMemory }

// copies returns how many datagrams running should carry a key, so that about
// one key in a thousand, or fewer, has to wait for its loss to be reported.
func (e *Encoder) copies() int {
	switch {
	case e.Clean():
		return 1
	case e.loss < 0.04:
		return 2
	case e.loss < 0.15:
		return 3
	default:
		return 4
	}
}

// Acknowledge takes the client's word on which datagrams it has decoded.
func (e *Encoder) Acknowledge(ack wire.Ack) {
	n := 0
	for n < len(e.flights) && e.flights[n].seq <= ack.Newest {
		n++
	}
	e.resolve(n, ack)
}

// resolve settles the n oldest flights.
func (e *Encoder) resolve(n int, ack wire.Ack) {
	for range n {
		f := e.flights[0]
		arrived := ack.Has(f.seq)
		e.loss -= e.loss / lossMemory
		if !arrived {
			e.loss += 1.0 / lossMemory
		}
		if f.part.count > 0 {
			e.army.resolve(f.army, f.part, arrived)
		}
		if arrived {
			e.herald.acknowledge(f.spells)
		}
		for _, item := range f.news {
			if t := e.lookout.find(item.id); t != nil {
				t.resolve(f.seq, item.set, arrived, e.copies())
			}
		}
		// The flight moves past the end, where Next finds its memory again.
		last := copy(e.flights, e.flights[1:])
		e.flights[last] = f
		e.flights = e.flights[:last]
	}
}
