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

// Settle returns the settings of a match: base, then the scenario's own if there
// is one, then the flags that were given, but for the link's.
func Settle(base knob.Settings, s *scenario.Scenario, given *pflag.FlagSet) (knob.Settings, error) {
	if s != nil {
		if err := base.Adopt(s); err != nil {
			return base, cli.BadInput(err)
		}
	}
	for _, k := range knob.All {
		if k.Owner == knob.OnLink || !given.Changed(k.Name) {
			continue
		}
		v, err := k.Parse(given.Lookup(k.Name).Value.String())
		if err != nil {
			return base, cli.BadInput(fmt.Errorf("--%s: %w", k.Name, err))
		}
		k.Set(&base, v)
	}
	return base, nil
}

// Settings is [Settle] for a local match, with the link's flags too.
func (l *Launcher) Settings(s *scenario.Scenario, given *pflag.FlagSet) (knob.Settings, error) {
	base := knob.Default()
	base.Link = l.conditions
	settings, err := Settle(base, s, given)
	if err != nil {
		return settings, err
	}
	settings.Link, err = l.flags.link.Conditions(settings.Link)
	return settings, err
}

// HostSync returns the host's share of some settings, in the host's terms.
func HostSync(rate game.TickRate, s online.Sync) host.Sync {
	return host.Sync{
		TickRate: int(rate), SnapshotRate: s.SnapshotRate, Threshold: float64(s.Threshold),
		NoKeyPoints: !s.KeyPoints, NoLagComp: !s.LagComp, NoTrust: !s.Trust,
	}
}
