package host

import (
	"bytes"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
)

// seat is one connection's place in a match. Its inbox and rematch are shared with
// the client's readers; all else that changes belongs to the match.
type seat[S, H, O any] struct {
	in       *match[S, H, O]
	member   *member
	player   lobby.Player
	occupant *occupant // nil for a spectator
	token    wire.Token
	watching bool
	inbox    inbox[H, O]
	rematch  atomic.Int64 // the last match after which the client has asked for another

	settled   int64 // of its orders, as the client has been told
	view      S     // if the game has views
	held      H
	slot      int64 // of the last snapshot
	lastSeq   replicate.Seq
	told      replicate.Seq // the first snapshot to have the latest word of a pause
	blocks    [][]byte      // of the last snapshot, if a pause follows it
	trips     trips
	traffic   *traffic // nil unless the match is recorded
	due       []timedInput[H, O]
	encoder   *replicate.Encoder[S, ruleset.Input[O]]
	codec     wire.Codec
	message   wire.Snapshot
	datagrams [maxDatagrams][]byte
}

func (s *seat[S, H, O]) file(in *wire.Input, arrived time.Time, pace *rate.Limiter) (tooFast bool, err error) {
	return s.inbox.file(in, s.decode, arrived, pace)
}

func (s *seat[S, H, O]) quiet() time.Duration { return s.in.clock.Now().Sub(s.inbox.lastHeard()) }

func (s *seat[S, H, O]) notify(n *wire.Notice) { s.member.notifyAt(s, n) }

// decode reads an order or a change of held input. It is called by the client's reader.
func (s *seat[S, H, O]) decode(sent *wire.Order) (in timedInput[H, O], err error) {
	defer func() {
		if cause := recover(); cause != nil { // in Valid, which is given whatever a client likes
			err = fmt.Errorf("an order is not valid: %v", cause)
		}
	}()
	game := s.in.game
	if in.Held = sent.Held; in.Held {
		in.held, err = game.Held.Decode(sent.Data)
	} else if in.Order, err = game.Orders.Decode(sent.Data); err == nil && game.Valid != nil && !game.Valid(&in.Order) {
		err = errors.New("an order is not valid")
	}
	in.tick, in.claim, in.members = sent.Tick, sent.Claim, game.Orders.Members(&in.Order)
	return in, err
}

// look returns the client's view of the match.
func (s *seat[S, H, O]) look(skipExact bool) *S {
	return ruleset.Look(s.in.rules.Game, s.in.state, sim.Viewer{Player: s.player, Watching: s.watching, SkipExact: skipExact}, &s.view)
}

// start puts the client into the match, and returns what to tell it.
func (s *seat[S, H, O]) start() *wire.Start {
	m := s.in
	start := &wire.Start{
		Match: m.id, UID: m.uid, Player: int64(s.player), Watching: s.watching,
		TickRate: int64(m.sync.TickRate), Info: m.info, Layout: m.rules.Layout, Tick: m.tick,
	}
	var owner replicate.Owner
	if !s.watching {
		owner, start.Token, start.Applied = replicate.Owner(s.player), s.token, s.occupant.applied
		start.Resigned, s.settled = m.side(s.player).resigned, 0
	}
	var err error
	s.slot, s.view, s.held = m.sync.slot(m.tick), *new(S), *new(H)
	s.encoder, start.Block, err = replicate.NewEncoder(m.rules.Schema, m.rules.Forecast, owner, m.tick, s.look(false))
	must(err)
	s.lastSeq, s.told, s.blocks = 1, 2, nil // the first block is number 1
	if s.due, start.Recorded = s.due[:0], m.recorded() && !s.watching; start.Recorded {
		s.traffic = &traffic{sent: s.lastSeq}
	}
	s.inbox.open(m.id, m.clock.Now())
	s.tune()
	return start
}

func (s *seat[S, H, O]) tune() {
	s.encoder.Tuning = replicate.Tuning{Threshold: s.in.sync.Threshold, NoKeyPoints: s.in.sync.NoKeyPoints}
}

// admit takes the client's inputs for the step being taken, and appends the orders among
// them, each with no more lag compensation than its link can explain.
func (s *seat[S, H, O]) admit(orders []sim.Order[O]) []sim.Order[O] {
	m, held := s.in, s.encoder.Unconfirmed()
	kept := load{inputs: len(held)}
	for i := range held {
		kept.members += m.game.Orders.Members(&held[i].Order.Order)
	}
	s.due = s.inbox.take(m.tick, m.rules.Cost, kept, s.due[:0])
	for i := range s.due {
		in := &s.due[i]
		if in.Held {
			s.held = in.held
			continue
		}
		s.occupant.applied++
		order := sim.Order[O]{Player: s.player, Order: in.Order}
		if viewed, claimed := in.claim.Viewed(m.sync.TickRate); claimed && !m.sync.NoLagComp {
			order.Behind = m.rules.Rate.Moment(allowance(s.path(), m.sync, m.played(in.arrived), m.tick).Behind(viewed))
		}
		orders = append(orders, order)
	}
	return orders
}

// applied takes the verdicts on the orders that admit gave, which come first in orders, and returns the rest.
func (s *seat[S, H, O]) applied(orders []sim.Order[O]) []sim.Order[O] {
	m := s.in
	for i := range s.due {
		in := &s.due[i]
		outcome := replicate.Outcome{Tick: m.tick, Waited: m.waited(in.arrived)}
		if !in.Held {
			outcome.Verdict, orders = orders[0].Verdict, orders[1:]
		}
		if in.tick != wire.AtOnce && in.tick < m.tick {
			m.counters.late.Add(1)
		}
		s.encoder.Applied(in.Input, outcome)
	}
	return orders
}

// report sends the client a snapshot of the step that has just been taken, and reports whether it did.
func (s *seat[S, H, O]) report() bool {
	m := s.in
	// A snapshot that queues behind another is only old when it arrives. But the last before a pause is never old.
	slot, last := m.sync.slot(m.tick), m.stopping()
	if !last && (slot == s.slot || s.member.conn.Backlogged()) {
		return false
	}
	heard, ok := s.inbox.heard()
	if !ok && !last {
		return false
	}
	s.slot, s.blocks = slot, nil
	s.encoder.Acknowledge(heard.ack)
	s.trips.acknowledge(heard.ack.Newest, heard.acked)
	must(s.encoder.Prepare(m.tick, s.look(false)))

	left := s.address(&heard)
	header := len(s.codec.Encode(&s.message)) + 1 // a later datagram's number may be a byte longer
	if last {
		header = wire.SnapshotOverhead + wire.PauseOverhead // a heartbeat's may be longer still
	}
	n, now := 0, m.clock.Now()
	for ; n == 0 || n < maxDatagrams && left >= minDatagram && s.encoder.More(); n++ {
		s.message.Seq, s.message.Block = s.encoder.Next(max(min(left-packetOverhead, transport.MaxDatagram)-header, replicate.MinBlock))
		s.trips.depart(s.message.Seq, now)
		s.datagrams[n] = append(s.datagrams[n][:0], s.codec.Encode(&s.message)...)
		if left -= len(s.datagrams[n]) + packetOverhead; last {
			s.blocks = append(s.blocks, bytes.Clone(s.message.Block))
		}
	}
	s.lastSeq = s.message.Seq
	s.member.post(s.datagrams[:n]...)
	return true
}

// address fills in the header of the next snapshot, and returns the bytes that it may take.
func (s *seat[S, H, O]) address(heard *heard) (allowed int) {
	m, due := s.in, s.in.due(s.in.tick)
	// QUIC keeps to real time, in which a hurried match's snapshots come sooner.
	allowed = budget(s.member.conn.Path(), m.sync.snapshotInterval()>>max(m.clock.Running(), 0), s.encoder.Clean())
	s.message = wire.Snapshot{Match: m.id, Seq: s.lastSeq + 1, Tick: m.tick, Late: wire.SpanOf(max(m.clock.Now().Sub(due), 0))}
	if heard.echo != 0 && !heard.echoed {
		s.message.Echo, s.message.Early, s.message.Received = heard.echo, wire.SpanOf(due.Sub(heard.arrived)), heard.received
		s.message.Budget = int64(min(allowed, maxDatagrams*(transport.MaxDatagram+packetOverhead)) * m.sync.SnapshotRate / 1000)
	}
	if p := m.table.Latest(); p.Tick >= m.tick || heard.ack.Newest < s.told {
		s.message.Pause = p
	}
	return allowed
}
