//go:build window

package framecost

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/launch"
	"example.com/headstart/net/link"
)

const frameTime = time.Second / 60

// battle returns a scenario of two armies, each a line of one block of each kind,
// that march on each other. Their hulls are thick, so that the count holds.
func battle(units int) string {
	kinds := [...]game.Kind{game.Lancer, game.Bulwark, game.Dart, game.Hopper, game.Mortar}
	block := units / 2 / len(kinds)
	side := math.Ceil(math.Sqrt(float64(block)))
	var text []byte
	for player, way := range [...]float64{1, -1} {
		for i, kind := range kinds {
			name, x, y := fmt.Sprint(player, " ", kind), 64+side*float64(i-len(kinds)/2), 64-way*(side/2+2)
			text = fmt.Appendf(text, "[[group]]\nname = %q\nplayer = %d\nkind = %q\ncount = %d\nat = [%g, %g]\nhull = %d\n",
				name, player+1, game.BuiltinKinds().Stats(kind).Name, block, x, y, 20*game.BuiltinKinds().Stats(kind).Hull)
			text = fmt.Appendf(text, "[[order]]\ntime = 0\ngroup = %q\ndo = \"attack-move\"\nto = [%g, %g]\n", name, x, 128-y)
		}
	}
	return string(text)
}

// join plays a scenario against a real host, 150 ms away.
func join(tb testing.TB, text string) *launch.Session {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "battle.toml")
	must(tb, os.WriteFile(path, []byte(text), 0o600))
	s, err := scenario.Load(path)
	must(tb, err)
	var flags launch.Flags
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.Register(set)
	launcher, err := flags.Open(link.Conditions{RTT: 150 * time.Millisecond})
	must(tb, err)
	settings, err := launcher.Settings(s)
	must(tb, err)
	session, err := launcher.Local(tb.Context(), online.HostOptions{Scenario: s}, settings)
	must(tb, err)
	return session
}

// record returns the views of a battle at its height, in which the player casts
// five times a second. Playing them back leaves the host and the netcode out of the cost.
func record(tb testing.TB, units int) []online.View {
	tb.Helper()
	const approach, frames, castEvery = 90, 180, 12
	session := join(tb, battle(units))
	defer func() { must(tb, session.Close()) }()
	ticker := time.NewTicker(frameTime)
	defer ticker.Stop()

	var views []online.View
	for n := 0; n < approach+frames; <-ticker.C {
		v := session.Client.Frame()
		must(tb, session.Client.Err())
		if n == 0 && len(v.Units) < units {
			continue
		}
		if n >= approach {
			views = append(views, keep(v))
		}
		if u := v.Units[n/castEvery*(units/10+1)%(units/2)]; n == 0 {
			must(tb, session.Client.Order(game.Order{Verb: game.AttackMove, Units: own(v), To: game.At(64, 72)}))
		} else if n%castEvery == 0 {
			must(tb, session.Client.Order(game.Order{Verb: game.Cast, Units: []game.UnitID{u.ID}, To: game.At(u.Pos.X, 67)}))
		}
		n++
	}
	return views
}

func own(v *online.View) (ids []game.UnitID) {
	for i := range v.Units {
		if v.Units[i].Player == v.Player {
			ids = append(ids, v.Units[i].ID)
		}
	}
	return ids
}

// keep returns a copy of a view that outlasts the next frame.
func keep(v *online.View) online.View {
	kept := *v
	kept.Units, kept.Casts, kept.Events, kept.Ordered = slices.Clone(v.Units), slices.Clone(v.Casts), slices.Clone(v.Events), nil
	return kept
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
