package endtoend

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/host"
	"example.com/headstart/net/nettest/rig"
)

var sample = flag.String("sample", "", "write a stored match, and its player's seat, to this `folder`")

func storedIn(memory *rig.Memory, plug **rig.Plug) func(*online.HostOptions) {
	return func(o *online.HostOptions) {
		*plug = memory.Plug()
		o.Fleet = &host.Fleet{Store: *plug}
	}
}

func onMap(t *testing.T, name string) func(*online.HostOptions) {
	t.Helper()
	board, err := scenario.LoadMap(name)
	check(t, err)
	return func(o *online.HostOptions) { o.Setup.Map = board }
}

// charge has p build, and send all that it has to a place.
func (p *player) charge(to game.Vec) {
	p.match.t.Helper()
	var army []game.UnitID
	for _, u := range p.view.Units {
		if u.Player == p.view.Player && u.Kind != game.Core {
			army = append(army, u.ID)
		}
	}
	check(p.match.t, p.Order(game.Order{Verb: game.AttackMove, Units: army, To: to}))
	check(p.match.t, p.Order(game.Order{Verb: game.Build, Kind: game.Dart}))
}

func TestAStoredMatchPlaysOnJustAsItWouldHave(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		var (
			memory rig.Memory
			plug   *rig.Plug
			mu     sync.Mutex
			states = map[game.Tick]string{}
			agreed int
		)
		m := newLobby(t, storedIn(&memory, &plug), afterTick(func(w *game.World) {
			mu.Lock()
			defer mu.Unlock()
			state := fmt.Sprintf("%+v", w.State)
			if before, known := states[w.Tick]; known && before != state {
				t.Fatalf("tick %d was\n%s\nand is now\n%s", w.Tick, before, state)
			} else if known {
				agreed++
			}
			states[w.Tick] = state
		}))
		ada, bo := m.face(person("Ada"), person("Bo"))
		ada.charge(game.At(20, 4))
		bo.charge(game.At(20, 4))
		m.run(2 * time.Second)
		// Each host plays ten seconds that the store never hears of, and that the next plays again.
		for range 3 {
			m.run(1500 * ms)
			plug.Pulled.Store(true)
			m.stopHost()
			m.startHost("host.key")
			m.await("play", 3*time.Second, func() bool { return !ada.view.Redialling && !bo.view.Redialling && m.host.Stats().Ticks.Count > 0 })
		}
		m.run(10 * time.Second)
		mu.Lock()
		defer mu.Unlock()
		between(t, "ticks that were played twice", agreed, 3*10*int(rate), 3*17*int(rate))
	})
}

// The sample is what release after release must go on opening. It is never made again: another format gets another folder.
func TestAMatchThatWasStoredInFormatOnePlaysOn(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		var memory rig.Memory
		values, err := os.ReadDir("testdata/stored1/store")
		check(t, err)
		for _, file := range values {
			value, err := os.ReadFile(filepath.Join("testdata/stored1/store", file.Name()))
			check(t, err)
			memory.Set(file.Name(), value)
		}
		m := newLobby(t, storedIn(&memory, new(*rig.Plug)))
		who := person("Ada")
		who.replays = true
		m.join(who).leave() // which is how her machine comes to know the host
		check(t, os.CopyFS(filepath.Join(m.dir, "Ada"), os.DirFS("testdata/stored1/seats")))

		ada := m.join(who)
		equal(t, "the offer", ada.Lobby().Offer, "Ada")
		ada.Lobby().Reclaim()
		m.await("the match", time.Second, func() bool { return ada.view != nil })
		equal(t, "its map", ada.Lobby().Choice(ada.Lobby().Room, 0), "crossroads")
		equal(t, "her opponent", ada.view.Seats[2].Name, "Easy bot")
		between(t, "its tick", ada.view.RemoteTick, 300, 315)

		ada.finish()
		m.await("the replay", 5*time.Second, func() bool { return ada.Replay() != nil && ada.Replay().Whole })
		replay, err := online.ReadReplay(bytes.NewReader(ada.Replay().Data), int64(len(ada.Replay().Data)))
		check(t, err)
		orders := 0
		for tick := range game.Tick(310) {
			recorded, err := replay.At(tick)
			check(t, err)
			equal(t, "a tick of the replay", recorded.Tick, tick)
			for _, o := range recorded.Orders {
				if o.Player == 1 {
					orders++
				}
			}
		}
		equal(t, "her orders in it", orders, 2)
	})
}

func TestWriteASampleOfTheStoredFormat(t *testing.T) {
	if *sample == "" {
		t.Skip("it is run by hand, with -sample, when the format has a new version")
	}
	synctest.Test(t, func(t *testing.T) {
		var memory rig.Memory
		m, who := newLobby(t, storedIn(&memory, new(*rig.Plug)), onMap(t, "crossroads")), person("Ada")
		who.replays = true
		ada := m.join(who)
		m.gather(ada)
		ada.Lobby().SetFill(1, easyBot)
		m.settle()
		m.start(ada)
		ada.charge(ada.view.Rules.Wells[0])
		m.run(10 * time.Second)
		m.stopHost()
		check(t, os.CopyFS(filepath.Join(*sample, "seats"), os.DirFS(filepath.Join(m.dir, "Ada"))))
		check(t, os.Mkdir(filepath.Join(*sample, "store"), 0o700))
		for key, value := range memory.Values() {
			check(t, os.WriteFile(filepath.Join(*sample, "store", key), value, 0o600))
		}
	})
}
