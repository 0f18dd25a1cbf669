package host

import (
	"cmp"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/predict"
)

// past is where every unit has been in the last second. With it, the world tests
// a shot against what its shooter saw, and not against a present that they could not.
type past struct {
	ticks *predict.Buffer[[]footprint] // each sorted by ID
}

type footprint struct {
	id      game.UnitID
	pos     game.Vec
	blinked bool // it jumped here
}

func newPast(world *game.World) *past {
	p := &past{predict.NewBuffer[[]footprint](int(world.Rules.TickRate.Ticks(predict.MaxRewind)) + 2)}
	p.record(world)
	return p
}

// record notes the world after a step.
func (p *past) record(world *game.World) {
	prints := p.ticks.Put(predict.Tick(world.Tick))
	*prints = (*prints)[:0]
	for i := range world.Units {
		u := &world.Units[i]
		*prints = append(*prints, footprint{u.ID, u.Pos, u.Blinked == world.Tick})
	}
}

// Where implements [game.Past]. It interpolates between ticks, as the client did.
func (p *past) Where(u *game.Unit, behind game.Lag) (game.Vec, bool) {
	newest := p.ticks.Newest()
	moment := predict.Moment(newest.Tick+1) - predict.Moment(behind)/predict.Moment(game.LagTick)
	from, to, share := p.ticks.Around(moment)
	a, was := footprintOf(from.State, u.ID)
	b, _ := footprintOf(to.State, u.ID)
	if from == newest { // between the last step and the one being taken
		b, share = footprint{pos: u.Pos, blinked: u.Blinked > game.Tick(newest.Tick)}, float64(moment)-float64(newest.Tick)
	}
	if b.blinked {
		return a.pos, was
	}
	const whole = 1 << 10
	return a.pos.Add(b.pos.Sub(a.pos).Scale(int64(share*whole), whole)), was
}

func footprintOf(prints []footprint, id game.UnitID) (footprint, bool) {
	i, ok := slices.BinarySearchFunc(prints, id, func(f footprint, id game.UnitID) int { return cmp.Compare(f.id, id) })
	if !ok {
		return footprint{}, false
	}
	return prints[i], true
}

const (
	// bufferSnapshots is the longest that a client's interpolation buffer gets.
	bufferSnapshots = 3
	// clickTime covers the frame on which a player aimed, and a repeat of a lost order.
	clickTime = 50 * time.Millisecond
	// longestWait is how early a client's orders arrive, jitter apart: its margin,
	// the rest of a tick, and the slack in its clock.
	longestWait = 120 * time.Millisecond
)

// allowance returns how far back an honest order can reach, if it arrived at some
// time into the match and applies in the step of tick. It goes by the host's own
// measure of the link, and by no figure that the client gives.
func allowance(path transport.Path, s Sync, arrived time.Duration, tick game.Tick) predict.Allowance {
	applied, jitter := s.TickRate.Duration(tick), 4*path.Jitter
	return predict.Allowance{
		// The client chooses the tick. Stamping an order far ahead must not buy it an older view.
		Arrived: max(arrived, applied-longestWait-jitter), Applied: applied,
		ViewAge: path.RTT + jitter + bufferSnapshots*s.snapshotInterval() + clickTime,
	}
}

// lagOf returns d in the world's terms.
func lagOf(d time.Duration, rate game.TickRate) game.Lag {
	return game.Lag(d * time.Duration(rate) * time.Duration(game.LagTick) / time.Second)
}
