package endtoend

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/host"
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
	network  network
	players  []*player

	host     *host.Host
	truth    *truth
	log      journal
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
		Options:  host.Options{Socket: m.network.hostSocket(), KeyFile: filepath.Join(m.dir, key), Logger: slog.New(slog.NewTextHandler(&m.log, nil))},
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
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- h.Serve(ctx) }()
	m.host, m.truth, m.stopHost = h, truth, sync.OnceFunc(func() {
		cancel()
		check(m.t, <-served)
	})
	m.t.Cleanup(m.stopHost)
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

// wantLog fails unless one line of the host's log has all the words.
func (m *match) wantLog(words ...string) {
	m.t.Helper()
	synctest.Wait()
	for line := range strings.Lines(m.log.String()) {
		if mentions(line, words) {
			return
		}
	}
	m.t.Errorf("no line of the host's log mentions %q:\n%s", words, &m.log)
}

// journal is text that one goroutine may read while others write.
type journal struct {
	mu   sync.Mutex
	text strings.Builder
}

func (j *journal) Write(line []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.Write(line)
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.String()
}
