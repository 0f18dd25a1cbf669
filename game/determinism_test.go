package game

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A brawl is three players, two of them allied, giving orders of every sort among walls.
type brawl struct {
	*World
	random *rand.Rand
	squads [][]UnitID
}

func newBrawl(tb testing.TB, seed uint64, rate TickRate) *brawl {
	tb.Helper()
	terrain, err := NewTerrain(64, 64, func(x, y int) bool { return x%8 == 0 && y%6 < 2 })
	if err != nil {
		tb.Fatal(err)
	}
	b := &brawl{
		World:  NewWorld(Rules{Terrain: terrain, TickRate: rate, Teams: [...]Team{0, 1, 2, 1, 0}}),
		random: rand.New(rand.NewPCG(seed, 2)),
	}
	for i := range 9 {
		b.squads = append(b.squads, squad(b.World, Player(i%3+1), Kind(i%5), 8, 4, At(20+float64(i%3)*6, 20+float64(i/3)*4)))
	}
	for p := range Player(3) {
		b.Spawn(p+1, Core, At(20+7*float64(p), 34))
	}
	for i := range 30 { // a heap that overfills a cell of the grid
		b.Spawn(Player(i%3+1), Hopper, At(27.5, 17.5))
	}
	for i := range b.Units {
		b.Units[i].Hull = MaxHealth
	}
	return b
}

// orders returns those of the next step. It keeps cooldowns short, so that casts come thick and fast.
func (b *brawl) orders() (orders []Order) {
	for i := range b.Units {
		if b.Tick%50 == 0 {
			b.Units[i].Ready = 0
		}
	}
	for i := b.random.IntN(25); i < len(b.squads); i = b.random.IntN(25) {
		orders = append(orders, Order{
			Player: Player(i%3 + 1), Verb: Verb(b.random.IntN(int(Recall) + 1)), Units: b.squads[i],
			To:     At(18+b.random.Float64()*18, 20+b.random.Float64()*16),
			Target: UnitID(b.random.IntN(len(b.Units))), Queued: b.random.IntN(5) == 0,
		})
	}
	return orders
}

// split returns a copy of p's units, and the bodies of the rest.
func (b *brawl) split(p Player) (own []Unit, others []Body) {
	for _, u := range b.Units {
		if u.Player == p {
			own = append(own, u)
		} else {
			others = append(others, u.asBody())
		}
	}
	return own, others
}

// This is the contract that prediction rests on.
func TestOneArmyAmongBodiesMovesAsInTheWholeWorld(t *testing.T) {
	for _, rate := range []TickRate{30, 60} {
		b := newBrawl(t, uint64(rate), rate)
		alone := NewMover(b.Rules)
		var acts [doings]bool
		for range 1500 {
			orders, p := b.orders(), Player(b.Tick%3+1)
			own, others := b.split(p)
			b.Step(orders)
			alone.Step(b.Tick, own, others, slices.DeleteFunc(orders, func(o Order) bool { return o.Player != p }))
			for _, u := range own {
				whole := Find(b.Units, u.ID)
				if whole.Act.Since > b.Tick { // a Slam, which is no part of movement
					u.Act, u.Firing = whole.Act, false
				}
				if acts[u.Act.Doing] = true; whole.Motion != u.Motion {
					t.Fatalf("tick %d: stepped alone %+v, in the world %+v", b.Tick, u.Motion, whole.Motion)
				}
			}
		}
		if slices.Contains(acts[:], false) {
			t.Errorf("not every act was tried: %v", acts)
		}
	}
}

func TestCoastingDoesNotDependOnWhatAMoverDidBefore(t *testing.T) {
	b := newBrawl(t, 1, DefaultTickRate)
	used := NewMover(b.Rules)
	for range 300 {
		orders := b.orders()
		own, _ := b.split(1)
		again := slices.Clone(own)
		rivals, others := b.split(2)
		b.Step(orders)
		if b.Tick%2 == 0 {
			used.Step(b.Tick, rivals, others, orders)
		}
		used.Coast(b.Tick, own, orders)
		if NewMover(b.Rules).Coast(b.Tick, again, orders); !slices.Equal(own, again) {
			t.Fatalf("tick %d: a used mover and a new one disagree", b.Tick)
		}
	}
}

func TestAMoversCachesChangeNothing(t *testing.T) {
	warm, cold := newBrawl(t, 3, DefaultTickRate), newBrawl(t, 3, DefaultTickRate)
	for range 600 {
		cold.mover.scene = newScene(cold.Rules.Terrain)
		warm.Step(warm.orders())
		if cold.Step(cold.orders()); !slices.Equal(warm.Units, cold.Units) {
			t.Fatalf("they part at tick %d", warm.Tick)
		}
	}
}

func TestTheSameOrdersGiveTheSameState(t *testing.T) {
	a, b := newBrawl(t, 7, DefaultTickRate), newBrawl(t, 7, DefaultTickRate)
	for range 600 {
		a.Step(a.orders())
		b.Step(b.orders())
		a.Observe(2, new(Observation)) // looking changes nothing
		if !slices.Equal(a.Units, b.Units) || a.Status(1) != b.Status(1) {
			t.Fatalf("they part at tick %d", a.Tick)
		}
	}
}

func FuzzAnyOrderLeavesTheWorldSound(f *testing.F) {
	for verb := range uint8(verbs + 1) {
		for _, n := range []int32{math.MinInt32, 0, math.MaxInt32} {
			f.Add(uint8(1), verb, uint8(n), []byte{73, 49, 25, 25, 0, 200, 1}, n, ^n, n)
		}
		f.Add(uint8(255), verb, uint8(0), []byte{1}, int32(0), int32(0), int32(0))
	}
	f.Fuzz(func(t *testing.T, player, verb, kind uint8, units []byte, x, y, n int32) {
		b, to := newBrawl(t, 1, DefaultTickRate), Vec{Fixed(x), Fixed(y)}
		o := Order{
			Player: Player(player), Verb: Verb(verb), Kind: Kind(kind), To: to, Target: UnitID(n), Queued: n%2 == 0,
			Claim: Claim{Behind: Lag(n), Origin: to, Hit: UnitID(n)},
		}
		for _, id := range units {
			o.Units = append(o.Units, UnitID(id))
		}
		for range 20 {
			b.Step([]Order{o})
		}
		for _, u := range b.Units {
			if !b.Rules.Terrain.Fits(u.Ground()) || u.Walking() && !b.Rules.Terrain.Contains(u.Goal) {
				t.Fatalf("%+v left %+v", o, u)
			}
		}
	})
}
