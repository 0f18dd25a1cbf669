package host

import (
	"sync/atomic"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/snapshot"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
)

// seat is one client's place in a match. Its inbox and rematch are shared with
// the client's readers; all else that changes belongs to the match.
type seat struct {
	conn    *transport.Conn
	player  game.Player
	inbox   inbox
	rematch atomic.Int64 // the last match after which the client has asked for another

	match     wire.MatchID
	encoder   *snapshot.Encoder
	codec     wire.Codec
	message   wire.Snapshot
	datagrams [maxDatagrams][]byte
}

// start puts the client into a match.
func (s *seat) start(match wire.MatchID, world *game.World, seats []wire.Seat) {
	var block []byte
	s.match = match
	s.encoder, block = snapshot.NewEncoder(world, s.player)
	s.inbox.open(match)
	s.notify(&wire.Notice{Start: wire.NewStart(match, s.player, world, block), Seats: seats})
}

func (s *seat) notify(n *wire.Notice) {
	// If this fails the connection has ended, and its readers will say why.
	_ = s.conn.Send(new(wire.Codec).Encode(n))
}

// admit appends the client's orders for the step of tick.
func (s *seat) admit(tick game.Tick, orders []game.Order) []game.Order {
	var held load
	held.orders, held.units = s.encoder.Held()
	first := len(orders)
	orders = s.inbox.take(tick, held, orders)
	for _, order := range orders[first:] {
		s.encoder.Applied(tick, order)
	}
	return orders
}

// report sends the client a snapshot of world, whose tick was due at the given
// time. It reports whether it did.
func (s *seat) report(world *game.World, due time.Time) bool {
	// A snapshot that queues behind another is only old when it arrives.
	if s.conn.Backlogged() {
		return false
	}
	heard, ok := s.inbox.heard()
	if !ok {
		return false
	}
	s.encoder.Acknowledge(heard.ack)
	s.encoder.Prepare(world)
	s.message = wire.Snapshot{
		Match: s.match, Tick: world.Tick, Received: heard.received,
		Echo: heard.echo, Early: wire.SpanOf(due.Sub(heard.arrived)),
	}

	left := budget(s.conn.Path(), world.Rules.TickRate)
	n := 0
	for ; n == 0 || n < maxDatagrams && left >= minDatagram && s.encoder.More(); n++ {
		s.message.Seq, s.message.Units = s.encoder.Next(min(left-packetOverhead, transport.MaxDatagram) - wire.SnapshotOverhead)
		s.datagrams[n] = append(s.datagrams[n][:0], s.codec.Encode(&s.message)...)
		left -= len(s.datagrams[n]) + packetOverhead
	}
	s.conn.Post(s.datagrams[:n]...)
	return true
}
