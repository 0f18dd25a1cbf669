package endtoend

import (
	"iter"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
)

// forge gives an order as it stands, without the checks that the game's client makes.
func (p *player) forge(o game.Order) {
	p.match.t.Helper()
	_, err := p.Give(o, client.OrderOptions{Aim: client.ByFrames, Unpredicted: true})
	check(p.match.t, err)
}

func (p *player) forgeCast(unit game.UnitID, to game.Vec, c game.Claim) {
	p.forge(game.Order{Verb: game.Cast, Units: []game.UnitID{unit}, To: to, Claim: c})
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
	for name, c := range map[string]struct {
		forge       func(p *player)
		rails, hits int
	}{
		"an honest one": {func(p *player) {
			p.forgeCast(lancer, place(p.view.Find(runner).Pos), game.Claim{Origin: post})
		}, 1, 1},
		"from a false origin": {func(p *player) {
			p.forgeCast(lancer, p.match.truth.unit(distant).Pos, game.Claim{Origin: game.At(20, 24)})
		}, 1, 0},
		"of a hit on a player's unit": {func(p *player) { p.forgeCast(lancer, game.At(13, 21), game.Claim{Hit: stander}) }, 1, 0},
		"on cooldown": {func(p *player) {
			p.forgeCast(lancer, game.At(20, 25), game.Claim{Origin: post})
			p.forgeCast(lancer, p.match.truth.unit(stander).Pos, game.Claim{Origin: post})
		}, 1, 0},
		"with another player's unit": {func(p *player) { p.forgeCast(theirs, post, game.Claim{Origin: game.At(20, 8)}) }, 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, butts)
				p := m.join(setup{})
				m.run(2010 * ms)
				c.forge(p)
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
				p := m.join(setup{})
				m.run(200 * ms)
				lancer, warden := m.first(1, game.Lancer), m.first(game.Neutral, game.Warden)
				claim := game.Claim{Origin: lancer.Pos}
				if c.claimed {
					claim.Hit = warden.ID
				}
				outward := warden.Pos.Y.Tiles() - 10
				p.forgeCast(lancer.ID, warden.Pos.Add(game.At(0, outward*c.wide)), claim)
				m.run(200 * ms)
				equal(t, "Rails", len(m.truth.casts()), 1)
				equal(t, "the Warden is hit", m.truth.hurt(warden.ID), c.hit)
			})
		})
	}
}

func TestOrdersForAnothersUnitsDoNothing(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.face(person("Ada"), person("Bo"))
		m.settle()
		victim := ada.dart() + 1 // which Ada never moves
		before := m.truth.unit(victim).Motion
		bo.stop() // its frames are made here
		ada.undisturbed(func() {
			for _, verb := range []game.Verb{game.Move, game.AttackMove, game.Attack, game.Cast, game.Recall, game.Hold} {
				bo.forge(game.Order{Player: 1, Verb: verb, Units: []game.UnitID{1, victim}, To: game.At(9, 3), Target: 1})
				time.Sleep(200 * ms)
				bo.frame()
				after := m.truth.unit(victim).Motion
				after.Pos = before.Pos // a friend may brush past it
				equal(t, "what the unit is doing", after, before)
			}
		})
		pending := bo.Presenter().(interface{ Pending() iter.Seq[*game.Order] }).Pending()
		equal(t, "orders that the host has not applied", len(slices.Collect(pending)), 0)
		equal(t, "casts", len(m.truth.casts()), 0)
		for cause := range m.host.Stats().Refusals {
			m.wantRefusals(cause, 0)
		}
	})
}
