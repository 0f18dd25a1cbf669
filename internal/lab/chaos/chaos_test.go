package chaos

import (
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/internal/lab/cluster"
	"example.com/headstart/internal/lab/load"
)

func TestPlanFollowsItsSeedAndGivesEachFaultItsTurn(t *testing.T) {
	n := len(Kinds) * cluster.Size
	plan := Plan(n, Kinds, 1)
	if !slices.Equal(plan, Plan(n, Kinds, 1)) || slices.Equal(plan, Plan(n, Kinds, 2)) {
		t.Error("a plan should change with its seed, and with nothing else")
	}
	distinct := map[Fault]bool{}
	for _, f := range plan {
		distinct[Fault{Kind: f.Kind, Target: f.Target}] = true
	}
	if len(distinct) != n {
		t.Errorf("%d of %d pairs of a kind and a target, in %v", len(distinct), n, plan)
	}
}

func TestLogsShowAResultThatShouldNotHaveBeenReported(t *testing.T) {
	for name, c := range map[string]struct {
		lines []string // each a host's name, and its message
		tick  game.Tick
		want  string
	}{
		"after a takeover":      {[]string{"b room taken over", "a room lost", "b match over"}, 90, ""},
		"after coming back":     {[]string{"a room lost", "a room arrived", "a match over"}, 90, ""},
		"by two hosts":          {[]string{"b room taken over", "b match over", "a match over"}, 90, "when b had already"},
		"by one that is fenced": {[]string{"a room lost", "a match over"}, 90, `after "room lost"`},
		"after a handover":      {[]string{"a room handed over", "a match over"}, 90, `after "room handed over"`},
		"of another tick":       {[]string{"a match over"}, 91, "no client saw"},
	} {
		t.Run(name, func(t *testing.T) {
			var l logs
			for _, line := range c.lines {
				host, message, _ := strings.Cut(line, " ")
				l.add(cluster.Entry{Host: host, Message: message, Room: 7, Match: 3, Tick: c.tick})
			}
			got := strings.Join(l.check([]load.Outcome{{Room: 7, Result: game.Result{Tick: 90}}}), "\n")
			if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestABreakBelongsToTheLastFaultBeforeIt(t *testing.T) {
	at := time.UnixMilli
	breaks := []load.Break{{Since: at(-100)}, {Since: at(600)}, {Since: at(3500)}, {Since: at(5500)}}
	for i := range breaks {
		breaks[i].Gap = 3 * time.Second
	}
	got := byKind(breaks, []blow{{KillHost, at(1000)}, {Outage, at(5000)}})
	if !slices.Equal(got[KillHost], breaks[1:3]) || !slices.Equal(got[Outage], breaks[3:]) {
		t.Errorf("got %v", got)
	}
}
