package endtoend

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
	"example.com/headstart/net/lobby"
)

func TestNoMatchCanBeWatchedUnlessItsOwnerAllowedIt(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, withSpectators)
		ada, _ := m.face(person("Ada"), person("Bo"))
		m.join(person("Cy")).Lobby().QuickMatch()
		m.join(person("Di")).Lobby().QuickMatch()
		ada.Lobby().SetWatchable(true)
		ada.wantTold("the match has started")

		spy := m.join(person("Spy"))
		equal(t, "rooms", len(spy.Lobby().Rooms), 2)
		for _, room := range spy.Lobby().Rooms {
			equal(t, "playing, and watchable", [...]bool{room.Playing, room.Watchable}, [...]bool{true, false})
			spy.Lobby().WatchRoom(room.ID)
		}
		m.settle()
		equal(t, "refusals", spy.heard("", "allows no spectators"), 2)
	})
}

func TestNobodyIsReadyForSpectatorsWhomTheyHaveNotBeenToldOf(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, withSpectators)
		far := person("Bo")
		far.link.RTT = 300 * ms
		ada, bo := m.join(person("Ada")), m.join(far)
		m.gather(ada, bo)
		m.settle()
		bo.Lobby().SetReady(true) // and while that is on its way:
		ada.Lobby().SetWatchable(true)
		ada.Lobby().SetReady(true)
		bo.wantTold("now allows spectators")
		room := bo.Lobby().Room
		equal(t, "playing, and watchable", [...]bool{room.Playing, room.Watchable}, [...]bool{false, true})
		m.start(ada, bo)
	})
}

func TestAQuickRoomThatAllowsSpectatorsNoLongerStartsByItself(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, withSpectators)
		ada, bo := m.join(person("Ada")), m.join(person("Bo"))
		ada.Lobby().QuickMatch()
		ada.Lobby().SetWatchable(true)
		m.settle()
		bo.Lobby().JoinRoom(ada.Lobby().Room.ID)
		m.settle()
		ada.Lobby().SetReady(true)
		m.run(time.Second)
		equal(t, "playing", bo.Lobby().Room.Playing, false)
	})
}

func TestWhoeverIsReadyAloneInAQuickRoomGetsABot(t *testing.T) {
	for _, hesitates := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			m := newLobby(t)
			ada := m.join(person("Ada"))
			ada.Lobby().QuickMatch()
			m.settle()
			equal(t, "waiting for a person", ada.Lobby().Room.Quick, true)
			if hesitates {
				ada.Lobby().SetReady(false)
			}
			m.start(ada)
			equal(t, "a bot", ada.view.Seats[2].Bot, true)
		})
	}
}

func TestARoomNeverHasMoreSeatsThanItsMapHasStarts(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo, cy := m.join(person("Ada")), m.join(person("Bo")), m.join(person("Cy"))
		id := m.gather(ada, bo)
		ada.Lobby().SetFill(2, lobby.Open)
		ada.Lobby().SetFill(3, easyBot)
		m.settle()
		equal(t, "refusals", ada.heard("", "starts for only 2"), 2)

		ada.setMap(fourPlayerMap(t))
		ada.Lobby().SetFill(2, easyBot)
		ada.Lobby().SetFill(3, lobby.Open)
		m.settle()
		cy.Lobby().JoinRoom(id)
		m.settle()
		ada.setMap("Duel")
		ada.wantTold("that map has starts for only 2")

		bo.Lobby().LeaveRoom()
		m.settle()
		ada.setMap("Duel")
		m.settle()
		var fills [4]lobby.Fill
		for i, slot := range cy.Lobby().Room.Slots {
			fills[i] = slot.Fill
		}
		equal(t, "the slots", fills, [...]lobby.Fill{lobby.Open, lobby.Closed, lobby.Closed, lobby.Open})
		m.start(ada, cy)
	})
}

func TestEveryoneSeesARoomsFaultUntilItIsMended(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.join(person("Ada")), m.join(person("Bo"))
		m.gather(ada, bo)
		bo.Lobby().SetTeam(1, 1)
		m.settle()
		for _, p := range m.players {
			equal(t, "the fault names the teams", strings.Contains(p.Lobby().Room.Fault.String(), "two teams"), true)
		}
		bo.Lobby().SetTeam(1, 2)
		m.settle()
		equal(t, "the fault", [...]lobby.Reason{ada.Lobby().Room.Fault, bo.Lobby().Room.Fault}, [2]lobby.Reason{})
	})
}

func TestTheOthersAreToldWhenABotTakesAPlayersPlace(t *testing.T) {
	for want, goes := range map[string]func(*player){
		"Bo has left, and a bot plays":     func(p *player) { p.Lobby().LeaveRoom() },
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
	synctest.Test(parallel(t), func(t *testing.T) {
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

func TestTheHostsWordsArriveAsCodesWithTheirArguments(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, limited(2, 2, 1))
		ada, bo := m.join(person("Ada")), m.join(person("Bo"))
		last := func() lobby.Reason {
			m.settle()
			return ada.Lobby().Messages[len(ada.Lobby().Messages)-1].Reason
		}
		m.gather(ada, bo)
		ada.Lobby().SetFill(2, lobby.Open)
		equal(t, "a refusal", last(), lobby.NoMoreSeats.About("map", 2))
		ada.Lobby().TakeSlot(lobby.MaxPlayers - 1)
		equal(t, "the refusal of a slot that the game lacks", last(), lobby.CannotSet.With())
		m.start(ada, bo)
		bo.Resign()
		equal(t, "news", last(), lobby.PlayerResigned.About("Bo"))

		_, err := m.tryJoin(person("Cy"))
		closed, ok := errors.AsType[*client.ClosedError](err)
		if !ok || closed.Reason != lobby.HostFull.With(2) {
			t.Errorf("joining a full host gives %v", err)
		}
	})
}

func TestByDefaultASpectatorWatchesAMinuteBehindUntilItLeaves(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, func(o *online.HostOptions) { o.Spectators = true })
		ada, _ := m.faceInPublic(person("Ada"), person("Bo"))
		cy := m.join(person("Cy"))
		cy.Lobby().WatchRoom(ada.Lobby().Room.ID)
		m.run(70 * time.Second)
		watched := cy.Replay()
		replay, err := online.ReadReplay(bytes.NewReader(watched.Data), int64(len(watched.Data)))
		check(t, err)
		_, last := replay.Ticks()
		if behind := rate.Duration(m.truth.tick() - last); cy.view != nil || !watched.Watching || behind < time.Minute || behind > 65*time.Second {
			t.Errorf("the spectator is %v behind, or has a live view", behind)
		}

		had := len(watched.Data)
		cy.Lobby().LeaveRoom()
		m.run(10 * time.Second)
		equal(t, "still watching", watched.Watching, false)
		equal(t, "bytes", len(watched.Data), had)
	})
}
