package endtoend

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
)

// FuzzLobby has three clients ask for anything, in any order, and come and go. Each
// pair of bytes is one deed: who does what, and with which number.
func FuzzLobby(f *testing.F) {
	f.Add([]byte{0, 0, 4, 0, 8, 0, 15, 1, 16, 1, 36, 0, 40, 0, 42, 0, 43, 0, 45, 0, 15, 1, 16, 1, 51, 0, 48, 0, 12, 0})
	f.Add([]byte{9, 0, 10, 0, 8, 0, 52, 0, 49, 0, 13, 0, 37, 0, 39, 0, 24, 7, 30, 0, 18, 2, 22, 5, 27, 1, 33, 9})
	f.Fuzz(func(t *testing.T, script []byte) {
		synctest.Test(t, func(t *testing.T) {
			m := newLobby(t, withSpectators)
			names := []string{"Ada", "Bo", "Cy"}
			var players []*player
			for _, name := range names {
				players = append(players, m.join(person(name)))
			}
			for deed := range slices.Chunk(script[:min(len(script)&^1, 120)], 2) {
				who, n := int(deed[0])%len(players), int(deed[1])
				p, room := players[who], client.RoomID(1+n%3)
				deeds := []func(){
					func() { p.CreateRoom("") },
					func() { p.JoinRoom(room) },
					func() { p.WatchRoom(room) },
					p.QuickMatch,
					p.LeaveRoom,
					func() { p.SetReady(n%4 > 0) },
					func() { p.TakeSlot(n % 4) },
					func() { p.SetTeam(n%4, [...]game.Team{1, 2, 3, 9}[n/4%4]) },
					func() { p.SetFill(n%4, client.Fill(n/4%6)) },
					func() { p.SetMap(p.Lobby().Maps[n%len(p.Lobby().Maps)]) },
					func() { p.SetWatchable(n%2 > 0) },
					func() { p.Rename(names[n%len(names)]) },
					p.Resign,
					p.Rematch,
					p.ReturnToRoom,
					func() { p.Say("hi") },
					p.Reclaim,
					func() { p.kill(); players[who] = m.join(person(names[who])) },
					func() { p.leave(); players[who] = m.join(person(names[who])) },
				}
				deeds[int(deed[0])/len(players)%len(deeds)]()
				m.run(250 * ms)
			}
			m.run(time.Second)
			for _, p := range players {
				check(t, p.Err())
				room := p.Lobby().Room
				equal(t, "it has a match to draw", p.view != nil, room != nil && room.Playing)
				p.leave()
			}
			m.run(3 * time.Minute)
			stats := m.host.Stats()
			equal(t, "clients, rooms and panics", [...]int{stats.Clients, stats.Rooms, int(stats.Panics)}, [3]int{})
		})
	})
}
