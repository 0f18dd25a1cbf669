package endtoend

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
)

// pause has p ask for one, and waits until every screen has stopped. It returns the tick.
func (p *player) pause() game.Tick {
	m := p.match
	m.t.Helper()
	p.Pause()
	m.await("word of the pause", 3*time.Second, func() bool { return game.Player(p.view.Pause.By) == p.view.Player })
	m.run(3 * time.Second)
	return game.Tick(p.view.Pause.Tick)
}

// resume has p end the pause, and waits until every screen has moved on.
func (p *player) resume() {
	p.Resume()
	p.match.run(5 * time.Second)
}

// wantStopped fails unless the host and the players all stand at a tick.
func (m *match) wantStopped(tick game.Tick, players ...*player) {
	m.t.Helper()
	equal(m.t, "the host's tick", m.truth.tick(), tick)
	for _, p := range players {
		check(m.t, p.Err())
		equal(m.t, "own and remote ticks", [...]float64{p.view.OwnTick, p.view.RemoteTick}, [...]float64{float64(tick), float64(tick)})
		equal(m.t, "the pause's tick", game.Tick(p.view.Pause.Tick), tick)
		equal(m.t, "redialling", p.view.Redialling, false)
		atMost(m.t, "silence", p.view.Stats.Silence, time.Second)
	}
}

// wantEvenTime fails if, from now on, either of p's drawn times goes back or runs more than a stretch too fast.
func (p *player) wantEvenTime() {
	last, most := [...]float64{p.view.OwnTick, p.view.RemoteTick}, 1.051*p.interval.Seconds()*float64(rate)
	p.onFrame = func(v *online.View) {
		for i, tick := range [...]float64{v.OwnTick, v.RemoteTick} {
			between(p.match.t, "ticks in a frame", tick-last[i], -1e-6, most)
			last[i] = tick
		}
	}
}

func TestEveryoneStopsAtOneTickAndGoesOnWithNoCorrection(t *testing.T) {
	if testing.Short() {
		t.Skip("plays a minute of a match")
	}
	for _, c := range []struct {
		near, far    setup
		snapshotRate int
	}{
		{clean(0), clean(0), 30},
		{clean(20 * ms), clean(800 * ms), 30},
		{rough(100 * ms), setup{link: link.Conditions{RTT: 300 * ms, Jitter: 20 * ms, Loss: 0.1}, skew: 0.001}, 30},
		{clean(50 * ms), clean(300 * ms), 5},
	} {
		t.Run(fmt.Sprint(c.far.link.RTT, " at ", c.snapshotRate), func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, race, synced(host.Sync{SnapshotRate: c.snapshotRate}))
				near, far := m.join(c.near), m.join(c.far)
				m.run(6 * time.Second)
				before := [...]client.Stats{near.view.Stats, far.view.Stats}
				near.wantEvenTime()
				far.wantEvenTime()
				for _, p := range []*player{near, far} {
					tick := p.pause()
					m.run(8 * time.Second)
					m.wantStopped(tick, near, far)
					equal(t, "who paused", [...]game.Player{game.Player(near.view.Pause.By), game.Player(far.view.Pause.By)}, [...]game.Player{p.view.Player, p.view.Player})
					between(t, "time left", near.view.Pause.Left, 49*time.Second, 51*time.Second)
					equal(t, "where the scout is drawn by its owner", near.view.Find(scout).Pos, tiles(m.truth.unit(scout).Pos))
					atMost(t, "its error on the other screen", far.view.Find(scout).Pos.Sub(near.view.Find(scout).Pos).Len(), 0.125)
					near.resume()
					atLeast(t, "the host's tick", m.truth.tick(), tick+30)
					equal(t, "the pause", far.view.Pause, client.Pause{})
				}
				for i, p := range []*player{near, far} {
					equal(t, "corrections", p.view.Stats.Corrections, before[i].Corrections)
					atMost(t, "the change in lead", (p.view.Stats.Lead - before[i].Lead).Abs(), 40*ms)
				}
			})
		})
	}
}

func TestOrdersGivenInAPauseApplyOnceAfterIt(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.face(person("Ada"), person("Bo"))
		bo.link.Set(link.Conditions{RTT: 60 * ms, Loss: 0.2, Duplicate: 0.2})
		bo.SetPrediction(false)
		ada.wantControl()
		tick := ada.pause()
		darts, response := [...]int{ada.darts(), bo.darts()}, ada.view.Stats.Response
		ada.build()
		bo.build()
		id := ada.dart()
		ada.move(9, 15, id)
		m.run(5 * time.Second)
		m.wantStopped(tick, ada, bo)
		equal(t, "Ada's plan shows", ada.view.Pending, 1)

		bo.resume()
		ada.wantTold("Bo ends the pause")
		equal(t, "walking, at the pause and a tick later", [...]bool{game.Find(m.truth.at(tick), id).Walking(), game.Find(m.truth.at(tick+1), id).Walking()}, [...]bool{false, true})
		equal(t, "the response, which a pause is no part of", ada.view.Stats.Response, response)
		m.run(20 * time.Second)
		equal(t, "darts", [...]int{ada.darts(), bo.darts()}, [...]int{darts[0] + 1, darts[1] + 1})
		equal(t, "late orders", ada.view.Stats.LateOrders, 0)
	})
}

func TestNobodyCanPauseForEver(t *testing.T) {
	if testing.Short() {
		t.Skip("plays a minute of a match")
	}
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, func(o *online.HostOptions) { o.Pauses = host.Pauses{Each: 2, Longest: 10 * time.Second} })
		ada, bo := m.face(person("Ada"), person("Bo"))
		began := m.truth.tick()
		for range 40 {
			ada.Pause()
			m.run(time.Second)
		}
		between(t, "ticks in 40 s", m.truth.tick()-began, 20*30-1, 20*30+1)
		ada.wantTold("no pauses left")
		equal(t, "times that Bo is told", bo.heard("", "Ada pauses"), 2)
		equal(t, "pauses left", [...]int{ada.view.PausesLeft, bo.view.PausesLeft}, [...]int{0, 2})

		ada.kill()
		ada = m.restart(person("Ada"))
		equal(t, "pauses left after coming back", ada.view.PausesLeft, 0)
		ada.wantControl()
		ada.finish()
		ada.Rematch()
		bo.Rematch()
		m.settle()
		m.wantStoppedAlike(ada.pause(), ada, bo)
		equal(t, "pauses left in the rematch", ada.view.PausesLeft, 1)
	})
}

// wantStoppedAlike is wantStopped for a rematch, whose ticks the truth does not number.
func (m *match) wantStoppedAlike(tick game.Tick, players ...*player) {
	m.t.Helper()
	for _, p := range players {
		equal(m.t, "own and remote ticks", [...]float64{p.view.OwnTick, p.view.RemoteTick}, [...]float64{float64(tick), float64(tick)})
	}
}

func TestTwoWhoPauseAtOnceSpendOnePause(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.face(person("Ada"), person("Bo"))
		ada.Pause()
		bo.Pause()
		m.settle()
		equal(t, "pauses left", ada.view.PausesLeft+bo.view.PausesLeft, 5)
		ada.resume()
		bo.wantControl()
	})
}

func TestAHostCanAllowNoPausesAndASpectatorHasNone(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, withSpectators, func(o *online.HostOptions) { o.Pauses.Each = -1 })
		ada, _ := m.faceInPublic(person("Ada"), person("Bo"))
		cy := m.join(person("Cy"))
		cy.Lobby().WatchRoom(ada.Lobby().Room.ID)
		m.settle()
		ada.Pause()
		cy.Pause()
		ada.wantTold("allows no pauses")
		cy.wantTold("not playing")
		ada.wantControl()
	})
}

func TestAPauseWaitsForAPlayerWhoIsCutOff(t *testing.T) {
	if testing.Short() {
		t.Skip("plays a minute of a match")
	}
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, withSpectators)
		ada, bo := m.faceInPublic(person("Ada"), person("Bo"))
		darts := bo.darts()
		bo.link.Cut(45 * time.Second)
		bo.build()
		tick := ada.pause()
		m.run(40 * time.Second)
		equal(t, "Bo's seat is kept, and has no bot", [...]bool{ada.view.Seats[2].Away, ada.view.Seats[2].Bot}, [...]bool{true, false})

		cy := m.join(person("Cy"))
		cy.Lobby().WatchRoom(ada.Lobby().Room.ID)
		m.run(10 * time.Second)
		m.wantStopped(tick, ada, bo, cy)
		equal(t, "Bo is away", ada.view.Seats[2].Away, false)
		bo.wantEvenTime()
		cy.wantEvenTime()
		m.run(25 * time.Second) // it runs out
		equal(t, "darts", bo.darts(), darts+1)
		equal(t, "word of a bot", ada.heard("", "not answering"), 0)
		bo.wantControl()
	})
}

func TestAPlayerWhoMissesAWholePauseCatchesUp(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.face(person("Ada"), person("Bo"))
		m.run(2 * time.Second)
		lead := bo.view.Stats.Lead
		bo.link.Cut(4500 * ms)
		ada.Pause()
		ada.resume()
		m.run(3 * time.Second)
		atMost(t, "ticks between the screens", max(ada.view.OwnTick-bo.view.OwnTick, bo.view.OwnTick-ada.view.OwnTick), 2)
		atMost(t, "the change in lead", (bo.view.Stats.Lead - lead).Abs(), 40*ms)
		bo.wantControl()
	})
}

func TestToResignOrLeaveEndsAPause(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.face(person("Ada"), person("Bo"))
		ada.pause()
		drained := m.host.Drain()
		ada.Lobby().LeaveRoom()
		m.run(4 * time.Second)
		bo.wantControl()

		bo.pause()
		select {
		case <-drained:
			t.Error("the host has drained during a pause")
		default:
		}
		bo.Resign()
		m.await("the result", 4*time.Second, func() bool { return bo.view.Status.Result.Over() })
		<-drained
	})
}

func TestAMatchThatEndsFirstCallsItsPauseOff(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.face(person("Ada"), person("Bo"))
		ada.Pause()
		bo.finish()
		m.settle()
		equal(t, "the pause", ada.view.Pause, client.Pause{})
		ada.Rematch()
		bo.Rematch()
		m.settle()
		equal(t, "match", ada.view.Match, 2)
	})
}

func TestAPauseLeavesNoTraceInAReplayAndBringsNoSpectatorNearer(t *testing.T) {
	if testing.Short() {
		t.Skip("plays a minute of a match")
	}
	synctest.Test(parallel(t), func(t *testing.T) {
		folder := t.TempDir()
		m := newLobby(t, func(o *online.HostOptions) { o.Record, o.Spectators, o.SpectatorDelay = folder, true, 10*time.Second })
		ada, bo := m.faceInPublic(person("Ada"), person("Bo"))
		cy := m.join(person("Cy"))
		cy.Lobby().WatchRoom(ada.Lobby().Room.ID)
		ada.wantControl()
		m.run(15 * time.Second)
		ada.move(9, 15, ada.dart())
		ada.pause()
		seen := len(cy.Replay().Data)
		m.run(30 * time.Second)
		equal(t, "bytes that the spectator has", len(cy.Replay().Data), seen)
		cy.wantTold("Ada pauses")
		ada.resume()
		m.run(5 * time.Second)
		atLeast(t, "bytes that the spectator has later", len(cy.Replay().Data), seen+1)
		bo.finish()
		m.stopHost()

		files, err := os.ReadDir(folder)
		check(t, err)
		replay, err := online.OpenReplay(filepath.Join(folder, files[0].Name()))
		check(t, err)
		defer replay.Close()
		check(t, replay.Verify())
		_, last := replay.Ticks()
		equal(t, "the replay's last tick", last, ada.view.Status.Result.Tick)
	})
}

func TestAShotThatIsAimedAroundAPauseHitsWhatWasDrawn(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, gallery(2, 20, 3.6))
		p := m.join(clean(400 * ms))
		fire := func(lancer game.UnitID) { p.cast(lancer, p.view.Find(lancer+1).Pos) }
		m.run(1200 * ms)
		p.Pause()
		p.until(func() bool { return p.view.Pause.By != 0 && p.view.OwnTick == float64(p.view.Pause.Tick) })
		fire(1) // while others still move
		m.run(2 * time.Second)
		fire(3)
		p.Resume()
		p.until(func() bool { return p.view.Pause.By == 0 })
		fire(5) // while they still stand
		m.run(700 * ms)
		fire(7)
		m.run(time.Second)
		equal(t, "shots", len(m.truth.casts()), 4)
		for _, s := range m.truth.casts() {
			equal(t, "what was hit", s.Hit, s.Caster+1)
		}
	})
}
