package bot

import (
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/scenario"
)

// table is a world and the bots that play in it.
type table struct {
	*game.World
	bots    []*Bot
	delay   game.Tick // before an order reaches the world
	pending map[game.Tick][]game.Order
	given   []game.Order
	spells  []game.Spell
}

// newMatch seats a bot of each level, from player 1 on. Any other seats stay idle.
func newMatch(t *testing.T, mapName string, teams []game.Team, seed uint64, levels ...Level) *table {
	t.Helper()
	return newMatchOf(t, game.BuiltinKinds(), mapName, teams, seed, levels...)
}

// newMatchOf is newMatch with some table of units.
func newMatchOf(t *testing.T, kinds *game.Kinds, mapName string, teams []game.Team, seed uint64, levels ...Level) *table {
	t.Helper()
	if testing.Short() {
		t.Skip("plays minutes of a match, on one goroutine")
	}
	m, err := scenario.LoadMap(mapName)
	if err != nil {
		t.Fatal(err)
	}
	w, err := game.NewMatch(game.Setup{Map: m, Teams: teams, Kinds: kinds})
	if err != nil {
		t.Fatal(err)
	}
	tb := &table{World: w, pending: map[game.Tick][]game.Order{}}
	for i, level := range levels {
		tb.bots = append(tb.bots, New(&w.Rules, game.Player(i+1), level, seed))
	}
	return tb
}

var duel = []game.Team{1, 2}

// play goes on for so long, or to the end of the match.
func (tb *table) play(d time.Duration) {
	var seen game.Observation
	for end := tb.Tick + tb.Rules.TickRate.Ticks(d); tb.Tick < end && !tb.Result().Over(); {
		for _, b := range tb.bots {
			if b.Due(tb.Tick) {
				tb.Observe(b.player, &seen)
				orders := b.Think(&seen)
				tb.given = append(tb.given, orders...)
				tb.pending[tb.Tick+tb.delay] = append(tb.pending[tb.Tick+tb.delay], orders...)
			}
		}
		tb.Step(tb.pending[tb.Tick])
		tb.spells = append(tb.spells, tb.Spells()...)
	}
}

// crowd places n units in rows of four.
func (tb *table) crowd(p game.Player, kind game.Kind, n int, at game.Vec) {
	for i := range n {
		tb.Spawn(p, kind, at.Add(game.At(float64(i%4)-1.5, float64(i/4)-1)))
	}
}

func (tb *table) count(p game.Player, kind game.Kind) (n int) {
	for _, u := range tb.Units {
		if u.Player == p && u.Kind == kind {
			n++
		}
	}
	return n
}

func (tb *table) wellsOf(p game.Player) (n int) {
	for _, well := range tb.Status(p).Wells {
		if well.Owner == p {
			n++
		}
	}
	return n
}

// damage returns what a player's living units have lost.
func (tb *table) damage(p game.Player) (sum game.Health) {
	for _, u := range tb.Units {
		if stats := game.BuiltinKinds().Stats(u.Kind); u.Player == p {
			sum += stats.Hull + stats.Shield - u.Hull - u.Shield
		}
	}
	return sum
}
