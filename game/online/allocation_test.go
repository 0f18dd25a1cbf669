package online

import (
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/host"
)

// heapMeter counts the runs of some work, and its allocations.
type heapMeter struct {
	on                bool
	before, after     runtime.MemStats
	runs, allocations int
}

func (m *heapMeter) start() {
	if m.on {
		runtime.ReadMemStats(&m.before)
	}
}

func (m *heapMeter) stop() {
	if m.on {
		runtime.ReadMemStats(&m.after)
		m.runs++
		m.allocations += int(m.after.Mallocs - m.before.Mallocs)
	}
}

// want allows a few more than expected: a buffer may still grow, and the roster is made twice a second.
func (m *heapMeter) want(t *testing.T, what string, expected int) {
	t.Helper()
	if m.runs < 100 || m.allocations > expected+m.runs/4 {
		t.Errorf("%d allocations in %d %s, want about %d in 100 or more", m.allocations, m.runs, what, expected)
	}
}

func TestAHostsTickAndAClientsFrameHardlyAllocateOnceWarm(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // the count is of the whole process
	options := HostOptions{Scenario: load(t, `group = [
  { player = 1, kind = "dart", count = 36, hull = 30000, at = [20, 20] },
  { name = "raid", player = 2, kind = "dart", count = 36, hull = 30000, at = [30, 20] },
]
order = [
  { time = 1, every = 4, group = "raid", do = "move", to = [14, 20] },
  { time = 3, every = 4, group = "raid", do = "move", to = [28, 20] },
]`)}
	const warm = 12 * time.Second
	var ticks, frames heapMeter

	// A tick runs from Step to Over, with the snapshots between them.
	g := Game()
	g.Lobby, g.New = options.roomRules(), options.begin
	g.Share = func(s *state) ([]byte, *simGame, error) {
		info, match, err := share(s)
		match.Step = func(s *state, step *simStep) {
			ticks.on = s.world.Tick > game.DefaultTickRate.Ticks(warm)
			ticks.start()
			stepWorld(s, step)
		}
		match.Over = func(*state) bool {
			ticks.stop()
			return false
		}
		return info, match, err
	}

	synctest.Test(t, func(t *testing.T) {
		c := serve(t, func(o host.Options) (*host.Host, error) { return host.Listen(g, o) }, 151_357*time.Microsecond)
		view := c.Frame()
		play := func(until time.Duration) {
			for view.Elapsed < until && c.Err() == nil {
				time.Sleep(time.Second / 60)
				frames.start()
				view = c.Frame()
				frames.stop()
			}
		}
		play(warm)
		before := view.Stats.Rollbacks
		frames.on = true
		if play(warm + 4*time.Second); view.Stats.Rollbacks == before {
			t.Error("there was no rollback")
		}
	})
	ticks.want(t, "ticks", 0)
	frames.want(t, "frames", ticks.runs) // msgpack makes one for each snapshot that it decodes
}
