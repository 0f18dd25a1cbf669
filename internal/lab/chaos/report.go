package chaos

import (
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"example.com/headstart/internal/lab/cluster"
	"example.com/headstart/internal/lab/load"
)

// foreshadow is by how much a long break may seem to begin before its fault. It is timed
// from a client's last frame with news, and on a busy machine those are far apart.
const foreshadow = time.Second

// Report is what came of a trial.
type Report struct {
	load  *load.Report
	logs  logs
	blows []blow
}

// blow is a fault that was begun.
type blow struct {
	kind Kind
	at   time.Time
}

// byKind puts each break down to the last fault before it. Those before the first have no kind.
func byKind(breaks []load.Break, blows []blow) map[Kind][]load.Break {
	sorted := map[Kind][]load.Break{}
	for _, b := range breaks {
		var kind Kind
		for _, blow := range blows {
			if blow.at.Before(b.Since.Add(min(b.Gap/2, foreshadow))) {
				kind = blow.kind
			}
		}
		sorted[kind] = append(sorted[kind], b)
	}
	return sorted
}

// Write writes what the clients saw of each kind of fault, and then [load.Report.Write]. It fails if any check did.
func (r *Report) Write(w io.Writer) error {
	breaks, counts := byKind(r.load.Breaks(), r.blows), map[Kind]int{}
	for _, b := range r.blows {
		counts[b.kind]++
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "fault\ttimes\tbreaks\tmoves\tmedian gap\tlongest gap\tmedian back\tlongest back\tlongest for a result")
	for _, kind := range Kinds {
		if sum := load.Sum(breaks[kind]); counts[kind] > 0 {
			fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%v\t%v\t%v\t%v\t%v\n",
				kind, counts[kind], sum.Count, sum.Moves, sum.MedianGap, sum.LongestGap, sum.MedianBack, sum.LongestBack, sum.LongestForResult)
		}
	}
	fmt.Fprintln(table, "\nin the hosts' logs")
	for _, message := range []string{cluster.MatchStarted, cluster.MatchOver, cluster.HandedOver, cluster.Arrived, cluster.TakenOver, cluster.Lost} {
		fmt.Fprintf(table, "%s\t%d\n", message, r.logs.count(message))
	}
	fmt.Fprintln(table)
	if err := table.Flush(); err != nil {
		return err
	}
	return r.load.Write(w)
}
