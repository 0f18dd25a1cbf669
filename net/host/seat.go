package host

import (
	"context"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/snapshot"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
)

// seat is one client's place in a match. Its inbox is shared with the client's
// reader; all else that changes belongs to the match.
type seat struct {
	conn   *transport.Conn
	match  wire.MatchID
	player game.Player
	inbox  inbox

	encoder   *snapshot.Encoder
	codec     wire.Codec
	message   wire.Snapshot
	datagrams [maxDatagrams][]byte
}

// newSeat sends a client the start of the match.
func newSeat(conn *transport.Conn, match wire.MatchID, player game.Player, world *game.World) (*seat, error) {
	s := &seat{conn: conn, match: match, player: player}
	var block []byte
	s.encoder, block = snapshot.NewEncoder(world, player)
	return s, conn.Send(new(wire.Codec).Encode(wire.NewStart(match, player, world, block)))
}

// listen files the client's inputs until its connection ends or it sends a bad one.
func (s *seat) listen(ctx context.Context) error {
	var codec wire.Codec
	var input wire.Input
	for {
		datagram, err := s.conn.ReceiveDatagram(ctx)
		if err != nil {
			return err
		}
		arrived := time.Now()
		if err := codec.Decode(datagram, &input); err != nil {
			return err
		}
		if input.Match != s.match {
			continue
		}
		if err := s.inbox.file(&input, s.player, arrived); err != nil {
			return err
		}
	}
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

// report sends the client a snapshot of world, whose tick was due at the given time.
func (s *seat) report(world *game.World, due time.Time) {
	// A snapshot that queues behind another is only old when it arrives.
	if s.conn.Backlogged() {
		return
	}
	heard, ok := s.inbox.heard()
	if !ok {
		return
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
		s.message.Seq, s.message.Units = s.encoder.Next(min(left-packetOverhead, transport.MaxDatagram) - headerBytes)
		s.datagrams[n] = append(s.datagrams[n][:0], s.codec.Encode(&s.message)...)
		left -= len(s.datagrams[n]) + packetOverhead
	}
	s.conn.Post(s.datagrams[:n]...)
}
