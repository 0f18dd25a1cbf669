package bot

import (
	"slices"
	"testing"
	"time"

	"example.com/headstart/game"
)

// newField seats a bot as player 1 on 40 x 40 tiles, with no starts and no fog.
// Nobody attacks of their own accord, so all damage is an ability's.
func newField(t *testing.T, level Level, wall func(x, y int) bool) *table {
	t.Helper()
	terrain, err := game.NewTerrain(40, 40, wall)
	if err != nil {
		t.Fatal(err)
	}
	w := game.NewWorld(game.Rules{Terrain: terrain, TickRate: game.DefaultTickRate, Peaceful: true})
	return &table{World: w, bots: []*Bot{New(&w.Rules, 1, level, 1)}, pending: map[game.Tick][]game.Order{}}
}

// casts returns how often player 1 has used a kind's ability.
func (tb *table) casts(kind game.Kind) (n int) {
	for _, s := range tb.spells {
		if s.Player == 1 && s.Kind == kind {
			n++
		}
	}
	return n
}

func (tb *table) recalled() bool {
	return slices.ContainsFunc(tb.Units, func(u game.Unit) bool { return u.Player == 1 && u.Blinked != 0 })
}

func TestEveryAbilityIsUsedAndMoreByEachLevel(t *testing.T) {
	var perMinute [Hard + 1]int
	for level := Easy; level <= Hard; level++ {
		army := game.BuiltinKinds().Army()
		used := make([]int, len(army))
		var played time.Duration
		for seed := range uint64(3) {
			tb := newMatch(t, "citadel", duel, seed, level, level)
			tb.play(game.TimeLimit)
			played += tb.Rules.TickRate.Duration(tb.Tick)
			for i, kind := range army {
				used[i] += tb.casts(kind)
			}
		}
		if level != Easy && slices.Contains(used, 0) {
			t.Errorf("%v cast %v, by kind", level, used)
		}
		for _, n := range used {
			perMinute[level] += n
		}
		perMinute[level] /= int(played / time.Minute)
	}
	if perMinute[Easy] == 0 || perMinute[Normal] <= perMinute[Easy] || perMinute[Hard] <= perMinute[Normal] {
		t.Errorf("casts a minute, by level: %v", perMinute)
	}
}

func TestOnlyEasyRailsAWall(t *testing.T) {
	for level := Easy; level <= Hard; level++ {
		tb := newField(t, level, func(x, _ int) bool { return x == 20 })
		tb.crowd(1, game.Lancer, 4, game.At(16, 20))
		tb.Spawn(2, game.Dart, game.At(23, 20))
		if tb.play(30 * time.Second); (tb.casts(game.Lancer) > 0) != (level == Easy) {
			t.Errorf("%v fired %d Rails", level, tb.casts(game.Lancer))
		}
	}
}

func TestRailsAreNotSpentOnTheDoomed(t *testing.T) {
	tb := newField(t, Hard, nil)
	tb.bots[0].skill.slip = 0
	tb.crowd(1, game.Lancer, 4, game.At(20, 12))
	tb.Spawn(2, game.Dart, game.At(20, 20))
	if tb.play(2 * time.Second); tb.count(2, game.Dart) != 0 || tb.casts(game.Lancer) != 1 {
		t.Errorf("%d Rails left %d Darts", tb.casts(game.Lancer), tb.count(2, game.Dart))
	}
}

func TestBlastsAreKeptForGroups(t *testing.T) {
	for kind, at := range map[game.Kind]game.Vec{game.Mortar: game.At(20, 13), game.Bulwark: game.At(19, 18)} {
		for _, enemies := range []int{1, 4} {
			tb := newField(t, Hard, nil)
			tb.Spawn(1, kind, at)
			tb.crowd(2, game.Hopper, enemies, game.At(20, 21))
			if tb.play(3 * time.Second); (tb.casts(kind) > 0) != (enemies > 1) || (tb.damage(2) > 0) != (enemies > 1) {
				t.Errorf("a %v cast %d times at %d enemies, for %d", kind, tb.casts(kind), enemies, tb.damage(2))
			}
		}
	}
}

func TestBarrageHitsAMovingGroupOnlyIfItIsLed(t *testing.T) {
	for _, leads := range []percent{0, skills[Hard].leads} {
		tb := newField(t, Hard, nil)
		tb.bots[0].skill.leads = leads
		tb.Spawn(1, game.Mortar, game.At(20, 14))
		tb.crowd(2, game.Hopper, 2, game.At(5, 21))
		tb.pending[0] = []game.Order{{Player: 2, Verb: game.Move, Units: []game.UnitID{2, 3}, To: game.At(38, 20)}}
		if tb.play(8 * time.Second); tb.casts(game.Mortar) != 1 || (tb.damage(2) > 0) != (leads > 0) {
			t.Errorf("leading by %d%%, %d shells did %d", leads, tb.casts(game.Mortar), tb.damage(2))
		}
	}
}

func TestDartsAndHoppersRushAGunAndRunFromAnArmy(t *testing.T) {
	for _, kind := range []game.Kind{game.Dart, game.Hopper} {
		for enemy, n := range map[game.Kind]int{game.Lancer: 1, game.Bulwark: 8} {
			tb := newMatch(t, "crossroads", duel, 1, Hard)
			tb.bots[0].skill.rescues = false
			tb.Units = slices.DeleteFunc(tb.Units, func(u game.Unit) bool { return u.Player == 1 && u.Kind != game.Core })
			tb.crowd(1, kind, 4, game.At(36.5, 17))
			tb.crowd(2, enemy, n, game.At(36.5, 24))
			tb.play(2 * time.Second)
			if tb.casts(kind) == 0 {
				t.Fatalf("no %v cast against %vs", kind, enemy)
			}
			if s := tb.spells[0]; (s.To.Y > s.From.Y) != (enemy == game.Lancer) {
				t.Errorf("against %vs, a %v went from %v to %v", enemy, kind, s.From, s.To)
			}
		}
	}
}

func TestFarArmyIsRecalledOnlyForARealThreatToTheCore(t *testing.T) {
	for _, raiders := range []int{1, 8} {
		tb := newMatch(t, "crossroads", duel, 1, Hard)
		tb.Units = slices.DeleteFunc(tb.Units, func(u game.Unit) bool { return u.Player == 1 && u.Kind != game.Core })
		tb.crowd(1, game.Lancer, 12, game.At(36.5, 45))
		tb.crowd(2, game.Bulwark, raiders, game.At(10, 13))
		if tb.play(6 * time.Second); tb.recalled() != (raiders > 1) {
			t.Errorf("against %d raiders, recalled: %v", raiders, tb.recalled())
		}
	}
}

func TestLosingArmyIsRecalledUnlessEasy(t *testing.T) {
	for level := Easy; level <= Hard; level++ {
		tb := newMatch(t, "crossroads", duel, 1, level)
		tb.crowd(1, game.Bulwark, 4, game.At(36.5, 20))
		tb.crowd(2, game.Lancer, 12, game.At(36.5, 26))
		if tb.play(3 * time.Second); tb.recalled() != (level != Easy) {
			t.Errorf("%v recalled: %v", level, tb.recalled())
		}
	}
}

// blasted returns the damage that eight of a bot's units take from one cast, which is made at some tick.
func blasted(t *testing.T, level Level, own, caster game.Kind, from game.Vec, at game.Tick) game.Health {
	t.Helper()
	tb := newField(t, level, nil)
	tb.bots[0].skill.casts = 0
	id := tb.Spawn(2, caster, from).ID
	tb.crowd(1, own, 8, game.At(20, 20))
	tb.pending[at] = []game.Order{{Player: 2, Verb: game.Cast, Units: []game.UnitID{id}, To: game.At(20, 19.5)}}
	tb.bots[0].thought = 1000 // so that it does nothing but dodge
	tb.play(tb.Rules.TickRate.Duration(at) + 2*time.Second)
	stats := game.BuiltinKinds().Stats(own)
	return tb.damage(1) + game.Health(8-tb.count(1, own))*(stats.Hull+stats.Shield)
}

func TestQuickerReflexesTakeLessDamage(t *testing.T) {
	for _, c := range []struct {
		own, caster game.Kind
		from        game.Vec
	}{
		{game.Lancer, game.Mortar, game.At(20, 12)},
		{game.Dart, game.Bulwark, game.At(20, 16.8)},
		{game.Hopper, game.Bulwark, game.At(20, 17.8)},
	} {
		var taken [Hard + 1]game.Health
		for level := Easy; level <= Hard; level++ {
			for at := range game.Tick(10) {
				taken[level] += blasted(t, level, c.own, c.caster, c.from, 7*at)
			}
		}
		if taken[Hard] > taken[Normal] || taken[Normal] > taken[Easy] || taken[Hard] >= taken[Easy]*2/3 {
			t.Errorf("%vs took %v from a %v, by level", c.own, taken, c.caster)
		}
	}
}

func TestNoDodgeComesBeforeTheReactionTime(t *testing.T) {
	for level := Easy; level <= Hard; level++ {
		tb := newField(t, level, nil)
		tb.Spawn(2, game.Mortar, game.At(20, 12))
		tb.Spawn(1, game.Bulwark, game.At(20, 20))
		tb.pending[0] = []game.Order{{Player: 2, Verb: game.Cast, Units: []game.UnitID{1}, To: game.At(20, 18.2)}}
		tb.bots[0].thought = 1000
		dodged := func() bool {
			return slices.ContainsFunc(tb.given, func(o game.Order) bool { return o.Verb == game.Move })
		}
		tb.play(skills[level].reflex)
		early := dodged()
		if tb.play(100 * time.Millisecond); early || !dodged() {
			t.Errorf("%v dodged early: %v, and in time: %v", level, early, dodged())
		}
	}
}
