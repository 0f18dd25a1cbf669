package endtoend

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/host"
)

func TestAMatchThatIsBehindSendsSnapshotsByTheClockAndSaysSoOnce(t *testing.T) {
	for _, c := range []struct {
		step         time.Duration
		snapshotRate int
		longestGap   time.Duration
	}{
		{40 * ms, 30, 150 * ms},
		{500 * ms, 30, 550 * ms},
		{900 * ms, 2, 950 * ms},
	} {
		t.Run(fmt.Sprint(c.step, " a step"), func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				slow := afterTick(func(w *game.World) {
					if w.Tick > 60 {
						time.Sleep(c.step)
					}
				})
				m := newMatch(t, race, slow, synced(host.Sync{SnapshotRate: c.snapshotRate}))
				p := m.join(clean(100 * ms))
				m.run(5 * time.Second)
				var gap time.Duration
				p.onFrame = func(v *online.View) { gap = max(gap, v.Stats.Silence) }
				m.run(40 * time.Second)
				atMost(t, "the longest wait for a snapshot", gap, c.longestGap)
				equal(t, "warnings", strings.Count(m.log.String(), "match is behind"), 1)
			})
		})
	}
}

// If anything here waited for the match's step, it would do so on a mutex, and
// virtual time would stand still for good.
func TestNobodyElseWaitsForAMatchThatIsStuckInAStep(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		const stuck = time.Minute
		m := newLobby(t)
		ada, bob := m.face(person("Ada"), person("Bob"))
		m.stallHost(stuck)
		m.settle()
		ada.Resign()
		bob.Lobby().LeaveRoom()
		m.settle()
		equal(t, "Bob is out of the match", bob.view == nil, true)

		cy, _ := m.face(person("Cy"), person("Di"))
		before := cy.view.RemoteTick
		m.run(time.Second)
		between(t, "ticks of the other match in a second", cy.view.RemoteTick-before, 28, 32)
		equal(t, "matches", m.host.Stats().Matches, 2)

		began := time.Now()
		m.stopHost()
		atMost(t, "the time to stop", time.Since(began), 2*time.Second)
		m.settle()
		wantError(t, ada.Err(), "shutting down")
		time.Sleep(stuck)
	})
}

func TestWhoeverLeavesAStuckMatchHearsNoMoreFromIt(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bob := m.face(person("Ada"), person("Bob"))
		m.stallHost(2 * time.Second)
		m.settle()
		m.host.Restart()
		bob.Resign()
		bob.Lobby().LeaveRoom()
		m.run(3 * time.Second)
		equal(t, "Ada's match", ada.view.Match, 2)
		equal(t, "Ada is told", ada.heard("", "gives up"), 1)
		equal(t, "Bob is told", bob.heard("", "gives up"), 0)
		equal(t, "Bob is out of the match", bob.view == nil, true)
	})
}
