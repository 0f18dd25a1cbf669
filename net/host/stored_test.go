package host

import (
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/lobby"
)

var duelRules = lobby.Rules{Players: 2, Bots: []string{"Bot"}, Settings: []lobby.Setting{{Name: "map", Choices: []string{"north", "south"}}}}

// Whatever the store holds, a room that is let in can be shown to clients, and each of its people has a side.
func FuzzStoredRoom(f *testing.F) {
	f.Add([]byte(`{"version":1,"name":"A","choices":{"map":"south"},"slots":[{"team":1,"name":"Ada","token_sha256":"00","player":1},{"team":2,"bot":"Bot"}],` +
		`"match":{"uid":1,"header_bytes":1,"sides":[{"player":1,"team":1},{"player":2,"team":2}]}}` + "\nxx"))
	f.Fuzz(func(t *testing.T, data []byte) {
		stored, err := decodeRoom(data)
		if err != nil {
			return
		}
		r, err := stored.room(&duelRules)
		if err != nil {
			return
		}
		if err := wire.Check(&wire.Notice{Lobby: &wire.Lobby{Room: r.inFull()}}); err != nil {
			t.Error(err)
		}
		for _, s := range r.slots {
			if s.occupant != nil && stored.Match != nil &&
				!slices.ContainsFunc(stored.setup(r).Players, func(seat lobby.Seat) bool { return seat.Player == s.occupant.player }) {
				t.Errorf("player %d has no side", s.occupant.player)
			}
		}
	})
}

// listener returns a host of a fleet that only hears bulletins.
func listener() *fleetMember {
	l := &lobbyServer{options: &Options{protocol: 1, Limits: DefaultLimits()}}
	l.fleet = &fleetMember{lobby: l, log: slog.New(slog.DiscardHandler), hashedAt: time.Now()}
	l.fleet.peers, l.fleet.elsewhere = map[hostID]*peer{}, map[lobby.RoomID]listing{}
	return l.fleet
}

// bulletinOf returns the whole bulletin of a host with so many rooms.
func bulletinOf(host, rooms int) bulletin {
	b := bulletin{From: hostID(fmt.Sprintf("%c%c", 'A'+host/26, 'A'+host%26)), Seq: 1, Whole: true}
	b.Card = card{Peer: wire.Peer{Address: fmt.Sprintf("192.0.2.%d:7777", host)}, Protocol: 1}
	for i := range rooms {
		b.Rooms = append(b.Rooms, listing{Room: &lobby.Room{ID: lobby.RoomID(host*rooms + i), Name: "A room", Choices: []int{0}, People: 2, Playing: true}})
	}
	return b
}

// Whatever another host says, clients are sent nothing that they would refuse.
func FuzzBulletin(f *testing.F) {
	f.Add(encodeJSON(bulletinOf(1, 2)))
	f.Fuzz(func(t *testing.T, message []byte) {
		fleet := listener()
		fleet.hear(message)
		fleet.review()
		if err := wire.Check(&wire.Notice{Lobby: fleet.lobby.lobbyFor(new(member)), Peers: fleet.offered[1:]}); err != nil {
			t.Error(err)
		}
	})
}

// BenchmarkDirectory is a second of one host's work on the lobby of a fleet, each of whose hosts has 250 rooms and
// changes one in every bulletin. Its list is sorted, and a page taken, as often as it can be.
func BenchmarkDirectory(b *testing.B) {
	for _, hosts := range []int{3, 100} {
		b.Run(fmt.Sprint(hosts, " hosts"), func(b *testing.B) {
			f := listener()
			var news [][]byte
			for host := range hosts {
				whole := bulletinOf(host, 250)
				f.hear(encodeJSON(whole))
				whole.Whole, whole.Rooms = false, whole.Rooms[:1]
				news = append(news, encodeJSON(whole))
			}
			for b.Loop() {
				for range time.Second / bulletinBeat {
					for _, message := range news {
						f.hear(message)
					}
					f.review()
					f.lobby.lobbyFor(new(member))
				}
			}
			b.ReportMetric(float64(len(news[0])), "bytes/bulletin")
		})
	}
}
