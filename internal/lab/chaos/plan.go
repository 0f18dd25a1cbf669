package chaos

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"example.com/headstart/internal/lab/cluster"
)

// Kind is what a fault does, and to which sort of process.
type Kind string

// The kinds. To kill is SIGKILL, to stop is SIGTERM, and to freeze is SIGSTOP and later SIGCONT.
const (
	KillHost   Kind = "kill-host"
	StopHost   Kind = "stop-host"
	FreezeHost Kind = "freeze-host"
	KillNode   Kind = "kill-nats"
	StopNode   Kind = "stop-nats"
	FreezeNode Kind = "freeze-nats"
	// Outage kills all three nodes at once.
	Outage Kind = "kill-all-nats"
)

// Kinds has them all.
var Kinds = []Kind{KillHost, StopHost, FreezeHost, KillNode, StopNode, FreezeNode, Outage}

// ParseKinds reads their names, with commas between.
func ParseKinds(list string) (kinds []Kind, err error) {
	for name := range strings.SplitSeq(list, ",") {
		kind := Kind(strings.ToLower(strings.TrimSpace(name)))
		if !slices.Contains(Kinds, kind) {
			return nil, fmt.Errorf("no fault is called %q: choose from %v", name, Kinds)
		}
		kinds = append(kinds, kind)
	}
	return kinds, nil
}

// A fault lasts for between these. Some are over before anyone takes a room over, and some outlast an election.
const shortestFault, longestFault = 500 * time.Millisecond, 8 * time.Second

// Fault is one step of a plan.
type Fault struct {
	Kind Kind
	// Target is an index among the hosts, or the nodes.
	Target int
	// Lasts is the time until the process is started again, or thawed.
	Lasts time.Duration
}

// Plan returns n faults. Kinds are dealt like cards, as are each kind's targets: none comes
// again until all have had their turn. So three faults of one kind go round the three hosts.
func Plan(n int, kinds []Kind, seed uint64) []Fault {
	rng := rand.New(rand.NewPCG(seed, 0))
	deal := func(deck *[]int, size int) int {
		if len(*deck) == 0 {
			*deck = rng.Perm(size)
		}
		card := (*deck)[0]
		*deck = (*deck)[1:]
		return card
	}
	var order []int
	targets := make([][]int, len(kinds))
	plan := make([]Fault, n)
	for i := range plan {
		k := deal(&order, len(kinds))
		lasts := shortestFault + time.Duration(rng.Int64N(int64(longestFault-shortestFault)))
		plan[i] = Fault{kinds[k], deal(&targets[k], cluster.Size), lasts.Round(100 * time.Millisecond)}
	}
	return plan
}
