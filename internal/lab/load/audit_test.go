package load

import (
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/record"
)

// steps is a replay that a test can spoil.
type steps []*online.Recorded

func (s steps) Ticks() (first, last game.Tick) { return s[0].Tick, s[len(s)-1].Tick }

func (s steps) At(tick game.Tick) (*online.Recorded, error) {
	i, found := slices.BinarySearchFunc(s, tick, func(r *online.Recorded, t game.Tick) int { return int(r.Tick - t) })
	if !found {
		i--
	}
	return s[i], nil
}

// played returns a match of ten steps that player 2 resigns, and both its accounts. Each
// player gives an order a second, which the step of that number applies.
func played(t *testing.T) (steps, [2]*account) {
	t.Helper()
	board, err := scenario.LoadMap(scenario.MapNames()[0])
	if err != nil {
		t.Fatal(err)
	}
	world, err := game.NewMatch(game.Setup{Map: board, Teams: []game.Team{1, 2}, TickRate: game.DefaultTickRate})
	if err != nil {
		t.Fatal(err)
	}
	var all steps
	accounts := [2]*account{{client: 1, player: 1}, {client: 2, player: 2}}
	for i := 1; i <= 10; i++ {
		if i == 10 {
			world.Concede(2)
		}
		world.Step(nil)
		step := &online.Recorded{State: new(world.State), Seats: []record.Seat{{Player: 1}, {Player: 2}}}
		for _, a := range accounts {
			o := online.Given{Player: a.player, Verb: game.Rally, To: game.At(float64(i), 5)}
			a.heard = time.Duration(i) * time.Second
			a.orders = append(a.orders, order{o, a.heard})
			a.see(world.Result())
			o.Behind = 3 // which is the host's to fill in
			step.Orders = append(step.Orders, o)
		}
		all = append(all, step)
	}
	return all, accounts
}

func TestAuditFindsEachWayInWhichAMatchCanGoWrong(t *testing.T) {
	other := game.Result{Ending: game.Conceded, Winner: 2, Tick: 10}
	drop := func(s steps) {
		for _, step := range s {
			step.Orders = step.Orders[1:]
		}
	}
	for name, c := range map[string]struct {
		spoil func(s *steps, first *account)
		want  string // or nothing, if all is well
	}{
		"nothing":                    {func(*steps, *account) {}, ""},
		"orders of the last moments": {func(s *steps, _ *account) { drop((*s)[8:]) }, ""},
		"the same on a slow link":    {func(s *steps, a *account) { drop((*s)[7:]); a.roundTrip = time.Second }, ""},
		"orders of the last seconds": {func(s *steps, _ *account) { drop((*s)[7:]) }, "order 8 was lost, though given 2s before"},
		"a lost order":               {func(s *steps, _ *account) { drop((*s)[3:4]) }, "but order 4 was"},
		"a doubled order":            {func(s *steps, _ *account) { (*s)[3].Orders = append((*s)[3].Orders, (*s)[3].Orders[0]) }, "but order 5 was"},
		"the last order doubled":     {func(s *steps, _ *account) { (*s)[9].Orders = append((*s)[9].Orders, (*s)[9].Orders[0]) }, "after all 10 orders"},
		"two orders changed round": {func(s *steps, _ *account) {
			(*s)[3].Orders[0], (*s)[4].Orders[0] = (*s)[4].Orders[0], (*s)[3].Orders[0]
		}, "but order 4 was"},
		"a stand-in's order":           {func(s *steps, a *account) { (*s)[3].Seats[0].Bot, a.orders = true, slices.Delete(a.orders, 3, 4) }, ""},
		"an order that nobody gave":    {func(_ *steps, a *account) { a.orders = slices.Delete(a.orders, 3, 4) }, "but order 4 was"},
		"a gap":                        {func(s *steps, _ *account) { *s = slices.Delete(*s, 3, 5) }, "a gap at tick 4"},
		"no beginning":                 {func(s *steps, _ *account) { *s = (*s)[2:] }, "begins at tick 3"},
		"no end":                       {func(s *steps, _ *account) { *s = (*s)[:9] }, "the replay has no result"},
		"a result unlike the replay's": {func(_ *steps, a *account) { a.results[0] = other }, "saw a win for team 2 at tick 10, but the replay has a win for team 1"},
		"a result for each client":     {func(_ *steps, a *account) { a.results[0] = other }, "client 2: it saw a win for team 1 at tick 10, though the match had a win for team 2"},
		"a second result":              {func(_ *steps, a *account) { a.see(other) }, "client 1: it saw a win for team 2"},
		"a result taken back":          {func(_ *steps, a *account) { a.see(game.Result{}) }, "it saw no result"},
	} {
		t.Run(name, func(t *testing.T) {
			replay, accounts := played(t)
			c.spoil(&replay, accounts[0])
			var a audit
			for _, of := range accounts {
				a.enter(matchKey{7, 1})
				of.check(replay)
				a.file(matchKey{7, 1}, of)
			}
			report := Report{Clients: []Seen{{Played: time.Second}}, Verified: true, Findings: a.findings()}
			var text strings.Builder
			err := report.Write(&text)
			if (err == nil) != (c.want == "") || !strings.Contains(text.String(), c.want) {
				t.Errorf("error %v, and want %q in:\n%s", err, c.want, &text)
			}
		})
	}
}
