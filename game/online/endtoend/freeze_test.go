package endtoend

import (
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// freezer is a route whose ends can freeze, as a process does that is stopped or
// swapped out. Unlike one that only misses frames, it reads no packet until it
// thaws, and then takes all that came meanwhile to have just arrived.
type freezer struct {
	oneWay time.Duration

	mu         sync.Mutex
	host       bool // which end
	thaw, last time.Time
}

func (f *freezer) freeze(host bool, d time.Duration) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.host, f.thaw = host, time.Now().Add(d)
}

func (f *freezer) meddle(fromHost bool) (delay time.Duration, lost bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case fromHost == f.host:
		return f.oneWay, time.Now().Before(f.thaw)
	case time.Until(f.thaw) > f.oneWay:
		if f.last = f.last.Add(time.Microsecond); f.last.Before(f.thaw) { // they keep their order
			f.last = f.thaw
		}
		return time.Until(f.last), false
	}
	return f.oneWay, false
}

func TestAClientIsCurrentASecondAfterEitherEndFreezes(t *testing.T) {
	rtts := []time.Duration{200 * ms, 20 * ms, 400 * ms}
	if testing.Short() {
		rtts = rtts[:1]
	}
	for _, end := range []string{"client", "host"} {
		for _, rtt := range rtts {
			for _, d := range []time.Duration{150 * ms, 300 * ms, time.Second, 3080 * ms, 3200 * ms, 4 * time.Second, 8 * time.Second} {
				t.Run(fmt.Sprintf("the %s for %v at %v", end, d, rtt), func(t *testing.T) {
					synctest.Test(parallel(t), func(t *testing.T) {
						m, route := newMatch(t, race), &freezer{oneWay: rtt / 2}
						m.network.Meddle(route.meddle)
						p := m.join(setup{})
						m.run(4 * time.Second)
						lead, age := p.standing()

						if route.freeze(end == "host", d); end == "host" {
							m.stallHost(d)
						} else {
							p.stall(d)
						}
						m.run(d)
						if end == "host" && d > 6*time.Second {
							m.run(3 * rtt) // the client has dialled again by now, and may have to take its seat back
						}
						for range 3 {
							m.run(time.Second)
							leadNow, ageNow := p.standing()
							between(t, "lead", leadNow, lead-rate.Duration(1), lead+rate.Duration(1))
							between(t, "remote age", ageNow, age-rate.Duration(1), age+rate.Duration(1))
						}
					})
				})
			}
		}
	}
}
