package fleettest

import (
	"fmt"
	"testing"
	"time"

	"example.com/headstart/net/host"
)

func TestAShortOutageCostsNobodyTheirPlaceInARoom(t *testing.T) {
	for _, hosts := range []int{1, 3} {
		for d := 2000 * ms; d < 10*time.Second; d += 600 * ms {
			t.Run(fmt.Sprint(hosts, "-", d), func(t *testing.T) {
				test(t, hosts, func(w *world) {
					a, b := w.servers[0].join("Ada"), w.servers[0].join("Bo")
					w.gather(a, b)
					w.run(3 * time.Second)
					a.link.Cut(d)
					w.run(d + 8*time.Second)
					if a.Lobby().Room == nil {
						t.Errorf("she is out of the room, and was told %q", a.Lobby().Messages)
					}
				})
			})
		}
	}
}

func TestNobodyWaitsForAQuickMatchWithSomebodyWhoHasGone(t *testing.T) {
	test(t, 1, func(w *world) {
		s := w.servers[0]
		a := s.join("Ada")
		a.Lobby().QuickMatch()
		w.run(time.Second)
		a.vanish()
		s.kill()
		s.start()
		b, c := s.join("Bo"), s.join("Cy")
		b.Lobby().QuickMatch()
		w.run(time.Second)
		c.Lobby().QuickMatch()
		w.run(12 * time.Second)
		if !b.playing() {
			t.Errorf("Bo is in %+v", b.Lobby().Room.Slots)
		}
	})
}

func TestRequestsCauseOnlySoManyWrites(t *testing.T) {
	test(t, 2, func(w *world) {
		a := w.servers[0].join("Ada")
		a.Lobby().CreateRoom("")
		w.run(time.Second)
		n := w.servers[0].Stats().Fleet.Stored
		for i := range 166 {
			a.Lobby().SetChoice(0, i%2)
			w.run(60 * ms)
		}
		atMost(t, "writes in 10 s", w.servers[0].Stats().Fleet.Stored-n, 50)
	})
}

func TestOneAddressCannotFillAnotherHostWithRooms(t *testing.T) {
	test(t, 2, func(w *world) {
		for i := range 8 {
			a := w.servers[0].join(fmt.Sprint("Ada", i), instant)
			a.lengthen(w.servers[0], 60*ms)
			w.run(1500 * ms)
			a.Lobby().CreateRoom("")
			w.run(500 * ms)
			if a.Lobby().Room == nil {
				break
			}
			a.block(w.servers[1], true)
			a.Lobby().SetReady(true)
			w.run(500 * ms)
			a.Close()
			w.players = nil
			w.run(500 * ms)
		}
		atMost(t, "rooms of one address on host 1", w.servers[1].Stats().Rooms, 3)
	}, func(s *server) {
		s.options.Limits = host.Limits{Connections: 100, PerAddress: 3, Rooms: 100}
		s.rtt = time.Duration(1-s.n) * 100 * ms
	})
}

func TestAHostLearnsAtOnceThatAQuietRoomHasBeenTaken(t *testing.T) {
	test(t, 2, func(w *world) {
		old := w.servers[0]
		a, b := old.join("Ada"), old.join("Bo")
		w.gather(a, b)
		w.run(time.Second)
		old.plug.Pulled.Store(true)
		a.block(old, true)
		w.await("a to move", 8*time.Second, func() bool { return w.logged("taken over") == 1 })
		old.plug.Pulled.Store(false)
		w.run(15 * time.Second)
		equal(t, "together", a.on() == b.on() && b.Lobby().Room != nil, true)
	})
}

func TestLeavingIsNotLostWithAHost(t *testing.T) {
	test(t, 2, func(w *world) {
		a, _ := w.duel()
		a.on().kill()
		w.run(500 * ms)
		a.Lobby().LeaveRoom()
		w.run(8 * time.Second)
		equal(t, "still playing after leaving", a.playing(), false)
	})
}

func TestNothingIsLeftOfARoomThatClosedAfterARestart(t *testing.T) {
	test(t, 1, func(w *world) {
		a, b := w.duel()
		w.finish(a, b)
		a.Lobby().ReturnToRoom()
		w.run(time.Second)
		w.servers[0].terminate(time.Second)
		w.servers[0].start()
		w.run(4 * time.Second)
		a.Lobby().LeaveRoom()
		b.Lobby().LeaveRoom()
		w.run(5 * time.Second)
		w.servers[0].terminate(time.Second)
		w.servers[0].start()
		w.run(time.Second)
		if k := w.stored(""); len(k) > 0 {
			t.Errorf("left: %q", k)
		}
	})
}
