package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/host"
)

// SyncFlags are the flags that say how a host keeps its clients in step.
type SyncFlags struct {
	set          *pflag.FlagSet
	tickRate     int32
	snapshotRate int
	lagComp      Switch
}

// Register declares the flags.
func (f *SyncFlags) Register(set *pflag.FlagSet) {
	f.set, f.lagComp = set, true
	set.Int32Var(&f.tickRate, "tick-rate", int32(game.DefaultTickRate), "steps a second, `30|60`; the game's speed is the same")
	set.IntVar(&f.snapshotRate, "snapshot-rate", int(game.DefaultTickRate), "snapshots a second, in `Hz`, up to the tick rate")
	set.Var(&f.lagComp, "lag-comp", "whether shots are tested against what their shooter saw")
}

// Given reports whether any of the flags was used.
func (f *SyncFlags) Given() bool {
	return slices.ContainsFunc([]string{"tick-rate", "snapshot-rate", "lag-comp"}, f.set.Changed)
}

// Sync returns what the flags say. Its errors are marked as BadInput.
func (f *SyncFlags) Sync() (host.Sync, error) {
	s := host.Sync{TickRate: int(f.tickRate), SnapshotRate: f.snapshotRate, NoLagComp: !bool(f.lagComp)}
	err := online.CheckSync(s)
	if err == nil && (f.tickRate == 0 || f.snapshotRate == 0) { // which a Sync takes for the default
		err = errors.New("neither can be 0")
	}
	if err != nil {
		return s, BadInput(fmt.Errorf("--tick-rate and --snapshot-rate: %w", err))
	}
	return s, nil
}
