package load

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
)

// Report is what the clients of a load saw.
type Report struct {
	Clients []Seen
	// Verified says that the load had [Load.Verify]. Without that, no order or replay is in the findings.
	Verified bool
	Findings
}

// Seen is what one client saw.
type Seen struct {
	Matches, Orders int
	// Ticks is how far its matches got, in the time Played. Ticks that were played twice count once.
	Ticks  game.Tick
	Played time.Duration
	Breaks []Break
	Stats  client.Stats // of its last match
}

// Breaks sums up some breaks. Those that were waits for a result count only in LongestForResult.
// The medians are of those with a move or a step back, since a busy machine makes many short gaps of its own.
type Breaks struct {
	LongestForResult        time.Duration
	Count, Moves            int
	MedianGap, LongestGap   time.Duration
	MedianBack, LongestBack time.Duration
}

// Sum returns the figures of some breaks, to a hundredth of a second.
func Sum(breaks []Break) (sum Breaks) {
	var gaps, backs []time.Duration
	for _, b := range breaks {
		gap := b.Gap.Round(10 * time.Millisecond)
		if b.ForResult {
			sum.LongestForResult = max(sum.LongestForResult, gap)
			continue
		}
		back := b.Back.Round(10 * time.Millisecond)
		sum.Count, sum.LongestGap, sum.LongestBack = sum.Count+1, max(sum.LongestGap, gap), max(sum.LongestBack, back)
		if b.Moved || back > 0 {
			gaps, backs = append(gaps, gap), append(backs, back)
		}
		if b.Moved {
			sum.Moves++
		}
	}
	if len(gaps) > 0 {
		sum.MedianGap, sum.MedianBack = median(gaps), median(backs)
	}
	return sum
}

func median[T float64 | time.Duration](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// Breaks returns those of all clients.
func (r *Report) Breaks() (all []Break) {
	for _, seen := range r.Clients {
		all = append(all, seen.Breaks...)
	}
	return all
}

// Write writes the figures as a table, and then the faults. It fails if there are any, or if nobody played.
func (r *Report) Write(w io.Writer) error {
	var rates []float64
	var trips []time.Duration
	var orders, late int
	for _, seen := range r.Clients {
		if seen.Played > 0 {
			rates, trips = append(rates, float64(seen.Ticks)/seen.Played.Seconds()), append(trips, seen.Stats.RoundTrip.Round(100*time.Microsecond))
			orders, late = orders+seen.Orders, late+seen.Stats.LateOrders
		}
	}
	if len(rates) == 0 {
		return errors.New("no client got into a match in the time")
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "clients that played\t%d of %d\n", len(rates), len(r.Clients))
	fmt.Fprintf(table, "ticks a second\t%.1f median, %.1f least\n", median(rates), slices.Min(rates))
	fmt.Fprintf(table, "round trip\t%v median, %v most\n", median(trips), slices.Max(trips))
	fmt.Fprintf(table, "orders\t%d, of which %d late in the last match\n", orders, late)
	breaks := Sum(r.Breaks())
	fmt.Fprintf(table, "moves to another host\t%d\n", breaks.Moves)
	if breaks.LongestGap < leastGap {
		fmt.Fprintf(table, "longest gap in play\tunder %v\n", leastGap.Round(time.Millisecond))
	} else {
		fmt.Fprintf(table, "longest gap in play\t%v\n", breaks.LongestGap)
	}
	fmt.Fprintf(table, "longest step back\t%v\n", breaks.LongestBack)
	if breaks.LongestForResult > 0 {
		fmt.Fprintf(table, "longest wait for a result\t%v\n", breaks.LongestForResult)
	}
	if r.Verified {
		pairs := len(slices.DeleteFunc(slices.Clone(r.Outcomes), func(o Outcome) bool { return o.Clients < 2 }))
		fmt.Fprintf(table, "matches checked\t%d, of which %d by two clients\n", len(r.Outcomes), pairs)
		fmt.Fprintf(table, "orders applied once\t%d\n", r.Applied)
		fmt.Fprintf(table, "checks that failed\t%d\n", len(r.Faults))
	}
	for _, fault := range r.Faults {
		fmt.Fprintln(table, fault)
	}
	if err := table.Flush(); err != nil || len(r.Faults) == 0 {
		return err
	}
	return fmt.Errorf("checks that failed: %d", len(r.Faults))
}
