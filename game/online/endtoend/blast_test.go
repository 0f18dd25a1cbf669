package endtoend

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/predict"
)

// siege is a Mortar with an enemy Bulwark beside it, and a mark to shell.
const siege = `group = [
  { player = 1, kind = "mortar", at = [40, 20] },
  { player = 2, kind = "bulwark", at = [38.5, 20] },
  { player = 2, kind = "bulwark", at = [47, 20] },
  { player = 1, kind = "core", at = [10, 20] },
]
`

// The units of siege and of flyby.
const mortar, bulwark, mark game.UnitID = 1, 2, 3

var (
	markPlace = predict.Vec{X: 47, Y: 20}
	barrage   = game.BuiltinKinds().Ability(game.Mortar)
)

// flyby is a Bulwark and a Mortar, and an enemy that runs east past them.
const flyby = `group = [
  { player = 1, kind = "mortar", at = [32, 25] },
  { player = 1, kind = "bulwark", at = [20, 21] },
  { name = "runner", player = 2, kind = "dart", at = [10, 20], hull = 9000 },
]
order = [{ time = 2, group = "runner", do = "move", to = [90, 20] }]`

func TestASlamHitsWhatItsCasterSeesAtTheImpact(t *testing.T) {
	for name, c := range map[string]struct {
		sync   host.Sync
		passed float64 // how far past the Bulwark the runner is drawn at the press
		hit    bool
	}{
		"drawn in reach":                       {hit: true},
		"drawn in reach, without compensation": {sync: host.Sync{NoLagComp: true}},
		"in reach at the press, but dodging":   {passed: 1.5},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, flyby, synced(c.sync))
				s := rough(300 * ms)
				s.skew = 0.001
				p := m.join(s)
				p.until(func() bool { return p.view.Find(mark).Pos.X >= 20+c.passed })
				shown := p.tape()
				p.cast(bulwark, predict.Vec{})
				m.run(1500 * ms)
				equal(t, "hit", m.truth.hurt(mark), c.hit)
				equal(t, "drawn stunned", p.view.Find(mark).Doing == game.Stunned, c.hit)
				between(t, "time to the impact", shown.only(t, online.Landed).after, 350*ms, 500*ms)
			})
		})
	}
}

func TestAShellNeverRewinds(t *testing.T) {
	for name, hit := range map[string]bool{"aimed by the host's time": true, "aimed by the drawn time": false} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, flyby)
				p := m.join(clean(600 * ms))
				p.until(func() bool { return p.view.Find(mark).Pos.X >= 22 })
				lead := barrage.WindUp + barrage.Lasts
				if hit {
					lead += p.view.Stats.Lead + p.view.Stats.Delay
				}
				p.cast(mortar, p.view.Find(mark).Pos.Add(predict.Vec{X: dartSpeed * lead.Seconds()}))
				m.run(3 * time.Second)
				equal(t, "hit", m.truth.hurt(mark), hit)
			})
		})
	}
}

func TestAWindUpStartsOnTheNextFrameAndLastsUntilTheHostAnswers(t *testing.T) {
	for rtt, launch := range map[time.Duration][2]time.Duration{400 * ms: {460 * ms, 540 * ms}, 800 * ms: {800 * ms, 920 * ms}} {
		t.Run(rtt.String(), func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, siege)
				p := m.join(clean(rtt))
				m.run(2 * time.Second)
				shown := p.tape()
				p.cast(mortar, markPlace)
				p.step()
				equal(t, "the Mortar's act", p.view.Find(mortar).Doing, game.WindingUp)
				m.run(4 * time.Second)

				shown.wantUnbroken(t)
				equal(t, "frame of the sound", shown.only(t, online.CastBegun).frame, 1)
				equal(t, "first frame of the wind-up", shown.casts[0].frame, 1)
				between(t, "time to the launch", shown.only(t, online.Launched).after, launch[0], launch[1])
				for _, c := range shown.casts {
					if !c.is.Confirmed && (c.is.Flying || c.is.Progress >= 1) {
						t.Fatalf("drawn on a guess: %+v", c)
					}
				}
				atLeast(t, "the shell's last share of its flight", shown.casts[len(shown.casts)-1].is.Progress, 0.97)
				equal(t, "frame of the damage", shown.only(t, online.Shielded).frame, shown.only(t, online.Landed).frame)
				equal(t, "corrections", p.view.Stats.Corrections, client.Corrections{})
			})
		})
	}
}

// slamTheMortar has player 2 Slam the Mortar of siege. It returns player 1, at 400 ms,
// so long after the press. The stun comes 450 ms after it, and is seen at 650.
func slamTheMortar(t *testing.T, after time.Duration) (*match, *player) {
	t.Helper()
	m := newMatch(t, siege)
	p, enemy := m.join(clean(400*ms)), m.join(clean(0))
	m.run(2 * time.Second)
	enemy.cast(bulwark, predict.Vec{})
	m.run(after)
	equal(t, "the Mortar's act", p.view.Find(mortar).Doing, game.Nothing)
	return m, p
}

func TestAnUnseenStunBreaksAWindUpOffAndNoShellIsDrawn(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m, p := slamTheMortar(t, 400*ms)
		all := p.tape()
		p.cast(mortar, markPlace)
		m.run(3 * time.Second)

		shown := all.of(mortar)
		refusal := shown.only(t, online.Refused)
		equal(t, "reason", refusal.is.Verdict, game.IsStunned)
		shown.wantUnbroken(t)
		equal(t, "first frame of the wind-up", shown.casts[0].frame, 1)
		last := shown.casts[len(shown.casts)-1]
		equal(t, "its last frame", last.frame, refusal.frame-1)
		equal(t, "a shell is drawn", last.is.Flying, false)
		equal(t, "launches and landings", len(shown.events[online.Launched])+len(shown.events[online.Landed]), 0)
		equal(t, "the mark is hit", m.truth.hurt(mark), false)
		equal(t, "cooldown", p.view.Find(mortar).Cooldown, 0)
	})
}

func TestAStunDoesNotStopACastThatWasAccepted(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m, p := slamTheMortar(t, 50*ms)
		all := p.tape()
		p.cast(mortar, markPlace)
		m.run(3 * time.Second)

		midway := m.truth.casts()[1].Since + rate.Ticks(barrage.WindUp) - 2
		equal(t, "the Mortar's act late in the wind-up", game.Find(m.truth.at(midway), mortar).Act.Doing, game.Stunned)
		shown := all.of(mortar)
		shown.wantUnbroken(t)
		equal(t, "where it lands", shown.only(t, online.Landed).is.To, markPlace)
		equal(t, "refusals", len(shown.events[online.Refused]), 0)
		equal(t, "the mark is hit", m.truth.hurt(mark), true)
	})
}

func TestAnEnemysCastIsJoinedPartWayAndLandsOnTime(t *testing.T) {
	for rtt, flying := range map[time.Duration]bool{200 * ms: false, 800 * ms: true} {
		t.Run(rtt.String(), func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, siege)
				enemy, p := m.join(clean(0)), m.join(clean(rtt))
				m.run(2 * time.Second)
				shown := p.tape()
				enemy.cast(mortar, markPlace)
				m.run(3 * time.Second)

				shown.wantUnbroken(t)
				equal(t, "first seen in the air", shown.casts[0].is.Flying, flying)
				between(t, "progress when first seen", shown.casts[0].is.Progress, 0.25, 0.7)
				// On time is among own units, which are those that must dodge it.
				due := float64(m.truth.casts()[0].Lands(&game.Rules{TickRate: rate}))
				between(t, "tick of the landing", shown.only(t, online.Landed).own, due, due+0.6)
			})
		})
	}
}

func TestASecondPressIsRefusedByNameAndLeavesTheWindUpUnbroken(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, siege)
		p := m.join(clean(300 * ms))
		m.run(2 * time.Second)
		shown := p.tape()
		p.cast(mortar, markPlace)
		m.run(200 * ms)
		p.cast(mortar, predict.Vec{X: 40, Y: 26})
		m.run(3 * time.Second)

		shown.wantUnbroken(t)
		for _, kind := range []online.EventKind{online.CastBegun, online.Launched, online.Landed} {
			e := shown.only(t, kind).is
			equal(t, "press", e.Press, 1)
			equal(t, "aim", e.To, markPlace)
		}
		refusal := shown.only(t, online.Refused).is
		equal(t, "press refused", refusal.Press, 2)
		equal(t, "reason", refusal.Verdict, game.OnCooldown)
	})
}

func TestACastIsShownOnceThoughEveryTickRollsBack(t *testing.T) {
	const battery = `group = [
  { player = 1, kind = "mortar", at = [40, 20] },
  { player = 1, kind = "lancer", at = [40, 22] },
  { player = 2, kind = "bulwark", at = [47, 20] },
]`
	// No client can predict a host that breaks the rules, and nudges a unit after every step.
	nudge := afterTick(func(world *game.World) { world.Units[0].Pos.Y++ })
	synctest.Test(parallel(t), func(t *testing.T) {
		const lancer game.UnitID = 2
		m := newMatch(t, battery, nudge)
		p := m.join(clean(200 * ms))
		m.run(time.Second)
		all, before := p.tape(), p.view.Stats.Rollbacks
		p.cast(mortar, markPlace)
		p.cast(lancer, markPlace)
		m.run(time.Second)
		atLeast(t, "rollbacks in 30 ticks", p.view.Stats.Rollbacks-before, 29)
		m.run(2 * time.Second)

		all.wantUnbroken(t)
		all.only(t, online.Launched)
		for _, caster := range []game.UnitID{mortar, lancer} {
			all.of(caster).only(t, online.CastBegun)
			all.of(caster).only(t, online.Landed)
		}
	})
}

func TestNoCastTellsOfAHiddenUnit(t *testing.T) {
	// Player 2's Lancer and Mortar, and the Dart on the far side, are all just out of player 1's sight.
	const night = `fog = true
group = [
  { player = 1, kind = "lancer", at = [20, 20], hull = 9000 },
  { player = 2, kind = "lancer", at = [30.6, 20] },
  { player = 2, kind = "mortar", at = [20, 31] },
  { player = 2, kind = "dart", at = [9.6, 20], hull = 9000 },
  { player = 2, kind = "hopper", at = [60, 60] },
  { player = 2, kind = "bulwark", at = [70, 60] },
]`
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, night)
		p, enemy := m.join(clean(100*ms)), m.join(clean(100*ms))
		m.run(time.Second)
		shown, own := p.tape(), p.view.Find(1).Pos
		for _, id := range span(2, 6) {
			if id != 4 {
				enemy.cast(id, own)
			}
		}
		// With prediction off, the beam that is drawn is the one that the host tells of.
		p.SetPrediction(false)
		p.cast(1, predict.Vec{X: 9.6, Y: 20})
		m.run(3 * time.Second)

		equal(t, "casts", len(m.truth.casts()), 5)
		equal(t, "the hidden Dart is hit", m.truth.hurt(4), true)
		equal(t, "casts shown", len(shown.events[online.CastBegun]), 3)
		wantNothingHidden := func(unit, target game.UnitID, places ...predict.Vec) {
			for _, hidden := range m.truth.at(0)[1:] {
				for _, at := range places {
					if unit == hidden.ID || target == hidden.ID || at.Sub(tiles(hidden.Pos)).Len() < 0.5 {
						t.Fatalf("unit %d is given away by unit %d, target %d, places %v", hidden.ID, unit, target, places)
					}
				}
			}
		}
		for _, events := range shown.events {
			for _, e := range events {
				wantNothingHidden(e.is.Unit, e.is.Target, e.is.From, e.is.To)
			}
		}
		for _, c := range shown.casts {
			wantNothingHidden(c.is.Unit, 0, c.is.From, c.is.To)
		}
	})
}
