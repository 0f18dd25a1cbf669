package endtoend

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/host"
	"example.com/headstart/net/nettest/rig"
	"example.com/headstart/net/pace"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// parallel lets a test run beside others, as each has a network and a clock of its own.
func parallel(t *testing.T) *testing.T {
	t.Helper()
	t.Parallel()
	return t
}

const (
	ms   = time.Millisecond
	rate = game.DefaultTickRate
)

// match is a host, and the players whose frames the test runs.
type match struct {
	t        *testing.T
	dir      string
	scenario *scenario.Scenario
	tweaks   []func(*online.HostOptions)
	network  rig.Network
	players  []*player

	host     *host.Host
	pace     *pace.Clock // the host's, which its players then share
	truth    *truth
	log      rig.Log
	stall    atomic.Int64 // the time.Duration that the next tick takes
	stopHost func()
}

// newMatch starts a host of the scenario that text describes, with combat off. It
// must be called inside a synctest bubble.
func newMatch(t *testing.T, text string, tweaks ...func(*online.HostOptions)) *match {
	t.Helper()
	return newBattle(t, "combat = false\n"+text, tweaks...)
}

// newBattle is newMatch with combat on. Each tweak may change the host's options.
func newBattle(t *testing.T, text string, tweaks ...func(*online.HostOptions)) *match {
	t.Helper()
	dir := t.TempDir()
	file := filepath.Join(dir, "scenario.toml")
	check(t, os.WriteFile(file, []byte(text), 0o600))
	s, err := scenario.Load(file)
	check(t, err)
	m := &match{t: t, dir: dir, scenario: s, tweaks: tweaks}
	m.startHost("host.key")
	return m
}

// newSkirmish starts a host that plays no scenario, but the Setup that a tweak gives it.
func newSkirmish(t *testing.T, tweaks ...func(*online.HostOptions)) *match {
	t.Helper()
	return newMatch(t, "", tweaks...)
}

// startHost begins the match afresh, under the key of that name.
func (m *match) startHost(key string) {
	truth := newTruth(m.scenario.NewWorld(rate))
	options := online.HostOptions{
		Options:  host.Options{Socket: m.network.HostSocket(), KeyFile: filepath.Join(m.dir, key), Logger: slog.New(slog.NewTextHandler(&m.log, nil))},
		Scenario: m.scenario, OnTick: func(world *game.World) {
			truth.record(world)
			time.Sleep(time.Duration(m.stall.Swap(0)))
		},
	}
	for _, tweak := range m.tweaks {
		tweak(&options)
	}
	h, err := online.Listen(options)
	check(m.t, err)
	m.host, m.pace, m.truth, m.stopHost = h, options.Pace, truth, rig.Serve(m.t, h)
}

// stallHost makes the next tick take d. Nobody may join or leave meanwhile: they
// would wait on a mutex, and virtual time stands still for that.
func (m *match) stallHost(d time.Duration) { m.stall.Store(int64(d)) }

// run lets d pass, while every player draws frames at its own rate.
func (m *match) run(d time.Duration) {
	end := time.Now().Add(d)
	for len(m.players) > 0 {
		p := slices.MinFunc(m.players, func(a, b *player) int { return a.nextFrame.Compare(b.nextFrame) })
		if p.nextFrame.After(end) {
			break
		}
		time.Sleep(time.Until(p.nextFrame))
		p.frame()
	}
	time.Sleep(time.Until(end))
}
