package endtoend

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/net/lobby"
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
				p, room := players[who], lobby.RoomID(1+n%3)
				deeds := []func(){
					func() { p.Lobby().CreateRoom("") },
					func() { p.Lobby().JoinRoom(room) },
					func() { p.Lobby().WatchRoom(room) },
					p.Lobby().QuickMatch,
					p.Lobby().LeaveRoom,
					func() { p.Lobby().SetReady(n%4 > 0) },
					func() { p.Lobby().TakeSlot(n % 4) },
					func() { p.Lobby().SetTeam(n%4, [...]lobby.Team{1, 2, 3, 9}[n/4%4]) },
					func() { p.Lobby().SetFill(n%4, lobby.Fill(n/4%6)) },
					func() { p.Lobby().SetChoice(n/64, n%len(p.Lobby().Settings[0].Choices)) },
					func() { p.Lobby().SetWatchable(n%2 > 0) },
					func() { p.Lobby().Rename(names[n%len(names)]) },
					p.Resign,
					p.Rematch,
					p.Lobby().ReturnToRoom,
					func() { p.Lobby().Say("hi") },
					p.Lobby().Reclaim,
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
