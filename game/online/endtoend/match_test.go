package endtoend

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
	"example.com/headstart/predict"
)

// tally counts events by kind, frame after frame.
type tally map[online.EventKind]int

func (t tally) add(view *online.View) {
	for _, e := range view.Events {
		t[e.Kind]++
	}
}

func TestAWalkThroughAMazeNeedsNoCorrection(t *testing.T) {
	if testing.Short() {
		t.Skip("searches a maze for 45 seconds")
	}
	var rows []string
	for y := range 41 {
		row := []byte(strings.Repeat(".", 41))
		for x := 4; x < 41; x += 4 {
			if gap := 1 + 36*(x/4%2); y < gap || y > gap+2 {
				row[x] = '@'
			}
		}
		rows = append(rows, string(row))
	}
	maze := filepath.Join(t.TempDir(), "maze.map")
	check(t, os.WriteFile(maze, []byte("type octile\nheight 41\nwidth 41\nmap\n"+strings.Join(rows, "\n")), 0o600))

	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, fmt.Sprintf("map = %q\n", maze)+`group = [{ player = 1, kind = "dart", count = 9, at = [2, 20] }]`)
		p := m.join(setup{link: link.Conditions{RTT: 150 * ms}})
		walk := p.film(5)
		p.move(18, 20, span(1, 9)...)
		m.run(45 * time.Second)
		p.wantExact()
		atMost(t, "distance from the goal", p.view.Find(5).Pos.Sub(tiles(game.At(18, 20))).Len(), 2.5)
		equal(t, "corrections", p.view.Stats.Corrections, client.Corrections{})
		// The first frame was drawn before the click, part-way through the step that the order joined.
		atMost(t, "own error", walk.errors()[1:].percentile(100), 0.001)
	})
}

func TestAUnitComesAndGoesWhenTheDrawnTimeGetsThere(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		// Unit 2 crosses the edge of sight and returns; unit 3 is shot.
		m := newBattle(t, `fog = true
group = [
  { name = "eye", player = 1, kind = "lancer", at = [20, 20], hull = 9000 },
  { name = "scout", player = 2, kind = "dart", at = [34, 20] },
  { name = "victim", player = 2, kind = "dart", at = [17, 20] },
]
order = [
  { time = 0, group = "eye", do = "hold" },
  { time = 1, every = 4, group = "scout", do = "move", to = [28.5, 20] },
  { time = 3, every = 4, group = "scout", do = "move", to = [34, 20] },
]`)
		p := m.join(setup{link: link.Conditions{RTT: 150 * ms}})
		m.run(500 * ms)
		events, crossings, wasDrawn := tally{}, 0, false
		p.onFrame = func(v *online.View) {
			events.add(v)
			units := m.truth.at(game.Tick(v.RemoteTick))
			equal(t, "the victim is drawn", v.Find(3) != nil, game.Find(units, 3) != nil)
			scout := v.Find(2)
			equal(t, "the scout is drawn", scout != nil, game.Find(units, 2).Pos.Within(game.SightRange, units[0].Pos))
			if place, ok := m.truth.place(2, v.RemoteTick); scout != nil && ok {
				atMost(t, "the scout's error", scout.Pos.Sub(place).Len(), 0.2)
			}
			if wasDrawn != (scout != nil) {
				wasDrawn, crossings = !wasDrawn, crossings+1
			}
		}
		m.run(12 * time.Second)
		atLeast(t, "crossings", crossings, 5)
		equal(t, "deaths", events[online.Died], 1)
		atLeast(t, "shots", events[online.Shot], 3)
		atLeast(t, "hits on a shield", events[online.Shielded], 1)
		atLeast(t, "hits on a hull", events[online.Damaged], 1)
	})
}

func TestNoHitIsDrawnBeforeTheHostDealsIt(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newBattle(t, `group = [
  { name = "us", player = 1, kind = "dart", count = 16, at = [20, 20] },
  { player = 2, kind = "hopper", count = 9, at = [32, 20] },
]
order = [{ time = 1, group = "us", do = "attack-move", to = [40, 20] }]`)
		p := m.join(setup{link: link.Conditions{RTT: 400 * ms, Loss: 0.02}})
		p.onFrame = func(v *online.View) {
			for _, u := range m.truth.at(m.truth.tick()) {
				if drawn := v.Find(u.ID); drawn == nil || drawn.Hull < u.Hull {
					t.Fatalf("unit %d has %d hull, and is drawn as %+v", u.ID, u.Hull, drawn)
				}
			}
		}
		m.run(20 * time.Second)
		atMost(t, "survivors", len(p.view.Units), 16)
	})
}

func TestABuildIsPendingUntilTheHostConfirmsIt(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, `group = [{ player = 1, kind = "core", at = [20, 20] }]`)
		p := m.join(setup{link: link.Conditions{RTT: 300 * ms}})
		m.run(5 * time.Second)
		events, energy := tally{}, p.view.Status.Economy.Energy
		p.onFrame = events.add
		check(t, p.Order(game.Order{Verb: game.Build, Kind: game.Dart}))
		m.run(250 * ms)
		equal(t, "pending", p.view.Pending, 1)
		equal(t, "planned", p.view.Planned.Queued, 1)
		equal(t, "confirmed", p.view.Status.Economy.Queued, 0)
		atLeast(t, "energy", p.view.Status.Economy.Energy, energy)
		m.run(150 * ms)
		equal(t, "pending", p.view.Pending, 0)
		equal(t, "confirmed", p.view.Status.Economy.Queued, 1)
		equal(t, "units", len(p.view.Units), 1)
		m.run(game.BuiltinKinds().Stats(game.Dart).BuildTime)
		equal(t, "units", len(p.view.Units), 2)
		equal(t, "built", events[online.Built], 1)
	})
}

func TestTheHostsUnitsTravelToItsClients(t *testing.T) {
	kinds, err := game.LoadKinds("../../../game/testdata/version1/units.toml")
	check(t, err)
	osprey, _ := kinds.Named("Osprey")
	file := filepath.Join(t.TempDir(), "ospreys.toml")
	check(t, os.WriteFile(file, []byte(`group = [{ player = 1, kind = "osprey", at = [10, 10] }]`), 0o600))
	s, err := scenario.LoadWith(file, kinds)
	check(t, err)
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, "", func(o *online.HostOptions) { o.Scenario = s })
		p := m.join(setup{link: link.Conditions{RTT: 100 * ms}})
		m.run(time.Second)
		equal(t, "kind", p.view.Units[0].Kind, osprey)
		equal(t, "stats", *p.view.Rules.Kinds.Stats(osprey), *kinds.Stats(osprey))
		check(t, p.Order(game.Order{Verb: game.Move, Units: []game.UnitID{1}, To: game.At(20, 10)}))
		m.run(2500 * ms)
		equal(t, "place", p.view.Units[0].Pos, predict.Vec{X: 20, Y: 10})
		equal(t, "rollbacks", p.view.Stats.Rollbacks, 0)
	})
}

// duel makes the host play a match for two on a map so small that it is soon over.
func duel(t *testing.T) func(*online.HostOptions) {
	t.Helper()
	terrain, err := game.NewTerrain(40, 20, nil)
	check(t, err)
	return func(o *online.HostOptions) {
		o.Scenario, o.Bots = nil, bot.Hard
		o.Setup = &game.Setup{Teams: []game.Team{1, 2}, Map: &game.Map{
			Terrain: terrain, Starts: []game.Vec{game.At(5, 10), game.At(35, 10)}, Wells: []game.Vec{game.At(20, 4)},
		}}
	}
}

func TestARematchStartsAfreshAndItsFirstOrderWorksAtOnce(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newSkirmish(t, duel(t))
		p := m.join(rough(150 * ms))
		equal(t, "the other seat is a bot's", p.view.Seats[2].Bot, true)
		for range 20 { // so that the next match's order numbers are behind this one's
			p.move(8, 12, 2)
		}
		for !p.view.Status.Result.Over() {
			m.run(time.Second)
		}
		equal(t, "winner", p.view.Status.Result.Winner, 2)

		// Some packets of the old match will arrive well into the new one.
		var packets atomic.Int64
		m.network.Meddle(func(bool) (time.Duration, bool) {
			if n := packets.Add(1); n < 30 && n%3 == 0 {
				return time.Second, false
			}
			return 0, false
		})
		m.run(100 * ms)
		p.Rematch()
		for deadline := time.Now().Add(5 * time.Second); p.view.Match == 1 && time.Now().Before(deadline); {
			m.run(p.interval)
		}
		equal(t, "match", p.view.Match, 2)
		equal(t, "over", p.view.Status.Result.Over(), false)

		dart := p.film(2)
		p.move(9, 15, 2)
		m.run(4 * time.Second)
		equal(t, "first frame to move", dart.firstMove(), 1)
		equal(t, "where it ends", p.view.Find(2).Pos, tiles(game.At(9, 15)))
		equal(t, "hard corrections", p.view.Stats.Corrections.Hard, 0)
		check(t, p.Err())
	})
}
