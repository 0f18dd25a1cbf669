package endtoend

import (
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/net/nettest/rig"
)

// darts counts p's, as the host has them.
func (p *player) darts() (n int) {
	for _, u := range p.match.truth.at(p.match.truth.tick()) {
		if u.Player == p.view.Player && u.Kind == game.Dart {
			n++
		}
	}
	return n
}

func (p *player) build() {
	p.match.t.Helper()
	check(p.match.t, p.Order(game.Order{Verb: game.Build, Kind: game.Dart}))
}

// restart joins again from the machine of a player who was killed, and takes the seat on offer.
func (m *match) restart(s setup) *player {
	m.t.Helper()
	p := m.join(s)
	if p.Lobby().Offer == "" {
		m.t.Fatalf("%s is offered no seat", s.name)
	}
	p.Lobby().Reclaim()
	m.await("the seat", 2*time.Second, func() bool { return p.view != nil })
	return p
}

func TestAnAwfulLinkThatFallsSilentHoldsUpNobodyAndShowsAsLagging(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.face(person("Ada"), person("Bo"))
		awful := link.Conditions{RTT: 800 * ms, Loss: 0.2}
		ada.undisturbed(func() { bo.link.Set(awful); time.Sleep(15 * time.Second) })
		for _, p := range []*player{ada, bo} {
			equal(t, "who is lagging", [...]bool{p.view.Seats[1].Lagging, p.view.Seats[2].Lagging}, [...]bool{false, true})
		}
		ada.undisturbed(func() { bo.link.Cut(10 * time.Second); time.Sleep(3 * time.Second) })
		equal(t, "the silent one is lagging", ada.view.Seats[2].Lagging, true)
		equal(t, "and knows it", bo.view.Redialling, true)
		ada.undisturbed(func() { time.Sleep(25 * time.Second) })
		check(t, bo.Err())

		bo.link.Set(person("").link)
		m.await("the link to recover", 15*time.Second, func() bool {
			return ada.view.Seats[2] == client.Seat{Name: "Bo", Ping: 60 * ms} && !bo.view.Redialling
		})
		bo.wantControl()
	})
}

func TestAKilledClientIsPlayingAgainWithinTwoSeconds(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, synced(host.Sync{SnapshotRate: 5}))
		slow := func(name string) setup { s := person(name); s.fps = 10; return s }
		ada, bo := m.face(slow("Ada"), slow("Bo"))
		late := 450 * time.Second
		if testing.Short() {
			late = 90 * time.Second
		}
		for _, at := range []time.Duration{30 * time.Second, late} {
			m.run(at - m.truth.now())
			darts := bo.darts()
			bo.build()
			m.run(40 * ms) // the host has the order, and has yet to say so
			bo.kill()
			killed := time.Now()
			bo = m.restart(slow("Bo"))
			atMost(t, "time out of the match", time.Since(killed), 2*time.Second)
			equal(t, "player", bo.view.Player, 2)
			bo.wantControl()
			m.run(3 * game.BuiltinKinds().Stats(game.Dart).BuildTime)
			equal(t, "Darts built", bo.darts()-darts, 1)
			equal(t, "the seat", ada.view.Seats[2], client.Seat{Name: "Bo", Ping: 60 * ms})
			equal(t, "clients", m.host.Stats().Clients, 2)
		}
	})
}

func TestAKilledClientGoesStraightBackToAHostWithNoLobby(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, pair)
		m.join(person("Ada")).kill()
		equal(t, "player", m.join(person("Ada")).view.Player, 1)
		equal(t, "the player of a second window", m.joinMeanwhile(person("Ada")).view.Player, 2)
	})
}

// joinMeanwhile is join, with the first player's frames going on.
func (m *match) joinMeanwhile(s setup) *player {
	m.t.Helper()
	first, joined, stopped := m.players[0], make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for ; !closed(joined); time.Sleep(first.interval) {
			first.frame()
		}
	}()
	defer func() { close(joined); <-stopped }()
	return m.join(s)
}

func TestAScenarioFreesASeatThatNobodyComesBackTo(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, pair, synced(host.Sync{SnapshotRate: 2}))
		m.join(setup{fps: 5})
		m.join(setup{}).kill()
		m.run(2*time.Minute + 20*time.Second)
		equal(t, "player", m.join(setup{}).view.Player, 2)
	})
}

func TestARedialLosesNoOrderAndRepeatsNone(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, limited(2, 2, 1)) // so Bo's own dead connection fills the host
		_, bo := m.face(person("Ada"), person("Bo"))
		for _, outage := range []time.Duration{8 * time.Second, 18 * time.Second} { // the second outlasts the connection
			m.run(10 * time.Second)
			darts, old := bo.darts(), bo.socket
			bo.build()
			m.run(31 * ms) // the host has the order, and has yet to say so
			bo.link.Cut(outage)
			m.network.RemoveNode(old.LocalAddr())
			m.run(time.Second)
			bo.build()
			m.run(outage - time.Second)
			equal(t, "redialling", bo.view.Redialling, true)
			m.await("the seat", 3*time.Second, func() bool { return !bo.view.Redialling })
			m.run(3 * game.BuiltinKinds().Stats(game.Dart).BuildTime)
			equal(t, "Darts built", bo.darts()-darts, 2)
			equal(t, "match", bo.view.Match, 1)
			bo.wantControl()
		}
	})
}

func TestAClientDialsForAsLongAsItsSeatIsKept(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, pair)
		p := m.join(setup{fps: 10})
		p.link.Cut(130 * time.Second)
		m.run(130 * time.Second)
		m.await("the seat", 4*time.Second, func() bool { return !p.view.Redialling })
		check(t, p.Err())
		equal(t, "match", p.view.Match, 1)
		p.move(14.5, 20.5, scout)
		m.run(3 * time.Second)
		p.wantExact()
	})
}

func TestAClientWhoseAddressChangesPlaysOn(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, _ := m.face(person("Ada"), person("Bo"))
		first, silence := ada.socket, time.Duration(0)
		ada.onFrame = func(v *online.View) { silence = max(silence, v.Stats.Silence) }
		for _, ip := range []net.IP{rig.Home, rig.Elsewhere, net.ParseIP("2001:db8::1"), rig.Home} {
			m.run(time.Second)
			ada.socket.MoveTo(ip)
			ada.wantControl()
		}
		atMost(t, "the longest silence", silence, 500*ms)
		equal(t, "it kept its connection", ada.socket == first && !strings.Contains(m.log.String(), "client left"), true)
	})
}

func TestAnEmptySeatGoesToABotAfterThirtySecondsAndComesBack(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.face(person("Ada"), person("Bo"))
		units := len(m.truth.at(m.truth.tick()))
		bo.kill()
		m.run(29 * time.Second)
		equal(t, "the seat at 29 s", ada.view.Seats[2], client.Seat{Name: "Bo", Away: true})
		equal(t, "units", len(m.truth.at(m.truth.tick())), units)
		m.run(2 * time.Second)
		equal(t, "the seat at 31 s", ada.view.Seats[2], client.Seat{Name: "Bo", Away: true, Bot: true})
		m.await("the bot to build", 15*time.Second, func() bool { return len(m.truth.at(m.truth.tick())) > units })

		bo = m.restart(person("Bo"))
		m.run(time.Second)
		equal(t, "the seat", ada.view.Seats[2], client.Seat{Name: "Bo", Ping: 60 * ms})
		bo.wantControl()
	})
}

func TestAMatchThatEveryoneIsCutOffFromWaitsTwoMinutes(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.face(person("Ada"), person("Bo"))
		ada.kill()
		bo.kill()
		m.run(130 * time.Second)
		equal(t, "rooms", m.host.Stats().Rooms, 1)
		ada = m.join(person("Ada"))
		equal(t, "offer", ada.Lobby().Offer, "Ada")
		m.run(10 * time.Second)
		equal(t, "rooms", m.host.Stats().Rooms, 0)
		equal(t, "offer", ada.Lobby().Offer, "")
	})
}

func TestTheOwnerOfARoomIsStillSoAfterARestart(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, _ := m.face(person("Ada"), person("Bo"))
		ada.kill()
		ada = m.restart(person("Ada"))
		m.settle()
		equal(t, "owner", ada.Lobby().Room.Slots[0].Owner, true)
	})
}

func TestEveryoneFindsTheLobbyOfAHostThatHasRestarted(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, withSpectators)
		ada, _ := m.faceInPublic(person("Ada"), person("Bo"))
		watcher, idler := m.join(person("Cy")), m.join(person("Di"))
		watcher.Lobby().WatchRoom(ada.Lobby().Room.ID)
		idler.Lobby().Rename("Diana")
		m.settle()
		m.network.Meddle(func(bool) (time.Duration, bool) { return 0, true })
		m.stopHost()
		m.startHost("host.key")
		m.network.Meddle(func(bool) (time.Duration, bool) { return 0, false })
		m.run(4 * time.Second)

		for _, p := range m.players {
			check(t, p.Err())
			equal(t, "in the lobby", p.view == nil && p.Lobby().Room == nil && !p.Lobby().Redialling, true)
		}
		ada.wantTold("its host has restarted")
		idler.wantTold("made again")
		equal(t, "name", idler.Lobby().Name, "Diana")
		m.gather(ada, idler)
		m.start(ada, idler)
		idler.wantControl()
	})
}

func TestAPlayerWhoseSeatIsKeptCannotWatchThatMatch(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, withSpectators)
		ada, bo := m.faceInPublic(person("Ada"), person("Bo"))
		cy := m.join(person("Cy"))
		m.gatherInPublic(cy)
		bo.kill()
		bo, di := m.join(person("Bo")), m.join(person("Di"))
		watchable := func(p *player) [2]bool { return [...]bool{p.Lobby().Rooms[1].Watchable, p.Lobby().Rooms[0].Watchable} } // the one with a free slot is listed first
		equal(t, "what Bo may watch", watchable(bo), [...]bool{false, true})
		equal(t, "what Di may watch", watchable(di), [...]bool{true, true})

		bo.Lobby().WatchRoom(ada.Lobby().Room.ID)
		bo.wantTold("you have a seat")
		equal(t, "watchers", len(ada.Lobby().Room.Watchers), 0)
		bo.Lobby().Reclaim()
		m.await("the seat", 2*time.Second, func() bool { return bo.view != nil && !bo.view.Watching })
	})
}

func TestANameAloneDoesNotTakeAnEmptySeat(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.face(person("Ada"), person("Bo"))
		bo.kill()
		m.run(20 * time.Second)
		thief := m.join(setup{name: "Bo"})
		equal(t, "name and offer", [...]string{thief.Lobby().Name, thief.Lobby().Offer}, [...]string{"Bo 2", ""})
		thief.Lobby().JoinRoom(ada.Lobby().Room.ID)
		thief.wantTold("its match has started")
		m.restart(person("Bo")).wantControl()
	})
}
