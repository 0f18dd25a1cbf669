package sim_test

import (
	"testing"

	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

func TestThePastHasAnEntityWhereAClientWouldHaveDrawnIt(t *testing.T) {
	type runner struct {
		ID    uint32      `net:"id"`
		Pos   predict.Vec `net:"position,step=1"`
		Jumps int         `net:"jump"`
	}
	list := &replicate.Tracked[[]runner, runner]{Of: func(s *[]runner) *[]runner { return s }}
	schema, err := replicate.NewSchema(30, list)
	if err != nil {
		t.Fatal(err)
	}

	// Runner 1 goes 1 east on each tick, and jumps 50 south on tick 90.
	// Runner 2 is there from tick 95 to 97. The step of tick 100 is being taken.
	past, runners := sim.NewPast(30), []runner{{ID: 1}}
	for tick := range predict.Tick(100) {
		switch runners[0].Pos.X = float64(tick); tick {
		case 90:
			runners[0].Pos.Y, runners[0].Jumps = 50, 1
		case 95:
			runners = append(runners, runner{ID: 2, Pos: predict.Vec{X: 7}})
		case 98:
			runners = runners[:1]
		}
		sim.Record(past, tick, schema, list, &runners)
	}

	for name, c := range map[string]struct {
		id     replicate.ID
		behind predict.Moment
		want   predict.Vec // zero if it was not there
	}{
		"within this step":      {1, 0.25, predict.Vec{X: 99, Y: 50}},
		"between two ticks":     {1, 3.5, predict.Vec{X: 96.5, Y: 50}},
		"on the tick of a jump": {1, 10, predict.Vec{X: 90, Y: 50}},
		"just before the jump":  {1, 10.5, predict.Vec{X: 89}},
		"as far back as it may": {1, predict.Moment(30 * predict.MaxRewind.Seconds()), predict.Vec{X: 70}},
		"before its spawn":      {id: 2, behind: 5.5},
		"on its last tick":      {2, 2.5, predict.Vec{X: 7}},
		"after its removal":     {id: 2, behind: 2},
	} {
		if got, there := past.Where(c.id, c.behind); got != c.want || there != (c.want != predict.Vec{}) {
			t.Errorf("%s: %v, %t; want %v", name, got, there, c.want)
		}
	}
}
