package endtoend

import (
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/client"
	"example.com/headstart/net/lobby"
)

func TestARoomIsListedArrangedAndPlayedAsAgreed(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		far := person("Bo")
		far.link.RTT = 200 * ms
		ada, bo := m.join(person("Ada")), m.join(far)
		ada.Lobby().CreateRoom("Friday")
		m.settle()
		listed := bo.Lobby().Rooms[0]
		equal(t, "the listing", [...]string{listed.Name, bo.Lobby().Choice(&listed, 0)}, [...]string{"Friday", "Duel"})
		equal(t, "people and free slots", [...]int{listed.People, listed.Free}, [...]int{1, 1})

		bo.Lobby().JoinRoom(listed.ID)
		bo.Lobby().SetReady(true)
		m.settle()
		equal(t, "ready", ada.Lobby().Room.Slots[1].Ready, true)
		board := fourPlayerMap(t)
		ada.setMap(board)
		ada.Lobby().SetFill(2, easyBot)
		ada.Lobby().SetFill(3, lobby.Open)
		m.settle()
		bo.Lobby().TakeSlot(3)
		bo.Lobby().SetTeam(3, 1)
		m.run(3 * time.Second)
		ada.Lobby().SetFill(1, lobby.Closed)
		m.settle()
		room := bo.Lobby().Room
		equal(t, "map", bo.Lobby().Choice(room, 0), board)
		equal(t, "Ada's slot", room.Slots[0], lobby.Slot{Team: 1, Name: "Ada", Ping: 60 * ms, Owner: true})
		equal(t, "Bo's slot, whose agreement has lapsed", room.Slots[3], lobby.Slot{Team: 1, Name: "Bo", Ping: 200 * ms})

		m.start(ada, bo)
		equal(t, "Bo's player", bo.view.Player, 3)
		equal(t, "Bo's team", bo.view.Rules.Team(3), 1)
		equal(t, "the bot", ada.view.Seats[2], client.Seat{Name: "Easy bot", Bot: true})
		equal(t, "refusals", ada.heard("")+bo.heard(""), 0)
	})
}

func fourPlayerMap(t *testing.T) string {
	t.Helper()
	for _, name := range scenario.MapNames() {
		board, err := scenario.LoadMap(name)
		if check(t, err); len(board.Starts) == int(game.MaxPlayers) {
			return board.Name
		}
	}
	t.Fatal("no built-in map is for four")
	return ""
}

func TestARequestThatCannotBeMetIsRefusedInWords(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo, cy := m.join(person("Ada")), m.join(person("Bo")), m.join(person("Cy"))
		id := m.gather(ada, bo)
		for _, c := range []struct {
			who  *player
			ask  func()
			want string
		}{
			{cy, func() { cy.Lobby().JoinRoom(id) }, "room is full"},
			{cy, func() { cy.Lobby().JoinRoom(id + 1) }, "has closed"},
			{cy, func() { cy.Lobby().WatchRoom(id) }, "no spectators"},
			{cy, func() { cy.Lobby().SetReady(true) }, "not in a room"},
			{cy, cy.Lobby().Reclaim, "no seat"},
			{cy, cy.Resign, "not playing"},
			{bo, func() { bo.Lobby().SetTeam(0, 2) }, "owner"},
			{bo, func() { bo.Lobby().TakeSlot(0) }, "not open"},
			{bo, bo.Lobby().QuickMatch, "in a room already"},
			{ada, func() { ada.setMap("Atlantis") }, "no such map"},
			{ada, func() { ada.Lobby().SetFill(1, lobby.Closed) }, "cannot be set"},
			{ada, func() { ada.Lobby().SetWatchable(true) }, "host allows no spectators"},
			{bo, func() { ada.Lobby().SetTeam(1, 1); ada.Lobby().SetReady(true); m.settle(); bo.Lobby().SetReady(true) }, "two teams"},
			{ada, func() { ada.Lobby().SetTeam(1, 2); m.settle(); m.start(ada, bo); ada.setMap("Duel") }, "has started"},
			{bo, bo.Lobby().ReturnToRoom, "not over"},
		} {
			c.ask()
			c.who.wantTold(c.want)
			check(t, c.who.Err())
		}
	})
}

func TestARoomPassesToWhoeverStaysAndClosesWithTheLast(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.join(person("Ada")), m.join(person("Bo"))
		m.gather(ada, bo)
		ada.Lobby().LeaveRoom()
		m.settle()
		equal(t, "Bo owns it", bo.Lobby().Room.Slots[1].Owner, true)
		equal(t, "free slots, as Ada sees it", ada.Lobby().Rooms[0].Free, 1)
		bo.leave()
		m.settle()
		equal(t, "rooms", len(ada.Lobby().Rooms), 0)
	})
}

func TestChatReachesOnlyThoseInTheSamePlace(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.face(person("Ada"), person("Bo"))
		cy, di := m.join(person("Cy")), m.join(person("Di"))
		ada.Lobby().Say("good\nluck \x1b[31m" + strings.Repeat("!", 500))
		cy.Lobby().Say("anyone?")
		cy.Lobby().Say(" \t ")
		m.settle()
		want := lobby.Message{From: "Ada", Text: ("good luck [31m" + strings.Repeat("!", 500))[:lobby.MaxChat]}
		for p, want := range map[*player]lobby.Message{ada: want, bo: want, di: {From: "Cy", Text: "anyone?"}} {
			equal(t, "lines heard", p.Lobby().Heard, 1)
			equal(t, "the line", p.Lobby().Messages[0], want)
		}
	})
}

func TestEveryNameKeepsToOneRule(t *testing.T) {
	long := strings.Repeat("x", 300)
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		for _, c := range []struct{ asked, given string }{
			{"", "Player"},
			{" \u200b\u2800\n", "Player 2"},
			{"Zoé", "Zoé"},
			{"zoe\u0301", "zoe\u0301 2"},
			{"Ｚoé\ufe0f\u202e", "Ｚoé 3"},
			{long, long[:24]},
			{long, long[:22] + " 2"},
			{"two\r\nlevel=ERROR", "two level=ERROR"},
			{"玩家一号", "玩家一号"},
			{"علی\u200cرضا", "علی\u200cرضا"},
			{"علیرضا", "علیرضا 2"},
			{"👩\u200d🚀", "👩\u200d🚀"},
			{"Paul", "Paul"},
			{"Раul", "Раul 2"}, // the first two are Cyrillic
			{"PauI", "PauI 3"},
			{"Нина", "Нина"},
			{"нина", "нина 2"},
			{"Normal bot", "Player Normal bot"},
			{"Player Normal bot", "Player Normal bot 2"},
			{"NORMAI B0T", "Player NORMAI B0T 3"},
			{"Hаrd-bót #1", "Player Hаrd-bót #1"},
			{"ｅａｓｙ\u200b bot", "Player ｅａｓｙ bot"},
			{"Easy bot with a long tail", "Player Easy bot with a l"},
			{"Script", "Player Script"},
			{"you", "Player you"},
			{"Young", "Young"},
			{"Abbot", "Abbot"},
			{"007", "007"},
		} {
			equal(t, "the name on joining", m.join(setup{name: c.asked}).Lobby().Name, c.given)
			m.log.Want(t, "client joined", strings.Trim(strconv.Quote(c.given), `"`))
		}
		equal(t, "lines in the log", strings.Count(m.log.String(), "\n"), len(m.players))

		ada, bo := m.join(person("Ada")), m.players[0]
		bo.Lobby().Rename("玩家一号\n")
		m.gather(bo, ada)
		equal(t, "the room's name", ada.Lobby().Room.Name, "玩家一号 2")
		m.start(ada, bo)
		equal(t, "the name in the match", ada.view.Seats[1].Name, "玩家一号 2")
	})
}

func TestSpectatorsSeeEverythingAndChangeNothing(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, withSpectators)
		ada, bo := m.faceInPublic(person("Ada"), person("Bo"))
		cy, di := m.join(person("Cy")), m.join(person("Di"))
		cy.Lobby().WatchRoom(ada.Lobby().Room.ID)
		di.Lobby().WatchRoom(ada.Lobby().Room.ID)
		m.run(time.Second)
		equal(t, "watching", cy.view.Watching, true)
		equal(t, "units that a spectator sees", len(cy.view.Units), len(m.truth.at(m.truth.tick())))
		equal(t, "Ada sees Bo's unit", ada.view.Find(bo.dart()) != nil, false)

		cy.Lobby().Say("he is at home")
		cy.Resign()
		cy.wantTold("not playing")
		equal(t, "heard by a player, and by a spectator", [...]int{ada.heard("Cy"), di.heard("Cy")}, [...]int{0, 1})

		bo.finish()
		cy.Lobby().Say("well played")
		ada.Rematch()
		bo.Rematch()
		m.run(time.Second)
		equal(t, "heard afterward", ada.heard("Cy"), 1)
		equal(t, "the spectator's match", cy.view.Match, 2)

		ada.leave()
		bo.leave()
		cy.wantTold("everyone has left")
		equal(t, "back in the lobby", cy.view == nil && cy.Lobby().Room == nil, true)
	})
}

func TestARoomsOwnerCanShutSpectatorsOut(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, withSpectators)
		ada, cy := m.join(person("Ada")), m.join(person("Cy"))
		id := m.gatherInPublic(ada)
		cy.Lobby().WatchRoom(id)
		cy.Lobby().SetReady(true)
		cy.wantTold("a spectator changes nothing")
		ada.Lobby().SetWatchable(false)
		cy.wantTold("no longer allows spectators")
		cy.Lobby().WatchRoom(id)
		cy.wantTold("that room allows no spectators")
		equal(t, "watchers", len(ada.Lobby().Room.Watchers), 0)
	})
}

func TestTheFirstFrameOfAMatchNamesEveryone(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		for _, p := range []*player{m.join(person("Ada")), m.join(person("Bo"))} {
			p.onFrame = func(v *online.View) {
				if v != nil && (v.Seats[1].Name != "Ada" || v.Seats[2].Name != "Bo" || v.Seats[1].Bot || v.Seats[2].Bot || v.Seats[2].Lagging) {
					t.Fatalf("player %d sees the seats %+v", v.Player, v.Seats)
				}
			}
			p.Lobby().QuickMatch()
			m.settle()
		}
		equal(t, "playing", m.players[0].view != nil && m.players[1].view != nil, true)
	})
}
