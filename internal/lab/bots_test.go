package lab

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/scenario"
)

// The series here are short, so their bounds catch only a gross change.
// docs/balance.md has the commands for the full figures.

func newSeries(t *testing.T, matches int, levels, armies []string) *Series {
	t.Helper()
	return seriesFor(t, []game.Team{1, 2}, matches, levels, armies)
}

func seriesFor(t *testing.T, teams []game.Team, matches int, levels, armies []string) *Series {
	t.Helper()
	seats, err := ParseSeats(game.BuiltinKinds(), len(teams), bot.Normal, levels, armies)
	if err != nil {
		t.Fatal(err)
	}
	s := &Series{Seats: seats, Seed: 1, Matches: matches}
	for _, name := range scenario.MapNames() {
		m, err := scenario.LoadMap(name)
		if err != nil {
			t.Fatal(err)
		}
		s.Setups = append(s.Setups, game.Setup{Map: m, Teams: teams})
	}
	return s
}

func playSeries(t *testing.T, s *Series) (outcomes []Outcome, firstSeatWins int) {
	t.Helper()
	if testing.Short() && s.Matches > 3 {
		t.Skip("plays many whole matches")
	}
	err := s.Play(t.Context(), func(o Outcome) error {
		outcomes = append(outcomes, o)
		if o.Winner == 1 {
			firstSeatWins++
		}
		return nil
	})
	if err != nil || len(outcomes) != s.Matches {
		t.Fatalf("%d outcomes, %v", len(outcomes), err)
	}
	return outcomes, firstSeatWins
}

func TestMirrorMatchesAreEvenAndLastFiveToEightMinutes(t *testing.T) {
	outcomes, wins := playSeries(t, newSeries(t, 21, nil, nil))
	var seconds []float64
	for _, o := range outcomes {
		seconds = append(seconds, o.Seconds)
	}
	slices.Sort(seconds)
	if median := seconds[10]; median < 300 || median >= 480 || wins < 5 || wins > 16 {
		t.Errorf("the median is %v s, and seat 1 won %d of 21", median, wins)
	}
}

// Points show a bad seat in far fewer matches than wins do: a start between two others earns a fifth less.
func TestEachOfThreeSeatsEarnsItsShareBeforeTheTimeLimit(t *testing.T) {
	outcomes, _ := playSeries(t, seriesFor(t, []game.Team{1, 2, 3}, 24, nil, nil))
	var points [3]game.Score
	for _, o := range outcomes {
		for i := range points {
			points[i] += o.Scores[i]
		}
	}
	if late := reachingTheLimit(outcomes); slices.Min(points[:])*100 < slices.Max(points[:])*87 || late > 2 {
		t.Errorf("the seats earned %v, and %d of 24 matches reached the time limit", points, late)
	}
}

func TestFourTeamsFinishBeforeTheTimeLimit(t *testing.T) {
	if outcomes, _ := playSeries(t, seriesFor(t, []game.Team{1, 2, 3, 4}, 6, nil, nil)); reachingTheLimit(outcomes) > 1 {
		t.Errorf("%d of 6 reached it", reachingTheLimit(outcomes))
	}
}

func reachingTheLimit(outcomes []Outcome) (n int) {
	for _, o := range outcomes {
		if o.Ending == endingNames[game.OnTime] {
			n++
		}
	}
	return n
}

func TestHardBeatsEasy(t *testing.T) {
	if _, wins := playSeries(t, newSeries(t, 6, []string{"easy", "hard"}, nil)); wins != 0 {
		t.Errorf("easy won %d of 6", wins)
	}
}

func TestNoSingleKindRoutsAMixedArmy(t *testing.T) {
	for _, kind := range game.BuiltinKinds().Army() {
		name := game.BuiltinKinds().Stats(kind).Name
		if _, wins := playSeries(t, newSeries(t, 9, nil, []string{name, "mixed"})); wins > 7 {
			t.Errorf("%vs alone won %d of 9", name, wins)
		}
	}
}

func TestStartingArmyClearsAWellWithSmallLosses(t *testing.T) {
	for _, setup := range newSeries(t, 0, nil, nil).Setups {
		for i, well := range setup.Map.Wells[:3] { // the others lie beyond these, or by the enemy
			w, err := game.NewMatch(setup)
			if err != nil {
				t.Fatal(err)
			}
			army := []game.UnitID{2, 3, 4, 5, 6}
			w.Step([]game.Order{{Player: 1, Verb: game.AttackMove, Units: army, To: well}})
			for w.Tick < w.Rules.TickRate.Ticks(time.Minute) {
				w.Step(nil)
			}
			left := len(slices.DeleteFunc(army, func(id game.UnitID) bool { return game.Find(w.Units, id) == nil }))
			if owner := w.Status(1).Wells[i].Owner; owner != 1 || left < 4 {
				t.Errorf("%s, well %d: player %d has it, and %d of 5 are left", setup.Map.Name, i, owner, left)
			}
		}
	}
}

func TestMatchOfASeriesCanBeReplayedByItsSeedAndMap(t *testing.T) {
	s := newSeries(t, 3, nil, nil)
	all, _ := playSeries(t, s)
	s.Setups, s.Seed, s.Matches = s.Setups[2:], 3, 1
	if again, _ := playSeries(t, s); !reflect.DeepEqual(again[0], all[2]) {
		t.Errorf("got %+v, then %+v", all[2], again[0])
	}
}

func TestSeriesStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := newSeries(t, 1_000_000, nil, nil).Play(ctx, func(Outcome) error {
		cancel()
		return nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestBadSeatsAreExplained(t *testing.T) {
	for want, lists := range map[string][2][]string{
		"--levels needs one for each of the 2 players, not 1": {{"hard"}, nil},
		"--armies needs one for each of the 2 players, not 1": {nil, {"dart"}},
		`--levels: unknown level "tough"`:                     {{"hard", "tough"}, nil},
		`unknown army "core": choose from mixed, dart,`:       {nil, {"MIXED", "core"}},
	} {
		if _, err := ParseSeats(game.BuiltinKinds(), 2, bot.Normal, lists[0], lists[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSummaryHasARowForEachMapAndOneForAll(t *testing.T) {
	var text strings.Builder
	err := WriteOutcomes(&text, []game.Team{2, 1, 2}, []Outcome{
		{Map: "a", Winner: 1, Seconds: 300, Ending: "points"},
		{Map: "b", Winner: 0, Seconds: 480, Ending: "time"},
	})
	const want = "a 1 100% 0% 0% 5:00 5:00 5:00 100% 0% 0% b 1 0% 0% 100% 8:00 8:00 8:00 0% 0% 100% all 2 50% 0% 50% 5:00 6:30 8:00 50% 0% 50%"
	if err != nil || !strings.HasSuffix(strings.Join(strings.Fields(text.String()), " "), want) {
		t.Errorf("got %v:\n%s", err, &text)
	}
}
