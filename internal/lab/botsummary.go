package lab

import (
	"fmt"
	"io"
	"math"
	"slices"
	"text/tabwriter"

	"example.com/headstart/game"
)

// WriteOutcomes writes a table of a series, with a row for each map and, if
// there are several, one for them all.
func WriteOutcomes(w io.Writer, teams []game.Team, outcomes []Outcome) error {
	teams = slices.Compact(slices.Sorted(slices.Values(teams)))
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "map\tmatches\t")
	for _, team := range teams {
		fmt.Fprintf(table, "team %d\t", team)
	}
	fmt.Fprintln(table, "drawn\tshortest\tmedian\tlongest\ton points\tlast Core\ton time")

	var maps []string
	byMap := map[string][]Outcome{}
	for _, o := range outcomes {
		if byMap[o.Map] == nil {
			maps = append(maps, o.Map)
		}
		byMap[o.Map] = append(byMap[o.Map], o)
	}
	for _, name := range maps {
		writeOutcomeRow(table, name, teams, byMap[name])
	}
	if len(maps) > 1 {
		writeOutcomeRow(table, "all", teams, outcomes)
	}
	return table.Flush()
}

func writeOutcomeRow(w io.Writer, name string, teams []game.Team, outcomes []Outcome) {
	var wins [game.MaxPlayers + 1]int
	var seconds []float64
	endings := map[string]int{}
	for _, o := range outcomes {
		wins[o.Winner]++
		endings[o.Ending]++
		seconds = append(seconds, o.Seconds)
	}
	slices.Sort(seconds)
	n := len(outcomes)
	share := func(count int) string { return fmt.Sprintf("%.0f%%", 100*float64(count)/float64(n)) }

	fmt.Fprintf(w, "%s\t%d\t", name, n)
	for _, team := range teams {
		fmt.Fprintf(w, "%s\t", share(wins[team]))
	}
	fmt.Fprintf(w, "%s\t%s\t%s\t%s\t", share(wins[0]), clock(seconds[0]), clock((seconds[(n-1)/2]+seconds[n/2])/2), clock(seconds[n-1]))
	fmt.Fprintf(w, "%s\t%s\t%s\n", share(endings[endingNames[game.OnPoints]]),
		share(endings[endingNames[game.LastCore]]), share(endings[endingNames[game.OnTime]]))
}

func clock(seconds float64) string {
	whole := int(math.Round(seconds))
	return fmt.Sprintf("%d:%02d", whole/60, whole%60)
}
