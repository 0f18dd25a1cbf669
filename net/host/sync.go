package host

import (
	"cmp"
	"fmt"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/snapshot"
	"example.com/headstart/net/internal/wire"
)

// Sync says how a host keeps its clients in step. The zero value is the default.
type Sync struct {
	// TickRate is 30 or 60 steps a second; zero means 30. The game runs at one speed either way.
	TickRate game.TickRate
	// SnapshotRate is how many snapshots go to each client in a second, from 1 to
	// the tick rate; zero means 30. Fewer take fewer bytes, and make others' units older.
	SnapshotRate int
	// NoLagComp makes shots hit what is there when they arrive, not what their shooter saw.
	NoLagComp bool
	// NoTrust makes the host doubt a claimed hit on a Warden as it does one on a player.
	NoTrust bool
	// Threshold is how far a unit may stray from what a client extrapolates before
	// it is sent again; zero means an eighth of a tile.
	Threshold game.Fixed
	// NoKeyPoints leaves starts and stops to the threshold, like any other change.
	NoKeyPoints bool
}

const (
	defaultSnapshotRate = 30
	maxThreshold        = 4 * game.Tile
)

// Check reports what is wrong with s, if anything.
func (s Sync) Check() error {
	s = s.withDefaults()
	switch {
	case !s.TickRate.Valid():
		return fmt.Errorf("a tick rate of %d: it must be 30 or 60", s.TickRate)
	case s.SnapshotRate < 1 || s.SnapshotRate > int(s.TickRate):
		return fmt.Errorf("a snapshot rate of %d: it must be from 1 to the tick rate, %d", s.SnapshotRate, s.TickRate)
	case s.Threshold < 0 || s.Threshold > maxThreshold:
		return fmt.Errorf("a send threshold of %g tiles: the most is %g", s.Threshold.Tiles(), maxThreshold.Tiles())
	}
	return nil
}

func (s Sync) withDefaults() Sync {
	s.TickRate, s.SnapshotRate = cmp.Or(s.TickRate, game.DefaultTickRate), cmp.Or(s.SnapshotRate, defaultSnapshotRate)
	s.Threshold = cmp.Or(s.Threshold, snapshot.Threshold)
	return s
}

func (s Sync) message() *wire.Sync {
	return &wire.Sync{
		SnapshotRate: int64(s.SnapshotRate), Threshold: int64(s.Threshold),
		KeyPoints: !s.NoKeyPoints, LagComp: !s.NoLagComp, Trust: !s.NoTrust,
	}
}

func (s Sync) snapshotInterval() time.Duration { return time.Second / time.Duration(s.SnapshotRate) }

// noSlot is the slot of no tick, so a seat that is left in it is due a snapshot.
const noSlot = -1

// slot numbers the stretches of ticks that each get one snapshot.
func (s Sync) slot(tick game.Tick) int64 {
	return int64(tick) * int64(s.SnapshotRate) / int64(s.TickRate)
}
