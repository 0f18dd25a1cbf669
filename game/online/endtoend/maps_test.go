package endtoend

import (
	"bytes"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/nettest/rig"
)

func TestAMapOfTheHostsIsPreviewedPlayedStoredAndReplayed(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		yard := &game.Map{
			Name: "yard", Terrain: newTerrain(t, 50, 20, func(x, y int) bool { return x == 25 && y < 5 }),
			Starts: []game.Vec{game.At(5, 10), game.At(45, 10)}, Wells: []game.Vec{game.At(25, 10), game.At(25, 16)},
		}
		var memory rig.Memory
		folder := []*game.Map{yard}
		m := newLobby(t, storedIn(&memory, new(*rig.Plug)), func(o *online.HostOptions) { o.Maps = folder })
		who := person("Bo")
		who.replays = true
		ada, bo := m.join(person("Ada")), m.join(who)
		m.gather(ada, bo)
		ada.setMap("yard")
		m.settle()

		setting, choice := bo.Lobby().Settings[0], bo.Lobby().Room.Choices[0]
		preview := online.Preview(setting.Choices[choice], setting.Detail(choice))
		equal(t, "the guest's preview is of the map", slices.Equal(preview.Wells, yard.Wells) && preview.Terrain.Wall(25, 4), true)
		equal(t, "the room's seats", bo.Lobby().Room.Capacity, 2)

		m.start(ada, bo)
		m.run(3 * time.Second)
		equal(t, "the target", bo.view.Rules.WinningScore(), 400)

		folder = nil
		m.stopHost()
		m.startHost("host.key")
		m.await("play", 3*time.Second, func() bool { return !ada.view.Redialling && !bo.view.Redialling && m.host.Stats().Ticks.Count > 0 })
		equal(t, "the target on a host that lacks the map", bo.view.Rules.WinningScore(), 400)

		ada.finish()
		m.await("the replay", 5*time.Second, func() bool { return bo.Replay() != nil && bo.Replay().Whole })
		replay, err := online.ReadReplay(bytes.NewReader(bo.Replay().Data), int64(len(bo.Replay().Data)))
		check(t, err)
		equal(t, "the replay's map", replay.Title, "yard")
		equal(t, "the replay's target", replay.Rules.WinningScore(), 400)
	})
}
