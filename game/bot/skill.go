package bot

import (
	"time"

	"example.com/headstart/game"
)

// percent is a share, or a ratio, in hundredths.
type percent int32

// skill is all that sets one level apart from another.
type skill struct {
	reaction time.Duration // between thoughts, on average
	pace     int           // orders a minute that it can keep up
	opening  time.Duration // it stays at home for this long
	truce    time.Duration // it leaves Cores alone for this long

	dawdle  time.Duration // how long its production stands idle after each unit
	army    percent       // of the supply cap: the most that it fields
	counter percent       // how much of its mix answers what it has seen

	fronts  int     // how many squads may pursue goals of their own
	scouts  int     // how many single units roam
	nerve   percent // the odds under which it leaves a fight; zero if it never does
	marches bool    // it keeps a squad together on the way
	focuses bool    // it picks targets

	reflex  time.Duration // from the start of a Barrage or a Slam until it dodges
	casts   percent       // how often it sees that an ability could be used
	slip    game.Fixed    // the most that its aim is off, each way
	leads   percent       // how much of a target's movement it allows for
	clump   int           // the fewest enemies that are worth a Barrage or a Slam
	careful bool          // it minds what is in the way, and chooses whom to rush
	alarm   percent       // how much of its Core it loses before it recalls the army
	rescues bool          // it recalls a squad that is being cut down
}

var skills = [...]skill{
	Easy: {
		reaction: 2 * time.Second, pace: 30, opening: 25 * time.Second, truce: 5 * time.Minute,
		dawdle: 4 * time.Second, army: 40,
		fronts: 1,
		reflex: 1300 * time.Millisecond, casts: 15, slip: game.Tile * 3 / 2, clump: 1, alarm: 50,
	},
	Normal: {
		reaction: time.Second, pace: 90, opening: 10 * time.Second, truce: 4 * time.Minute,
		army: 100, counter: 90,
		fronts: 2, scouts: 1, nerve: 60, marches: true,
		reflex: 600 * time.Millisecond, casts: 40, slip: game.Tile * 3 / 4, leads: 50, clump: 2, careful: true, alarm: 20, rescues: true,
	},
	Hard: {
		reaction: 400 * time.Millisecond, pace: 180,
		army: 100, counter: 100,
		fronts: 3, scouts: 2, nerve: 75, marches: true, focuses: true,
		reflex: 200 * time.Millisecond, casts: 100, slip: game.Tile / 2, leads: 100, clump: 2, careful: true, alarm: 5, rescues: true,
	},
}
