package endtoend

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/net/client"
)

func TestNoMatchCanBeWatchedUnlessItsOwnerAllowedIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newLobby(t, withSpectators)
		ada, _ := m.face(person("Ada"), person("Bo"))
		m.join(person("Cy")).QuickMatch()
		m.join(person("Di")).QuickMatch()
		ada.SetWatchable(true)
		ada.wantTold("the match has started")

		spy := m.join(person("Spy"))
		equal(t, "rooms", len(spy.Lobby().Rooms), 2)
		for _, room := range spy.Lobby().Rooms {
			equal(t, "playing, and watchable", [...]bool{room.Playing, room.Watchable}, [...]bool{true, false})
			spy.WatchRoom(room.ID)
		}
		m.settle()
		equal(t, "refusals", spy.heard("", "allows no spectators"), 2)
	})
}

func TestNobodyIsReadyForSpectatorsWhomTheyHaveNotBeenToldOf(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newLobby(t, withSpectators)
		far := person("Bo")
		far.link.RTT = 300 * ms
		ada, bo := m.join(person("Ada")), m.join(far)
		m.gather(ada, bo)
		m.settle()
		bo.SetReady(true) // and while that is on its way:
		ada.SetWatchable(true)
		ada.SetReady(true)
		bo.wantTold("now allows spectators")
		room := bo.Lobby().Room
		equal(t, "playing, and watchable", [...]bool{room.Playing, room.Watchable}, [...]bool{false, true})
		m.start(ada, bo)
	})
}

func TestAQuickRoomThatAllowsSpectatorsNoLongerStartsByItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newLobby(t, withSpectators)
		ada, bo := m.join(person("Ada")), m.join(person("Bo"))
		ada.QuickMatch()
		ada.SetWatchable(true)
		m.settle()
		bo.JoinRoom(ada.Lobby().Room.ID)
		m.settle()
		ada.SetReady(true)
		m.run(time.Second)
		equal(t, "playing", bo.Lobby().Room.Playing, false)
	})
}

func TestWhoeverIsReadyAloneInAQuickRoomGetsABot(t *testing.T) {
	for _, hesitates := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			m := newLobby(t)
			ada := m.join(person("Ada"))
			ada.QuickMatch()
			m.settle()
			equal(t, "waiting for a person", ada.Lobby().Room.Quick, true)
			if hesitates {
				ada.SetReady(false)
			}
			m.start(ada)
			equal(t, "a bot", ada.view.Seats[2].Bot, true)
		})
	}
}

func TestARoomNeverHasMoreSeatsThanItsMapHasStarts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newLobby(t)
		ada, bo, cy := m.join(person("Ada")), m.join(person("Bo")), m.join(person("Cy"))
		id := m.gather(ada, bo)
		ada.SetFill(2, client.Open)
		ada.SetFill(3, client.EasyBot)
		m.settle()
		equal(t, "refusals", ada.heard("", "starts for only 2"), 2)

		ada.SetMap(fourPlayerMap(t))
		ada.SetFill(2, client.EasyBot)
		ada.SetFill(3, client.Open)
		m.settle()
		cy.JoinRoom(id)
		m.settle()
		ada.SetMap("Duel")
		ada.wantTold("that map has starts for only 2")

		bo.LeaveRoom()
		m.settle()
		ada.SetMap("Duel")
		m.settle()
		var fills [4]client.Fill
		for i, slot := range cy.Lobby().Room.Slots {
			fills[i] = slot.Fill
		}
		equal(t, "the slots", fills, [...]client.Fill{client.Open, client.Closed, client.Closed, client.Open})
		m.start(ada, cy)
	})
}

func TestEveryoneSeesARoomsFaultUntilItIsMended(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.join(person("Ada")), m.join(person("Bo"))
		m.gather(ada, bo)
		bo.SetTeam(1, 1)
		m.settle()
		for _, p := range m.players {
			equal(t, "the fault names the teams", strings.Contains(p.Lobby().Room.Fault, "two teams"), true)
		}
		bo.SetTeam(1, 2)
		m.settle()
		equal(t, "the fault", ada.Lobby().Room.Fault+bo.Lobby().Room.Fault, "")
	})
}

func TestTheOthersAreToldWhenABotTakesAPlayersPlace(t *testing.T) {
	for want, goes := range map[string]func(*player){
		"Bo has left, and a bot plays":     func(p *player) { p.LeaveRoom() },
		"has left, and a bot":              func(p *player) { p.leave() },
		"a rematch would have a bot":       func(p *player) { p.finish(); p.leave() },
		"Bo is not answering, so Hard bot": func(p *player) { p.kill(); p.match.run(31 * time.Second) },
		"Bo is back":                       func(p *player) { p.kill(); p.match.run(31 * time.Second); p.match.restart(person("Bo")) },
	} {
		synctest.Test(t, func(t *testing.T) {
			m := newLobby(t)
			ada, bo := m.face(person("Ada"), person("Bo"))
			goes(bo)
			m.run(time.Second)
			equal(t, "times told that "+want, ada.heard("", want), 1)
		})
	}
}

func TestAResultKeepsTheNameOfAWinnerWhoHasLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.face(person("Ada"), person("Bo"))
		ada.finish()
		bo.leave()
		m.run(time.Second)
		equal(t, "the winner", ada.view.Seats[2], client.Seat{Name: "Bo", Away: true})
		ada.Rematch()
		m.run(time.Second)
		equal(t, "the next opponent", ada.view.Seats[2], client.Seat{Name: "Hard bot", Bot: true})
	})
}
