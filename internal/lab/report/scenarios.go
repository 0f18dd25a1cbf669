package report

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"example.com/headstart/game"
	"example.com/headstart/game/scenario"
)

// draft is a scenario that is being written. Its orders repeat, so it suits a run of any length.
type draft struct {
	combat         bool
	units          int
	groups, orders strings.Builder
}

// sturdy is more hull than any run can wear through, so the count of units holds.
const sturdy = game.MaxHealth

// group adds one, and returns its name.
func (d *draft) group(player game.Player, kind game.Kind, count int, x, y float64) string {
	name := fmt.Sprint("from ", d.units+1)
	d.units += count
	fmt.Fprintf(&d.groups, "{ name = %q, player = %d, kind = %q, count = %d, at = [%.2f, %.2f], hull = %d },\n",
		name, player, game.BuiltinKinds().Stats(kind).Name, count, x, y, sturdy)
	return name
}

// send has a group go somewhere at a time, and again after every period. Both are in seconds.
func (d *draft) send(group, verb string, first, period, x, y float64) {
	fmt.Fprintf(&d.orders, "{ time = %.3f, every = %.3f, group = %q, do = %q, to = [%.2f, %.2f] },\n", first, period, group, verb, x, y)
}

// cast is like send, for a cast at wherever a target is drawn.
func (d *draft) cast(group string, first, period float64, target string) {
	fmt.Fprintf(&d.orders, "{ time = %.3f, every = %.3f, group = %q, do = \"cast\", target = %q },\n", first, period, group, target)
}

func (d *draft) load() (*scenario.Scenario, error) {
	text := fmt.Appendf(nil, "combat = %t\ngroup = [\n%s]\norder = [\n%s]\n", d.combat, &d.groups, &d.orders)
	return scenario.Parse("report", text, game.BuiltinKinds())
}

// steppers is eight Darts, each stepping to and fro alone. The times fit no tick,
// or every order would wait the same share of one.
func steppers() *draft {
	const leg = 1.913 // seconds: long enough to be seen at rest, on the slowest link
	d := &draft{}
	for i := range 8 {
		y, first := 10.5+4*float64(i), 1+0.237*float64(i)
		dart := d.group(1, game.Dart, 1, 10.5, y)
		d.send(dart, "move", first, 2*leg, 12.5, y)
		d.send(dart, "move", first+leg, 2*leg, 10.5, y)
	}
	return d
}

// armies is two sides of four squads of Darts, with an order to one of the squads
// every quarter of a second. On the march each side keeps to its half; in a battle they meet.
func armies(units int, battle bool) *draft {
	const squads, rounds, gap, middle = 8, 8, 0.253, 64
	d, random := &draft{combat: battle}, rand.New(rand.NewPCG(1, 1))
	within := func(reach float64) float64 { return reach * (2*random.Float64() - 1) }
	width := math.Ceil(math.Sqrt(float64(units/squads))) + 1
	for squad := range squads {
		side, row := squad%2, squad/2
		out := 32.0
		if battle {
			out = width/2 + 4
		}
		x, y := middle+float64(2*side-1)*out, middle+(float64(row)-1.5)*width
		name := d.group(game.Player(side+1), game.Dart, units/squads, x, y)
		for round := range rounds {
			first, period := 0.5+gap*float64(round*squads+squad), gap*rounds*squads
			if battle {
				d.send(name, "attack-move", first, period, middle+within(6), middle+within(width))
			} else {
				d.send(name, "move", first, period, x+within(12), y+within(12))
			}
		}
	}
	return d
}

// gallery is 36 Lancers, each of which fires as often as it can at a runner that
// crosses its front 7 tiles away. The runners are of each kind in turn, and turn every 3 s.
func gallery() *draft {
	const side, gap, away, leg = 6, 20, 7, 3.0
	reload := game.BuiltinKinds().Ability(game.Lancer).Cooldown.Seconds() + 0.3
	kinds := game.BuiltinKinds().Army()
	d := &draft{}
	for i := range side * side {
		x, y, kind := float64(5+i%side*gap), float64(14+i/side*gap), kinds[i%len(kinds)]
		reach, start := game.BuiltinKinds().Stats(kind).Speed.Tiles()*leg/2, 0.1+0.1*float64(i%7)
		lancer, runner := d.group(1, game.Lancer, 1, x, y), d.group(2, kind, 1, x+away, y-reach)
		// It is sent farther than it gets, so it never stands still.
		d.send(runner, "move", start, 2*leg, x+away, y+reach+1)
		d.send(runner, "move", start+leg, 2*leg, x+away, y-reach-1)
		d.cast(lancer, 1.5+reload*float64(i)/(side*side), reload, runner)
	}
	return d
}
