package endtoend

import (
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/predict"
)

// crossing has the second player's runner, unit 2, pass the first player's Lancer.
const crossing = `
group = [{ player = 1, kind = "lancer", at = [20, 27] }, { name = "runner", player = 2, kind = "dart", at = [8, 20] }]
order = [{ time = 3, group = "runner", do = "move", to = [60, 20] }]`

func kept(live *online.Live) func(*online.HostOptions) {
	return func(o *online.HostOptions) {
		o.Live, o.Record = live, filepath.Join(filepath.Dir(o.KeyFile), "replays")
	}
}

// replay ends the match, and opens its file.
func (m *match) replay() *online.Replay {
	m.t.Helper()
	m.stopHost()
	files, err := filepath.Glob(filepath.Join(m.dir, "replays", "*"))
	check(m.t, err)
	r, err := online.OpenReplay(files[0])
	check(m.t, err)
	m.t.Cleanup(func() { check(m.t, r.Close()) })
	return r
}

func incidents(t *testing.T, a online.Archive) (all []online.Incident) {
	t.Helper()
	q := online.NewInquiry(a)
	for tick, last := a.Ticks(); tick <= last; tick++ {
		all = append(all, q.Incidents(tick)...)
	}
	check(t, q.Err())
	return all
}

func onlyIncident(t *testing.T, a online.Archive) online.Incident {
	t.Helper()
	all := incidents(t, a)
	if len(all) != 1 {
		t.Fatalf("the incidents are %+v, want one", all)
	}
	return all[0]
}

func TestAReplayShowsWhatEachClientDrewAndExplainsARailByIt(t *testing.T) {
	for name, c := range map[string]struct {
		sync       host.Sync
		predicting bool
	}{"rewound": {predicting: true}, "not rewound": {host.Sync{NoLagComp: true}, true}, "prediction off": {}} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				var live online.Live
				m := newMatch(t, crossing, synced(c.sync), kept(&live))
				shooter, victim := m.join(clean(300*ms)), m.join(clean(160*ms))
				// drawn is where a client drew the runner, and when by the host's clock.
				type drawn struct {
					at    predict.Moment
					place predict.Vec
				}
				var frames [2][]drawn
				var felt predict.Vec
				for i, p := range []*player{shooter, victim} {
					p.SetPrediction(c.predicting)
					p.onFrame = func(v *online.View) {
						if u := v.Find(2); u != nil && u.Pos.X > 14 {
							frames[i] = append(frames[i], drawn{predict.Moment(m.truth.now().Seconds() * float64(rate)), u.Pos})
						}
						if len(v.Events) > 0 && v.Events[0].Kind == online.Died && p == victim {
							felt = v.Events[0].From
						}
					}
				}
				shooter.until(func() bool { return shooter.view.Find(2).Pos.X > 20 })
				seen := shooter.view.Find(2).Pos
				shooter.cast(1, seen)
				m.run(2 * time.Second)
				shooter.onFrame, victim.onFrame = nil, nil
				m.run(time.Second) // so that the record reaches as far as they had drawn

				in := onlyIncident(t, live.Archive())
				replay := m.replay()
				equal(t, "the replay's account", onlyIncident(t, replay), in)
				equal(t, "the shooter's clocks", in.Shooter.Source, online.Reported)
				equal(t, "killed", in.Killed, !c.sync.NoLagComp)
				equal(t, "rewound", in.Rewind > 0, !c.sync.NoLagComp)
				atMost(t, "the error in where the shooter saw it", in.Seen.Sub(seen).Len(), 0.15)
				between(t, "what the delays leave unexplained", in.Actual.Sub(seen).Len()-in.Age.Sum().Seconds()*dartSpeed, -0.15, 0.15)
				between(t, "the order's way", in.Age.Uplink, 140*ms, 165*ms)
				if in.Killed {
					atMost(t, "the error in where the victim saw itself", in.Felt.Sub(felt).Len(), 0.25)
				}

				for i, frames := range frames {
					screen, missing := replay.NewScreen(), 0
					atLeast(t, "frames", len(frames), 60)
					for _, f := range frames {
						v, err := screen.Show(f.at, online.Viewpoint{Player: game.Player(i + 1), Fog: true, AsDrawn: true})
						check(t, err)
						if u := v.Find(2); u == nil {
							missing++
						} else {
							atMost(t, "the error of a reconstructed screen", u.Pos.Sub(f.place).Len(), 0.2)
						}
					}
					atMost(t, "frames in which the runner has died too soon", missing, 2)
				}
			})
		})
	}
}

func TestADeathByGunfireIsExplainedWithNoRewind(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		var live online.Live
		m := newBattle(t, `group = [{ player = 1, kind = "lancer", at = [20, 20] }, { player = 2, kind = "lancer", count = 4, at = [24, 20] }]`, kept(&live))
		p := m.join(clean(200 * ms))
		p.until(func() bool { return p.view.Find(1) == nil })
		in := onlyIncident(t, live.Archive())
		if in.Kind != online.Gunfire || !in.Killed || in.Rewind != 0 || in.Tested != in.Actual || in.Shooter.Source != online.Script || in.Target.Unit != 1 {
			t.Errorf("the death is explained as %+v", in)
		}
		between(t, "how far the victim's screen had run on", in.Overrun.Sum(), 220*ms, 280*ms)

		shot, found := online.NewInquiry(live.Archive()).LastShot(1, in.Tick-1)
		if !found || shot.Killed || shot.Shooter.Unit != 1 && shot.Target.Unit != 1 {
			t.Errorf("a shot before tick %d is %+v", in.Tick, shot)
		}
	})
}

func TestACorrectionReachesTheReplayWithItsCause(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, pair, kept(new(online.Live)))
		p := m.join(clean(150 * ms))
		m.run(3 * time.Second)
		shown := p.tape()
		p.link.Cut(2 * time.Second)
		p.move(50.5, 20.5, scout)
		m.run(8 * time.Second)

		jump, in := shown.only(t, online.Teleported).is, onlyIncident(t, m.replay())
		if in.Kind != online.Corrected || !in.Hard || in.Target.Unit != scout || in.Cause != online.OrderLate {
			t.Errorf("the jump is explained as %+v", in)
		}
		atMost(t, "the error in its ends", max(in.Felt.Sub(jump.From).Len(), in.Tested.Sub(jump.To).Len()), 0.1)
	})
}

func TestSwitchingPredictionIsRecordedAsNewClocksAndNoCorrection(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		var live online.Live
		m := newMatch(t, pair, kept(&live))
		p := m.join(clean(300 * ms))
		p.move(50.5, 20.5, scout)
		for _, on := range []bool{true, false, true} {
			p.SetPrediction(on)
			m.run(2 * time.Second)
			now, err := live.Archive().At(m.truth.tick())
			check(t, err)
			atMost(t, "the error in the lead", (now.Clocks(1).Lead - p.view.Stats.Lead).Abs(), 30*ms)
		}
		equal(t, "incidents", len(incidents(t, live.Archive())), 0)
	})
}

func TestReportingItsClocksCostsAClientNothingAtRest(t *testing.T) {
	var sent [2]int64
	for i, tweaks := range [][]func(*online.HostOptions){nil, {kept(new(online.Live))}} {
		synctest.Test(t, func(t *testing.T) {
			m := newMatch(t, pair, tweaks...)
			p := m.join(clean(150 * ms))
			m.run(20 * time.Second)
			before := p.view.Stats.BytesUp
			m.run(30 * time.Second)
			sent[i] = p.view.Stats.BytesUp - before
		})
	}
	atMost(t, "the bytes that recording adds in 30 s", sent[1]-sent[0], 200)
}

func TestTheRecordShowsWhichMessagesWereLost(t *testing.T) {
	for name, loss := range map[string]link.Share{"clean": 0, "lossy": 0.1} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, gallery(1, 20, 3.6), kept(new(online.Live)))
				p := m.join(setup{link: link.Conditions{RTT: 200 * ms, Loss: loss}})
				const seconds = 60
				for i := range seconds + 6 {
					p.move(5, float64(12+i%2), 1)
					m.run(time.Second)
				}
				q := online.NewInquiry(m.replay())
				var fates [online.Order + 1][online.Unknown + 1]float64
				for second := range seconds {
					from := (predict.Moment(second) + 2.5) * predict.Moment(rate)
					flights := q.Flights(nil, 1, from, from+predict.Moment(rate)-0.001)
					for _, f := range slices.DeleteFunc(flights, func(f online.Flight) bool { return f.Left < from }) {
						fates[f.Cargo][f.Fate]++
						between(t, "a flight's ticks", f.Due-f.Left, 2.9, 3.9)
					}
				}
				equal(t, "orders", fates[online.Order], [3]float64{seconds})
				for _, f := range fates[:online.Order] {
					between(t, "the share that was lost", f[online.Lost]/(f[online.Arrived]+f[online.Lost]), 0.7*float64(loss), 1.3*float64(loss))
					equal(t, "those of unknown fate", f[online.Unknown], 0)
				}
			})
		})
	}
}
