package load

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.com/headstart/game"
)

func TestProgressTellsAMoveAsOneBreak(t *testing.T) {
	for name, hostChangesAt := range map[string]int{"the host first": 25, "both at once": 30, "the tick first": 31} {
		t.Run(name, func(t *testing.T) {
			// Play stops at tick 57, and goes on from tick 27 in frame 30.
			var seen Seen
			p, start := progress{rate: 30}, time.Unix(1, 0)
			for frame := range 41 {
				tick, host := game.Tick(3*min(frame, 19)), "a"
				if frame >= 30 {
					tick = game.Tick(27 + 3*(frame-30))
				}
				if frame >= hostChangesAt {
					host = "b"
				}
				p.hear(&seen, start.Add(time.Duration(frame)*100*time.Millisecond), tick, host, false)
			}
			want := Seen{
				Ticks: 57, Played: 4 * time.Second,
				Breaks: []Break{{Since: start.Add(1900 * time.Millisecond), Gap: 1100 * time.Millisecond, Back: time.Second, Moved: true}},
			}
			if diff := cmp.Diff(want, seen); diff != "" {
				t.Error(diff)
			}
			if got := p.heard.Round(time.Millisecond); got != 3*time.Second {
				t.Errorf("heard %v of play, want 3s", got)
			}
		})
	}
}

func TestAWaitForTheResultIsToldApartFromAGapInPlay(t *testing.T) {
	var seen Seen
	p := progress{rate: 30}
	for i, second := range []int64{1, 2, 7} {
		p.hear(&seen, time.Unix(second, 0), game.Tick(i), "a", second == 7)
	}
	want := Breaks{Count: 1, LongestGap: time.Second, LongestForResult: 5 * time.Second}
	if got := Sum(seen.Breaks); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
