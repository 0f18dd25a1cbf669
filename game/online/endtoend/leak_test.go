package endtoend

import (
	"runtime"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
	"example.com/headstart/net/nettest/rig"
)

// visit has one client join, chat, play a moment of a match, and quit or be cut off.
func (m *match) visit(quits bool) {
	path := link.New(link.Conditions{}, 1)
	c, err := online.Dial(m.t.Context(), client.Options{
		Address: m.host.JoinString(rig.HostAddress.String()), Socket: m.network.ClientSocket, Link: path,
	})
	if err != nil {
		m.t.Error(err)
		return
	}
	defer c.Close()
	c.Lobby().Say("hello")
	c.Lobby().QuickMatch()
	for frames := 0; c.Frame() == nil; frames++ {
		if frames == 100 {
			m.t.Errorf("no match started: %v, %q", c.Err(), c.Lobby().Messages)
			return
		}
		time.Sleep(30 * ms)
	}
	if !quits {
		path.Cut(time.Hour)
	}
}

func TestAThousandJoinsAndLeavesLeaveNothingBehind(t *testing.T) {
	joins := 1000
	if testing.Short() {
		joins = 50
	}
	synctest.Test(t, func(t *testing.T) {
		m := newLobby(t, func(o *online.HostOptions) { o.Logger, o.OnTick = nil, nil })
		churn := func(joins int) (goroutines int, heap uint64) {
			for batch := range joins / 10 {
				var visitors sync.WaitGroup
				for i := range 10 {
					visitors.Go(func() { m.visit(batch%20 > 0 || i > 0) })
				}
				visitors.Wait()
			}
			time.Sleep(3 * time.Minute)
			synctest.Wait()
			var memory runtime.MemStats
			runtime.GC()
			runtime.GC() // pools take two
			runtime.ReadMemStats(&memory)
			return runtime.NumGoroutine(), memory.HeapAlloc
		}
		goroutines, heap := churn(100)
		goroutinesAfter, heapAfter := churn(joins)
		t.Logf("figure: %d goroutines and %d kB before, %d and %d kB after", goroutines, heap/1000, goroutinesAfter, heapAfter/1000)
		atMost(t, "goroutines", goroutinesAfter, goroutines)
		atMost(t, "heap", heapAfter, heap+300_000)
		stats := m.host.Stats()
		equal(t, "clients and rooms", [...]int{stats.Clients, stats.Rooms}, [2]int{})
	})
}
