package bot

import "time"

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
	margin  percent // the odds that it wants before it seeks a fight
	nerve   percent // the odds under which it leaves one; zero if it never does
	marches bool    // it keeps a squad together on the way
	focuses bool    // it picks targets
}

var skills = [...]skill{
	Easy: {
		reaction: 2 * time.Second, pace: 20, opening: 25 * time.Second, truce: 5 * time.Minute,
		dawdle: 4 * time.Second, army: 40,
		fronts: 1, margin: 100,
	},
	Normal: {
		reaction: time.Second, pace: 60, opening: 10 * time.Second, truce: 4 * time.Minute,
		army: 100, counter: 90,
		fronts: 2, scouts: 1, margin: 120, nerve: 60, marches: true,
	},
	Hard: {
		reaction: 400 * time.Millisecond, pace: 180,
		army: 100, counter: 100,
		fronts: 3, scouts: 2, margin: 120, nerve: 75, marches: true, focuses: true,
	},
}
