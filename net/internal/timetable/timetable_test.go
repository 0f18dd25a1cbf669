package timetable

import (
	"testing"
	"time"

	"example.com/headstart/net/internal/wire"
)

const second = time.Second

func TestMatchTimeStandsStillInEachPauseWhateverWordIsLostOrLate(t *testing.T) {
	first, cut := wire.Pause{Tick: 100, Length: 600}, wire.Pause{Tick: 100, Length: 50}
	next := wire.Pause{Tick: 200, Length: 30, Before: 50}
	for name, words := range map[string][]wire.Pause{
		"in order":     {first, cut, next},
		"one lost":     {first, next},
		"out of order": {cut, first, next, first, cut},
	} {
		table := Table{Rate: 10}
		for _, p := range words {
			table.Enter(p)
		}
		for host, want := range map[int]int{9: 9, 10: 10, 14: 10, 15: 10, 16: 11, 25: 20, 28: 20, 30: 22} {
			if got := table.Match(time.Duration(host) * second); got != time.Duration(want)*second {
				t.Errorf("%s: the match's time at %d s is %v, want %d s", name, host, got, want)
			}
		}
		got := [...]time.Duration{table.Due(100), table.Leaves(100), table.Due(110), table.Leaves(110), table.Left(26 * second), table.Left(29 * second)}
		if want := [...]time.Duration{10 * second, 15 * second, 16 * second, 16 * second, 2 * second, 0}; got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestALateComerCountsThePausesThatItMissed(t *testing.T) {
	table := Table{Rate: 10}
	table.Enter(wire.Pause{Tick: 200, Length: 30, Before: 50})
	if due, match := table.Due(190), table.Match(24*second); due != 24*second || match != 19*second {
		t.Errorf("tick 190 is due at %v, and the match's time at 24 s is %v", due, match)
	}
}
