package snapshot

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/wire"
)

const (
	// maxCandidates is how many armies may await acknowledgement. With that many
	// out, the client is not listening, and no more are sent until it is.
	maxCandidates = 64
	// fewParts is the most parts in which an army is sent once and forgotten, as
	// a newer one will do better than a repeat. With more, some part of each would
	// be lost too often, so the host repeats lost parts until the army is whole.
	fewParts = 3

	// An army that takes more than armyRate waits before it is sent again, up to
	// maxArmyWait. Each army repeats most of what the last one said, since both
	// are against a baseline a round trip old, and prediction carries it meanwhile.
	armyRate    = 2500 // bytes a second
	maxArmyWait = 100 * time.Millisecond
)

// armySender chooses which army to send, and against which baseline.
type armySender struct {
	player   game.Player
	forecast forecast
	pool     armyPool

	baseline   *Army       // the newest that the client is known to have
	candidates []candidate // later ones on their way, oldest first
	orders     []Applied   // since the baseline
	parcel     parcel      // the newest candidate, coded

	// The next army waits for this tick, unless it has more orders to answer than were sent.
	next game.Tick
	sent wire.OrderSeq
}

// candidate becomes the baseline once all its chunks are acknowledged.
type candidate struct {
	army    *Army
	missing int
}

func newArmySender(world *game.World, player game.Player) armySender {
	return armySender{player: player, forecast: newForecast(world.Rules), baseline: &Army{Tick: world.Tick - 1}}
}

func (s *armySender) lastApplied() wire.OrderSeq {
	return s.baseline.Applied + wire.OrderSeq(len(s.orders))
}

func (s *armySender) applied(order game.Order, outcome Outcome) {
	s.orders = append(s.orders, Applied{Seq: s.lastApplied() + 1, Outcome: outcome, order: order})
}

// prepare codes the army as it is now, unless an earlier one is still going
// out or has only just gone.
func (s *armySender) prepare(world *game.World) {
	if world.Tick < s.next && s.lastApplied() == s.sent {
		return
	}
	if n := len(s.candidates); n > 0 && s.candidates[n-1].army.Tick == s.parcel.tick {
		if n == maxCandidates || s.parcel.parts > fewParts || s.parcel.next(0).count > 0 {
			return
		}
	}
	army := s.pool.get(world.Tick)
	army.Applied, army.Status = s.lastApplied(), world.Status(s.player)
	for i := range world.Units {
		if world.Units[i].Player == s.player {
			army.Units = append(army.Units, world.Units[i])
		}
	}
	s.parcel.coded.Reset()
	writeArmy(&s.parcel.coded, &s.forecast, s.baseline, army, s.orders)
	s.parcel.seal(army.Tick)
	wait := min(time.Duration(len(s.parcel.coded.Bytes()))*time.Second/armyRate, maxArmyWait)
	s.next, s.sent = army.Tick+world.Rules.TickRate.Ticks(wait), army.Applied
	s.candidates = append(s.candidates, candidate{army, len(s.parcel.owed)})
}

// resolve records what became of a part of the army of the given tick.
func (s *armySender) resolve(tick game.Tick, part span, arrived bool) {
	i := slices.IndexFunc(s.candidates, func(c candidate) bool { return c.army.Tick == tick })
	if i < 0 {
		return
	}
	switch c := &s.candidates[i]; {
	case arrived:
		if c.missing -= part.count; c.missing == 0 {
			s.promote(i)
		}
	case tick == s.parcel.tick && (s.parcel.parts > fewParts || s.parcel.next(0).count > 0):
		s.parcel.owe(part, true)
	default:
		s.pool.put(c.army)
		s.candidates = slices.Delete(s.candidates, i, i+1)
	}
}

func (s *armySender) promote(i int) {
	army := s.candidates[i].army
	s.orders = slices.Delete(s.orders, 0, int(army.Applied-s.baseline.Applied))
	s.pool.put(s.baseline)
	for _, c := range s.candidates[:i] {
		s.pool.put(c.army)
	}
	s.baseline, s.candidates = army, slices.Delete(s.candidates, 0, i+1)
}
