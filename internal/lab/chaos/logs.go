package chaos

import (
	"fmt"
	"slices"
	"sync"

	"example.com/headstart/internal/lab/cluster"
	"example.com/headstart/internal/lab/load"
	"example.com/headstart/net/lobby"
)

// logs gathers what the hosts say of rooms. It is safe for concurrent use.
type logs struct {
	mu      sync.Mutex
	entries []cluster.Entry // each host's in its own order
}

func (l *logs) add(e cluster.Entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if e.Room != 0 {
		l.entries = append(l.entries, e)
	}
}

func (l *logs) count(message string) (n int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, e := range l.entries {
		if e.Message == message {
			n++
		}
	}
	return n
}

// check returns a line for each result that a host should not have reported. A host that
// is killed between storing a result and logging it reports none, which is no fault.
func (l *logs) check(seen []load.Outcome) (faults []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	type holding struct {
		host string
		room lobby.RoomID
	}
	gone, reporter := map[holding]string{}, map[int64]string{}
	for _, e := range l.entries {
		switch h := (holding{e.Host, e.Room}); e.Message {
		case cluster.Lost, cluster.HandedOver:
			gone[h] = e.Message
		case cluster.Arrived, cluster.TakenOver:
			delete(gone, h)
		case cluster.MatchOver:
			blame := func(how string) {
				faults = append(faults, fmt.Sprintf("%s reported match %d of room %d over %s", e.Host, e.Match, e.Room, how))
			}
			if first, again := reporter[e.Match]; again {
				blame("when " + first + " had already")
			}
			if why, is := gone[h]; is {
				blame(fmt.Sprintf("after %q", why))
			}
			if !slices.ContainsFunc(seen, func(o load.Outcome) bool { return o.Room == e.Room && o.Result.Tick == e.Tick }) {
				blame(fmt.Sprintf("at tick %d, which no client saw", e.Tick))
			}
			reporter[e.Match] = e.Host
		}
	}
	return faults
}
