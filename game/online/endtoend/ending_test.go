package endtoend

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
)

func TestTwoPlayersGoFromTheLobbyToARematchAndBackToTheRoom(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.face(person("Ada"), person("Bo"))
		ada.wantControl()
		ada.finish()
		bo.wantTold("Ada gives up")
		equal(t, "winner", bo.view.Status.Result.Winner, 2)

		ada.Rematch()
		ada.Rematch()
		m.settle()
		equal(t, "times that Bo is told", bo.heard("", "Ada wants a rematch"), 1)
		equal(t, "match, with one wish", ada.view.Match, 1)
		bo.Rematch()
		m.settle()
		equal(t, "match, with both", ada.view.Match, 2)
		ada.wantControl()
		equal(t, "over", ada.view.Status.Result.Over(), false)

		bo.finish()
		ada.onFrame = func(*online.View) { equal(t, "in the room", ada.Lobby().Room != nil, true) }
		bo.Lobby().ReturnToRoom()
		ada.Lobby().ReturnToRoom()
		m.settle()
		equal(t, "refusals", m.host.Stats().Refusals["request"], 0)
		equal(t, "still in a match", ada.view != nil || bo.view != nil || ada.Lobby().Room.Playing, false)
		ada.Lobby().SetTeam(0, 3)
		m.settle()
		m.start(ada, bo)
		equal(t, "team", bo.view.Rules.Team(1), 3)
		bo.wantControl()
	})
}

func TestATeamLosesOnlyWhenAllItsPeopleGiveUp(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.join(person("Ada")), m.join(person("Bo"))
		m.gather(ada, bo)
		ada.setMap(fourPlayerMap(t))
		ada.Lobby().SetTeam(1, 1)
		ada.Lobby().SetFill(2, easyBot)
		ada.Lobby().SetFill(3, easyBot)
		ada.Lobby().SetTeam(3, 1)
		m.settle()
		m.start(ada, bo)
		ada.Resign()
		m.run(time.Second)
		equal(t, "over", bo.view.Status.Result.Over(), false)
		bo.finish()
		equal(t, "winner", bo.view.Status.Result.Winner, 3)
		equal(t, "ending", bo.view.Status.Result.Ending, game.Conceded)
	})
}

func TestAPlayerWhoLeavesAMatchLeavesItToABot(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.face(person("Ada"), person("Bo"))
		bo.Lobby().LeaveRoom()
		m.run(time.Second)
		equal(t, "the seat", ada.view.Seats[2], client.Seat{Name: "Hard bot", Bot: true})
		equal(t, "Bo is in the lobby, with no offer", bo.view == nil && bo.Lobby().Room == nil && bo.Lobby().Offer == "", true)
	})
}

func TestAHostTicksOnlyWhileSomebodyPlays(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada := m.join(person("Ada"))
		m.gather(ada)
		m.run(10 * time.Second)
		equal(t, "ticks before the match", m.host.Stats().Ticks.Count, 0)
		m.start(ada)
		m.run(time.Second)
		playing := m.host.Stats()
		equal(t, "clients, rooms, matches", [...]int{playing.Clients, playing.Rooms, playing.Matches}, [...]int{1, 1, 1})
		between(t, "ticks", playing.Ticks.Count, 30, 40)
		ada.leave()
		m.settle()

		idle := m.host.Stats()
		m.run(time.Hour)
		later := m.host.Stats()
		equal(t, "clients, rooms, matches", [...]int{later.Clients, later.Rooms, later.Matches}, [3]int{})
		equal(t, "ticks in an idle hour", later.Ticks.Count-idle.Ticks.Count, 0)
		atLeast(t, "bytes sent, which outlast their connection", later.BytesSent, max(playing.BytesSent, 1))
	})
}

func TestAPanicEndsOnlyItsMatch(t *testing.T) {
	fail := make(chan struct{}, 1)
	buggy := func(o *online.HostOptions) {
		o.OnTick = func(*game.World) {
			if len(fail) > 0 {
				<-fail
				panic("a bug in the rules")
			}
		}
	}
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, buggy)
		doomed := m.join(person("Cy"))
		m.gather(doomed)
		m.start(doomed)
		ada, _ := m.face(person("Ada"), person("Bo"))
		ada.undisturbed(func() { fail <- struct{}{} })

		doomed.wantTold("a fault in the host")
		m.log.Want(t, "match failed", "a bug in the rules", "ending_test.go")
		equal(t, "panics", m.host.Stats().Panics, 1)
		m.gather(doomed)
		m.start(doomed)
		doomed.wantControl()
	})
}

func closed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

func TestADrainLetsMatchesFinishAndStartsNoOthers(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		ada, bo := m.face(person("Ada"), person("Bo"))
		cy, di := m.join(person("Cy")), m.join(person("Di"))
		m.gather(cy)
		drained := m.host.Drain()
		ada.wantTold("will stop")
		_, err := m.tryJoin(person("Ed"))
		wantError(t, err, "about to stop")
		cy.Lobby().SetReady(true)
		cy.wantTold("about to stop")
		di.Lobby().QuickMatch()
		di.wantTold("about to stop")

		bo.leave()
		ada.link.Cut(17 * time.Second)
		m.run(22 * time.Second)
		equal(t, "drained, though a player was only cut off", closed(drained), false)
		ada.finish()
		equal(t, "drained", closed(drained), true)
		ada.Rematch()
		ada.wantTold("about to stop")
		equal(t, "match", ada.view.Match, 1)
	})
}
