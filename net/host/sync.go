package host

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// Sync says how a host keeps its clients in step. The zero value is the default.
type Sync struct {
	// TickRate, if it is not zero, replaces the game's own steps in a second.
	TickRate int
	// SnapshotRate is how many snapshots go to each client in a second, from 1 to the tick rate; zero
	// means 30, or the tick rate if that is less. Fewer take fewer bytes, and make others' entities older.
	SnapshotRate int
	// NoLagComp makes shots hit what is there when they arrive, not what their shooter saw.
	NoLagComp bool
	// NoTrust turns off [sim.Step.Trust].
	NoTrust bool
	// Threshold and NoKeyPoints are as in a [replicate.Tuning].
	Threshold   float64
	NoKeyPoints bool
}

const defaultSnapshotRate = 30

// Check reports what is wrong with s, if anything, in a game of the default tick rate.
func (s Sync) Check() error {
	switch s = s.withDefaults(sim.DefaultTickRate); {
	case s.TickRate < 1 || s.TickRate > wire.MaxTickRate:
		return fmt.Errorf("a tick rate of %d: it must be from 1 to %d", s.TickRate, wire.MaxTickRate)
	case s.SnapshotRate < 1 || s.SnapshotRate > s.TickRate:
		return fmt.Errorf("a snapshot rate of %d: it must be from 1 to the tick rate, %d", s.SnapshotRate, s.TickRate)
	case !(s.Threshold >= 0) || math.IsInf(s.Threshold, 1):
		return fmt.Errorf("a send threshold of %g: it must be finite, and not negative", s.Threshold)
	}
	return nil
}

func (s Sync) withDefaults(tickRate int) Sync {
	s.TickRate = cmp.Or(s.TickRate, tickRate)
	s.SnapshotRate = cmp.Or(s.SnapshotRate, min(defaultSnapshotRate, s.TickRate))
	return s
}

func (s Sync) rate() ruleset.Rate { return ruleset.Rate(s.TickRate) }

func (s Sync) message() *wire.Sync {
	return &wire.Sync{
		SnapshotRate: int64(s.SnapshotRate), Threshold: s.Threshold, KeyPoints: !s.NoKeyPoints, LagComp: !s.NoLagComp, Trust: !s.NoTrust,
	}
}

func (s Sync) snapshotInterval() time.Duration { return time.Second / time.Duration(s.SnapshotRate) }

// noSlot is the slot of no tick, so a seat that is left in it is due a snapshot.
const noSlot = -1

// slot numbers the stretches of ticks that each get one snapshot.
func (s Sync) slot(tick predict.Tick) int64 {
	return int64(tick) * int64(s.SnapshotRate) / int64(s.TickRate)
}
