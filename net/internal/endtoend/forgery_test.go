package endtoend

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/predict"
)

// viewing is a claim to have been drawing a tick, and a caster at origin.
func viewing(tick game.Tick, origin game.Vec) claim {
	return claim{wire.Claim{From: predict.Tick(tick), To: predict.Tick(tick + 1)}, game.Claim{Origin: origin}}
}

func TestAForgedClaimGainsNothing(t *testing.T) {
	const (
		lancer, runner, stander, distant, theirs game.UnitID = 1, 2, 3, 4, 5

		butts = `group = [
  { player = 1, kind = "lancer", at = [20, 20] },
  { name = "runner", player = 2, kind = "dart", at = [27, 11], hull = 9000 },
  { player = 2, kind = "dart", at = [13, 20], hull = 9000 },
  { player = 2, kind = "dart", at = [20, 33], hull = 9000 },
  { player = 2, kind = "lancer", at = [20, 8] },
]
order = [{ time = 0, group = "runner", do = "move", to = [27, 60] }]`
	)
	post := game.At(20, 20)
	// ahead is where the runner is so many ticks from now.
	ahead := func(m *match, ticks game.Tick) game.Vec {
		return m.truth.unit(runner).Pos.Add(game.At(0, dartSpeed*rate.Duration(ticks).Seconds()))
	}
	for name, c := range map[string]struct {
		forge       func(m *match, f *forger, now game.Tick)
		rails, hits int
	}{
		"an honest one": {func(m *match, f *forger, now game.Tick) {
			f.cast(atOnce, lancer, ahead(m, -4), viewing(now-4, post))
		}, 1, 1},
		"too old": {func(m *match, f *forger, now game.Tick) {
			f.cast(atOnce, lancer, ahead(m, -15), viewing(now-15, post))
		}, 1, 0},
		"too old, by its timestamp": {func(m *match, f *forger, now game.Tick) {
			f.cast(atOnce, lancer, ahead(m, -15), claim{when: wire.Claim{Stamp: time.Hour, Offset: rate.Duration(now-15) - time.Hour}})
		}, 1, 0},
		"left to grow old on the host": {func(m *match, f *forger, now game.Tick) {
			f.cast(now+25, lancer, ahead(m, 0), viewing(now, post))
		}, 1, 0},
		"in the future": {func(m *match, f *forger, now game.Tick) {
			f.cast(atOnce, lancer, ahead(m, 15), viewing(now+15, post))
		}, 1, 0},
		"from a false origin": {func(m *match, f *forger, now game.Tick) {
			f.cast(atOnce, lancer, m.truth.unit(distant).Pos, viewing(now, game.At(20, 24)))
		}, 1, 0},
		"of a hit on a player's unit": {func(_ *match, f *forger, _ game.Tick) {
			f.cast(atOnce, lancer, game.At(13, 21), claim{what: game.Claim{Hit: stander}})
		}, 1, 0},
		"on cooldown": {func(m *match, f *forger, now game.Tick) {
			f.cast(atOnce, lancer, game.At(20, 25), viewing(now, post))
			f.cast(atOnce, lancer, m.truth.unit(stander).Pos, viewing(now, post))
		}, 1, 0},
		"with another player's unit": {func(_ *match, f *forger, now game.Tick) {
			f.cast(atOnce, theirs, post, viewing(now, game.At(20, 8)))
		}, 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, butts)
				f := m.joinForger()
				m.run(2010 * ms)
				c.forge(m, f, m.truth.tick())
				m.run(time.Second)

				hits := 0
				for id := lancer; id <= theirs; id++ {
					if m.truth.hurt(id) {
						hits++
					}
				}
				equal(t, "Rails", len(m.truth.casts()), c.rails)
				equal(t, "units hit", hits, c.hits)
			})
		})
	}
}

func TestAClaimedHitOnAWardenIsTrustedWithinBounds(t *testing.T) {
	for name, c := range map[string]struct {
		wide               float64 // tiles by which the aim is off
		claimed, wall, hit bool
	}{
		"a near miss":             {wide: 1, claimed: true, hit: true},
		"a near miss, unclaimed":  {wide: 1},
		"a wide miss":             {wide: 3, claimed: true},
		"straight through a wall": {claimed: true, wall: true},
	} {
		t.Run(name, func(t *testing.T) {
			// The wall is so near the Warden that the beam's end is within the tolerance.
			terrain := newTerrain(t, 80, 20, func(x, y int) bool { return c.wall && x == 17 && y > 5 && y < 15 })
			ground := game.Map{Terrain: terrain, Starts: []game.Vec{game.At(5, 10), game.At(75, 10)}, Wells: []game.Vec{game.At(18.5, 10)}}
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newSkirmish(t, skirmish(ground, 1, 2))
				f := m.joinForger()
				m.run(200 * ms)
				lancer, warden := m.first(1, game.Lancer), m.first(game.Neutral, game.Warden)
				claim := viewing(m.truth.tick(), lancer.Pos)
				if c.claimed {
					claim.what.Hit = warden.ID
				}
				outward := warden.Pos.Y.Tiles() - 10
				f.cast(atOnce, lancer.ID, warden.Pos.Add(game.At(0, outward*c.wide)), claim)
				m.run(200 * ms)
				equal(t, "Rails", len(m.truth.casts()), 1)
				equal(t, "the Warden is hit", m.truth.hurt(warden.ID), c.hit)
			})
		})
	}
}
