package launch

import (
	"fmt"

	"github.com/spf13/pflag"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/host"
)

// RegisterSync declares the flags that say how a host keeps its clients in step, for [Settle] to read.
func RegisterSync(set *pflag.FlagSet) {
	set.Int("tick-rate", int(game.DefaultTickRate), "steps a second, `30|60`; the game's speed is the same")
	set.Int("snapshot-rate", int(game.DefaultTickRate), "snapshots a second, in `Hz`, up to the tick rate")
	set.Var(cli.OneOf("on", "off"), "lag-comp", "whether shots are tested against what their shooter saw")
}

// ReplayFlag names a file to watch. The knob of the same name, which is about rollbacks, has no flag.
const ReplayFlag = "replay"

// Settle returns the settings of a match: base, then the scenario's own if there
// is one, then the flags that were given, but for the link's.
func Settle(base knob.Settings, s *scenario.Scenario, given *pflag.FlagSet) (knob.Settings, error) {
	if s != nil {
		if err := base.Adopt(s); err != nil {
			return base, cli.BadInput(err)
		}
	}
	for _, k := range knob.All {
		if k.Owner == knob.OnLink || k.Name == ReplayFlag || !given.Changed(k.Name) {
			continue
		}
		if err := base.Turn(k, given.Lookup(k.Name).Value.String()); err != nil {
			return base, cli.BadInput(fmt.Errorf("--%s: %w", k.Name, err))
		}
	}
	return base, nil
}

// Settings is [Settle] for a local match, with the link's flags too.
func (l *Launcher) Settings(s *scenario.Scenario) (knob.Settings, error) {
	base := knob.Default()
	base.Link = l.conditions
	return l.settle(base, s)
}

// Override returns some settings with the flags that were given, the link's too, applied over them.
func (l *Launcher) Override(base knob.Settings) (knob.Settings, error) { return l.settle(base, nil) }

func (f *Flags) settle(base knob.Settings, s *scenario.Scenario) (knob.Settings, error) {
	settings, err := Settle(base, s, f.Set)
	settings.Link = f.link.Conditions(settings.Link)
	return settings, err
}

// HostSync returns the host's share of some settings, in the host's terms.
func HostSync(rate game.TickRate, s online.Sync) host.Sync {
	return host.Sync{
		TickRate: int(rate), SnapshotRate: s.SnapshotRate, Threshold: float64(s.Threshold),
		NoKeyPoints: !s.KeyPoints, NoLagComp: !s.LagComp, NoTrust: !s.Trust,
	}
}
