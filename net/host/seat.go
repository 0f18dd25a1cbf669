package host

import (
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/snapshot"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// seat is one connection's place in a match. Its inbox and rematch are shared with
// the client's readers; all else that changes belongs to the match.
type seat struct {
	in       *match
	member   *member
	player   game.Player
	occupant *occupant // nil for a spectator
	watching bool
	inbox    inbox
	rematch  atomic.Int64 // the last match after which the client has asked for another

	sync      Sync
	match     wire.MatchID
	terrain   *game.Terrain
	slot      int64 // of the last snapshot
	lastSeq   replicate.Seq
	trips     trips
	due       []timedOrder
	encoder   *snapshot.Encoder
	codec     wire.Codec
	message   wire.Snapshot
	datagrams [maxDatagrams][]byte
}

func (s *seat) file(in *wire.Input, arrived time.Time, pace *rate.Limiter) (tooFast bool, err error) {
	return s.inbox.file(in, s.player, arrived, pace)
}

func (s *seat) quiet() time.Duration { return s.inbox.quiet() }

func (s *seat) notify(n *wire.Notice) { s.member.notifyAt(s, n) }

// start puts the client into a match, and returns what to tell it.
func (s *seat) start(match wire.MatchID, world *game.World, sync Sync) *wire.Start {
	newEncoder := snapshot.NewEncoder
	if s.watching {
		newEncoder = snapshot.NewWatchingEncoder
	}
	var block []byte
	s.match, s.terrain, s.slot = match, world.Rules.Terrain, sync.slot(world.Tick)
	s.encoder, block = newEncoder(world, s.player)
	s.inbox.open(match)
	s.tune(sync)

	start := wire.NewStart(match, s.player, world, block)
	start.Watching, start.Fog = s.watching, start.Fog && !s.watching
	if !s.watching {
		start.Token, start.Applied = s.occupant.token, s.occupant.applied
	}
	return start
}

func (s *seat) tune(sync Sync) {
	s.sync = sync
	s.encoder.Tuning = replicate.Tuning{Threshold: float64(sync.Threshold), NoKeyPoints: sync.NoKeyPoints}
}

// admit appends the client's orders for the step of tick, each with no more lag
// compensation than its link can explain. Tick 0 was due at epoch.
func (s *seat) admit(tick game.Tick, epoch time.Time, orders []game.Order) []game.Order {
	var held load
	for _, o := range s.encoder.Held() {
		held.add(&o.Order, 1)
	}
	s.due = s.inbox.take(tick, s.terrain, held, s.due[:0])
	for _, o := range s.due {
		if viewed, claimed := o.claim.Viewed(s.sync.TickRate); claimed {
			allowed := allowance(s.path(), s.sync, o.arrived.Sub(epoch), tick)
			o.order.Claim.Behind = lagOf(allowed.Behind(viewed), s.sync.TickRate)
		}
		orders = append(orders, o.order)
	}
	return orders
}

// applied takes the verdicts on the orders that admit gave for the step of tick, which was
// due at the given time. It returns how many of them were late.
func (s *seat) applied(tick game.Tick, due time.Time, verdicts []game.Verdict) (late int64) {
	for i, o := range s.due {
		if o.tick != wire.AtOnce && o.tick < tick {
			late++
		}
		s.encoder.Applied(o.order, replicate.Outcome{Tick: predict.Tick(tick), Verdict: replicate.Verdict(verdicts[i]), Waited: due.Sub(o.arrived)})
	}
	return late
}

// report sends the client a snapshot of world, whose tick was due at the given
// time. It reports whether it did.
func (s *seat) report(world *game.World, due time.Time) bool {
	// A snapshot that queues behind another is only old when it arrives.
	slot := s.sync.slot(world.Tick)
	if slot == s.slot || s.member.conn.Backlogged() {
		return false
	}
	heard, ok := s.inbox.heard()
	if !ok {
		return false
	}
	s.slot = slot
	s.encoder.Acknowledge(heard.ack)
	s.trips.acknowledge(heard.ack.Newest, heard.acked)
	s.encoder.Prepare(world)
	s.message = wire.Snapshot{
		Match: s.match, Tick: world.Tick, Received: heard.received,
		Echo: heard.echo, Early: wire.SpanOf(due.Sub(heard.arrived)),
	}

	left := budget(s.member.conn.Path(), s.sync.snapshotInterval(), s.encoder.Clean())
	s.message.Budget = int64(min(left, maxDatagrams*(transport.MaxDatagram+packetOverhead)) * s.sync.SnapshotRate / 1000)
	s.message.Late = wire.SpanOf(max(time.Since(due), 0))
	s.message.Seq = s.lastSeq + maxDatagrams
	header := len(s.codec.Encode(&s.message)) + wire.BlockOverhead
	n := 0
	for ; n == 0 || n < maxDatagrams && left >= minDatagram && s.encoder.More(); n++ {
		s.message.Seq, s.message.Units = s.encoder.Next(min(left-packetOverhead, transport.MaxDatagram) - header)
		s.trips.depart(s.message.Seq)
		s.datagrams[n] = append(s.datagrams[n][:0], s.codec.Encode(&s.message)...)
		left -= len(s.datagrams[n]) + packetOverhead
	}
	s.lastSeq = s.message.Seq
	s.member.conn.Post(s.datagrams[:n]...)
	return true
}
