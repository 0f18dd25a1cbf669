package client

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/net/internal/snapshot"
	"example.com/headstart/predict"
)

// doubter is the game's movement, except that it takes every prediction to be wrong.
type doubter struct{ *movement }

func (doubter) Equal(_, _ *army) bool { return false }

func TestRollingBackOnEveryTickOfARandomMatchChangesNothing(t *testing.T) {
	const (
		ticks = 400
		own   = 36
	)
	s := load(t, `combat = false
group = [
  { player = 1, kind = "dart", count = 36, at = [20, 20] },
  { player = 2, kind = "dart", count = 9, at = [26.5, 22.5] },
]`)
	for seed := range uint64(5) {
		random := rand.New(rand.NewPCG(seed, 0))
		world := s.NewWorld(game.DefaultTickRate)
		_, block := snapshot.NewEncoder(world, 1)
		decoder, err := snapshot.NewDecoder(world.Rules, 1, 0, block)
		check(t, err)

		// The host plays the match first, with no rollback at all.
		truth := []army{slices.Clone(world.Units[:own])}
		orders := make([][]game.Order, ticks+1)
		for tick := 1; tick <= ticks; tick++ {
			for random.IntN(5) == 0 {
				orders[tick] = append(orders[tick], randomOrder(random, own))
			}
			world.Step(orders[tick])
			truth = append(truth, slices.Clone(world.Units[:own]))
		}

		model := &movement{rate: world.Rules.TickRate, mover: game.NewMover(world.Rules), decoder: decoder}
		predictor := predict.NewPredictor(doubter{model}, 0, &truth[0], 60)
		lead, applied := predict.Tick(2+3*seed), predict.Seq(0)
		for tick := predict.Tick(1); tick <= ticks; tick++ {
			for _, o := range orders[tick] {
				predictor.Add(tick, order{Order: o})
			}
			if confirmed := tick - lead; confirmed > 0 {
				applied += predict.Seq(len(orders[confirmed]))
				if !predictor.Reconcile(confirmed, &truth[confirmed], applied) {
					t.Fatalf("seed %d: no rollback at tick %d", seed, tick)
				}
			}
			if !slices.Equal(*predictor.At(tick), truth[tick]) {
				t.Fatalf("seed %d: the replay differs from the match at tick %d", seed, tick)
			}
		}
	}
}

func randomOrder(random *rand.Rand, units game.UnitID) game.Order {
	verbs := []game.Verb{game.Move, game.Move, game.Move, game.AttackMove, game.Stop, game.Hold}
	o := game.Order{Player: 1, Verb: verbs[random.IntN(len(verbs))], To: game.At(15+20*random.Float64(), 15+15*random.Float64())}
	for id := game.UnitID(1); id <= units; id++ {
		if random.IntN(3) == 0 {
			o.Units = append(o.Units, id)
		}
	}
	return o
}
