package endtoend

import (
	"log/slog"
	"path/filepath"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"example.com/headstart/net/host"
	"example.com/headstart/net/nettest/rig"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// parallel lets a test run beside others, as each has a network and a clock of its own.
func parallel(t *testing.T) *testing.T {
	t.Helper()
	t.Parallel()
	return t
}

const ms = time.Millisecond

type options struct {
	host.Options
	game *sim.Game[field, sim.None, order]
}

func withPassword(o *options) { o.Password = "swordfish" }

func limited(connections, perAddress, rooms int) func(*options) {
	return func(o *options) {
		o.Limits = host.Limits{Connections: connections, PerAddress: perAddress, Rooms: rooms}
	}
}

// match is a host, and the players whose frames the test runs.
type match struct {
	t       *testing.T
	dir     string
	tweaks  []func(*options)
	network rig.Network
	players []*player

	host     *host.Host
	truth    atomic.Pointer[field] // as of the last tick; its pawns are the host's, and not to be read
	log      rig.Log
	stopHost func()
}

// newMatch starts a host of one match. It must be called inside a synctest bubble.
func newMatch(t *testing.T, tweaks ...func(*options)) *match {
	t.Helper()
	m := &match{t: t, dir: t.TempDir(), tweaks: tweaks}
	m.startHost("host.key")
	return m
}

func newLobby(t *testing.T, tweaks ...func(*options)) *match {
	t.Helper()
	return newMatch(t, append(tweaks, func(o *options) { o.Lobby = true })...)
}

// startHost begins afresh, under the key of that name.
func (m *match) startHost(key string) {
	o := options{host.Options{Socket: m.network.HostSocket(), KeyFile: filepath.Join(m.dir, key), Logger: slog.New(slog.NewTextHandler(&m.log, nil))}, newGame()}
	o.game.OnTick = func(f *field) { m.truth.Store(new(*f)) }
	for _, tweak := range m.tweaks {
		tweak(&o)
	}
	m.host = must(host.Listen(o.game, o.Options))
	m.stopHost = rig.Serve(m.t, m.host)
}

func (m *match) tick() predict.Tick { return m.truth.Load().tick }

// run lets d pass, while every player draws frames.
func (m *match) run(d time.Duration) {
	for end := time.Now().Add(d); time.Now().Before(end); {
		time.Sleep(min(time.Until(end), time.Second/60))
		for _, p := range m.players {
			p.frame()
		}
	}
}

// settle lets requests be answered, and the lobby catch up with them.
func (m *match) settle() { m.run(500 * ms) }

// await runs the match until done, which must be within limit.
func (m *match) await(what string, limit time.Duration, done func() bool) {
	m.t.Helper()
	for deadline := time.Now().Add(limit); !done(); m.run(20 * ms) {
		if time.Now().After(deadline) {
			m.t.Fatalf("waited %v for %s; the host's log:\n%s", limit, what, &m.log)
		}
	}
}

func (m *match) wantRefusals(cause host.Cause, n int64) {
	m.t.Helper()
	synctest.Wait()
	equal(m.t, "refusals for "+string(cause), m.host.Stats().Refusals[cause], n)
}
