package screen

import (
	"testing"

	"example.com/headstart/net/lobby"
)

func TestEveryoneSeesThatARoomMayBeWatchedBeforeTheyCanGetReady(t *testing.T) {
	u, h := goOnline(t)
	h.lobby.Room = duelRoom()
	u.wantShown("Nobody can watch")
	h.lobby.Room.Watchable = true
	u.wantShown("Anyone may watch")
	u.wantSound()
	u.click("Ready")
	h.wantAsked(t)
	u.clock = u.clock.Add(readingTime)
	u.click("Ready")
	h.wantAsked(t, "ready true")
}

func TestQuickMatchOffersAnOpenRoomAndABot(t *testing.T) {
	u, h := goOnline(t)
	h.lobby.Rooms = []lobby.Room{{ID: 1, People: 2, Playing: true}, {ID: 2, Name: "Bob", People: 1, Free: 1}}
	u.clickEach("Quick match", "Back", "Quick match", "Join that room")
	u.outwait()
	u.clickEach("Quick match", "Play a bot now")
	u.outwait()
	h.wantAsked(t, "join 2", "quick", "ready true")

	h.lobby.Rooms = append(h.lobby.Rooms, lobby.Room{ID: 3, People: 1, Free: 1, Quick: true})
	u.click("Quick match")
	h.lobby.Room = &lobby.Room{Quick: true, People: 1, Free: 1, Slots: []lobby.Slot{{Name: "Ada", Ready: true, Owner: true}, {}}}
	u.click("Play a bot now")
	h.wantAsked(t, "quick", "ready true")
}

func TestARoomOffersNoSeatThatItsMapLacks(t *testing.T) {
	u, h := goOnline(t)
	h.lobby.Name, h.lobby.Room = "Bob", duelRoom()
	u.wantHidden("Open")
	h.lobby.Room.Capacity = 4
	u.wantShown("Open")
}

func TestAFaultOrARefusalGoesOnceItIsMended(t *testing.T) {
	u, h := goOnline(t)
	h.lobby.Room = duelRoom()
	h.lobby.Room.Fault = lobby.OneTeam.With()
	h.lobby.Messages, h.lobby.Heard = []lobby.Message{{Text: "that slot is not open", Refusal: true}, {Text: "Cy has left"}}, 2
	u.click("Ready")
	u.wantShown("A match needs at least two teams", "that slot is not open")
	h.wantAsked(t)

	h.lobby.Room.Fault = lobby.Reason{}
	u.click("Ready")
	u.wantHidden("two teams", "not open")
	u.wantShown("Cy has left")
}
