package fleettest

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"example.com/headstart/net/host"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/nettest/rig"
)

func TestHostsShareOneLobby(t *testing.T) {
	test(t, 3, func(w *world) {
		a, b, c := w.servers[0].join("Ada"), w.servers[1].join("Bo"), w.servers[2].join("Cy")
		a.Lobby().Say("<b>hello</b>")
		w.run(500 * ms)
		for _, p := range []*player{a, b, c} {
			equal(t, "the chat", fmt.Sprint(p.Lobby().Messages), "[Ada: <b>hello</b>]")
		}
		w.gather(a, b)
		equal(t, "the guest's host", b.on(), a.on())
		equal(t, "it was shown a lost connection", b.Lobby().Redialling, false)
		w.run(500 * ms)
		equal(t, "people that the third sees", c.Lobby().Rooms[0].People, 2)

		w.servers[2].terminate(time.Second)
		w.servers[2].start()
		w.run(2 * time.Second)
		equal(t, "rooms that a new host lists", len(w.servers[2].join("Di").Lobby().Rooms), 1)
		a.Lobby().LeaveRoom()
		b.Lobby().LeaveRoom()
		w.run(time.Second)
		equal(t, "rooms that are left", len(c.Lobby().Rooms), 0)
	})
}

func TestAHostThatHasMissedBulletinsCatchesUp(t *testing.T) {
	test(t, 2, func(w *world) {
		a, b := w.servers[0].join("Ada"), w.servers[1].join("Bo")
		w.servers[1].plug.Pulled.Store(true)
		a.Lobby().CreateRoom("")
		w.run(2 * time.Second)
		w.servers[1].plug.Pulled.Store(false)
		w.await("the room", 2*time.Second, func() bool { return len(b.Lobby().Rooms) == 1 })
		w.servers[0].kill()
		a.vanish()
		w.await("it to go", 6*time.Second, func() bool { return len(b.Lobby().Rooms) == 0 })
	})
}

// crowd has so many ask for a quick match at once, each at the host that a function picks, and waits for them to play.
func (w *world) crowd(n int, at func(i int) *server) {
	w.t.Helper()
	for i := range n {
		at(i).join(fmt.Sprint("Player ", i)).quiet = true
	}
	for _, p := range w.players {
		p.Lobby().QuickMatch()
	}
	w.awaitPlay(6*time.Second, w.players...)
}

func (w *world) matches() (each []int) {
	for _, s := range w.servers {
		each = append(each, s.Stats().Matches)
	}
	return each
}

func TestQuickMatchIsOneQueue(t *testing.T) {
	test(t, 4, func(w *world) {
		w.crowd(4, func(i int) *server { return w.servers[i] })
		for _, p := range w.players {
			// Word of the room may come just after the match.
			w.await("two people in a room", time.Second, func() bool { return p.Lobby().Room.People == 2 })
		}
	})
}

func TestEqualHostsFillEvenly(t *testing.T) {
	test(t, 3, func(w *world) {
		w.crowd(24, func(int) *server { return w.servers[0] })
		equal(t, "matches", fmt.Sprint(w.matches()), "[4 4 4]")
		equal(t, "why", w.players[0].Lobby().Room.Venue.Code, lobby.VenueEmptiest)
	}, func(s *server) { s.rtt = time.Duration(s.n) * 4 * ms })
}

func TestAMatchStartsWhereItsWorstRoundTripIsLowest(t *testing.T) {
	test(t, 3, func(w *world) {
		// Each player has a host next door, and the third is between them.
		a, b := w.servers[0].join("Ada"), w.servers[1].join("Bo")
		for n, extra := range [][2]time.Duration{{0, 200 * ms}, {160 * ms, 0}, {60 * ms, 80 * ms}} {
			a.lengthen(w.servers[n], extra[0])
			b.lengthen(w.servers[n], extra[1])
		}
		w.gather(a, b)
		w.run(3 * time.Second)
		want := lobby.VenueNearest.About(w.servers[2].address.String(), 180, 260)
		equal(t, "what the room says", a.Lobby().Room.Venue, want)
		w.begin(a, b)
		equal(t, "matches", fmt.Sprint(w.matches()), "[0 0 1]")
		equal(t, "what it says in the match", b.Lobby().Room.Venue, want)
		equal(t, "it is in the chat", b.told(lobby.VenueNearest), true)
	})
}

func TestAMatchGoesToNoHostThatIsFullOrOutOfAPlayersReach(t *testing.T) {
	test(t, 3, func(w *world) {
		w.servers[1].join("Squatter").Lobby().CreateRoom("")
		a, b := w.servers[0].join("Ada"), w.servers[0].join("Bo")
		b.block(w.servers[2], true)
		w.gather(a, b)
		w.begin(a, b)
		equal(t, "matches", fmt.Sprint(w.matches()), "[1 0 0]")
		equal(t, "why", a.Lobby().Room.Venue.Code, lobby.VenueOnly)

		c := w.servers[1].join("Cy")
		c.Lobby().CreateRoom("")
		w.await("a room", 2*time.Second, func() bool { return c.Lobby().Room != nil })
		equal(t, "where a full host sends somebody who wants a room", c.on(), w.servers[2])
	}, func(s *server) {
		if s.options.Limits = (host.Limits{Connections: 9, PerAddress: 9, Rooms: 1}); s.n == 0 {
			s.rtt = 100 * ms
		}
	})
}

func TestARoomOnAHostThatCannotBeReachedSaysSo(t *testing.T) {
	test(t, 2, func(w *world) {
		a, b := w.servers[0].join("Ada"), w.servers[1].join("Bo")
		a.Lobby().CreateRoom("")
		w.run(2 * time.Second)
		b.block(w.servers[0], true)
		b.Lobby().JoinRoom(a.Lobby().Room.ID)
		w.await("the reason", 3*time.Second, func() bool { return b.told(lobby.RoomUnreachable) })
		w.run(time.Second)
		equal(t, "it is in the lobby", b.Err() == nil && !b.Lobby().Redialling && len(b.Lobby().Rooms) == 1, true)
	})
}

func TestAMatchStartsWhereItIsWhileTheStoreIsDown(t *testing.T) {
	test(t, 2, func(w *world) {
		a, b := w.servers[0].join("Ada"), w.servers[1].join("Bo")
		w.gather(a, b)
		w.run(2 * time.Second)
		w.memory.Down.Store(true)
		w.begin(a, b)
		equal(t, "why", a.Lobby().Room.Venue.Code, lobby.VenueUnmoved)
		w.wantOnce(a, b)
	}, func(s *server) { s.rtt = time.Duration(1-s.n) * 100 * ms })
}

func TestTheListOfRoomsIsPaged(t *testing.T) {
	test(t, 2, func(w *world) {
		const rooms = lobby.RoomsPerPage + 3
		browser := w.servers[0].join("Browser")
		for i := range rooms {
			w.servers[i%2].join(fmt.Sprint("Player ", i), instant).Lobby().CreateRoom("")
		}
		w.run(time.Second)
		l := browser.Lobby()
		first := slices.Clone(l.Rooms)
		equal(t, "the first page", [3]int{l.Page, l.Pages, len(first)}, [3]int{0, 2, lobby.RoomsPerPage})
		l.ShowPage(7)
		w.run(500 * ms)
		equal(t, "the last page", [3]int{l.Page, l.Pages, len(l.Rooms)}, [3]int{1, 2, 3})
		equal(t, "it goes on from the first", l.Rooms[0].ID > first[len(first)-1].ID, true)
	}, func(s *server) { s.options.Limits = host.Limits{Connections: 200, PerAddress: 200, Rooms: 100} })
}

func TestAClientTrustsOnlyTheKeyThatItWasToldOf(t *testing.T) {
	test(t, 2, func(w *world) {
		a, b := w.duel()
		other := w.servers[1-a.on().n]
		other.kill()
		impostor, err := host.Listen(other.game, host.Options{Socket: w.network.HostSocketAt(other.address), Lobby: true})
		w.check(err)
		rig.Serve(w.t, impostor)
		a.on().kill()
		w.run(20 * time.Second)
		equal(t, "clients that it has", impostor.Stats().Clients, 0)
		equal(t, "they are still looking", a.frame.Redialling && b.frame.Redialling, true)
	})
}

func TestAQuickMatchIsFoundPastAHostThatCannotBeReached(t *testing.T) {
	test(t, 3, func(w *world) {
		a, b, c := w.servers[0].join("Ada"), w.servers[1].join("Bo"), w.servers[2].join("Cy")
		b.block(w.servers[0], true)
		for _, p := range w.players {
			p.Lobby().QuickMatch()
			w.run(500 * ms)
		}
		w.await("a match", 15*time.Second, func() bool { return c.playing() && (a.playing() || b.playing()) })
	})
}
