package screen

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.com/headstart/net/lobby"
)

// list has the host show one page of so many rooms.
func (h *fakeHost) list(page, rooms int) {
	h.lobby.Rooms, h.lobby.Page, h.lobby.Pages = nil, page, (rooms+lobby.RoomsPerPage-1)/lobby.RoomsPerPage
	for i := page * lobby.RoomsPerPage; i < min((page+1)*lobby.RoomsPerPage, rooms); i++ {
		h.lobby.Rooms = append(h.lobby.Rooms, lobby.Room{ID: lobby.RoomID(i), Name: fmt.Sprint("Room ", i+1), Choices: []int{0}, People: 1, Free: 1})
	}
}

func TestTheHostsPagesOfRoomsReadAsOneList(t *testing.T) {
	u, h := goOnline(t)
	h.list(0, 102)
	u.wantShown("Rooms 1 to 6 of over 100")
	u.wantSound()
	u.clickEach("Previous", "‹ 50")
	for range 8 {
		u.click("Next")
	}
	u.wantShown("Rooms 45 to 50 of")
	h.wantAsked(t)
	u.click("Next")
	h.wantAsked(t, "page 1")

	h.list(1, 102)
	u.wantShown("Room 51", "Rooms 51 to 56 of over 100")
	u.click("50 ›")
	h.list(2, 102)
	u.wantShown("Rooms 101 to 102 of 102")
	u.clickEach("Next", "50 ›", "Previous")
	h.wantAsked(t, "page 2", "page 1")
	h.list(1, 102)
	u.wantShown("Rooms 95 to 100 of")
}

func TestTheLobbyTakesNoSecondClickOnTheWayToARoom(t *testing.T) {
	u, h := goOnline(t)
	h.list(0, 1)
	u.clickEach("Join", "Join", "New room", "Quick match")
	h.wantAsked(t, "join 0")
	u.clock = u.clock.Add(time.Second)
	u.wantShown("Joining “Room 1”…")

	h.lobby.Moving, u.clock = true, u.clock.Add(2*answerTime)
	u.wantShown("Joining “Room 1”, on another host…")
	u.click("Join")
	h.wantAsked(t)

	h.lobby.Moving, u.clock = false, u.clock.Add(-2*answerTime)
	h.hear("", "that room has closed")
	h.lobby.Messages[0].Refusal = true
	u.click("New room")
	h.wantAsked(t, "create")
}

func TestARoomNamesItsHostAndTheOneChosenForItsMatch(t *testing.T) {
	u, h := goOnline(t)
	h.lobby.Host = "west.example.org:7777"
	h.lobby.Room = &lobby.Room{Name: "Ours", Choices: []int{0}, Slots: []lobby.Slot{{Name: "Ada", Team: 1}, {Team: 2}}}
	if u.wantShown("Connected to west.example.org:7777"); strings.Contains(u.page(), "For the match") {
		t.Errorf("a lone host is said to be chosen: %s", u.page())
	}
	h.lobby.Room.Venue = lobby.VenueNearest.About("east.example.org:7777", 40, 95)
	u.wantShown("For the match, host east.example.org:7777 is the nearest", "40 ms")
	u.wantSound()
}

func TestAMatchSaysWhyItsHostIsAwayAndCanBeLeft(t *testing.T) {
	for words, state := range map[string]lobby.State{
		"Connection lost Your seat is kept":                   {},
		"Waiting for the host to restart The match is stored": {Restarting: true},
		"Moving to another host Your seat is kept":            {Moving: true},
	} {
		u, h := goOnline(t)
		v := viewOf(1, 2)
		v.Redialling, h.lobby.Redialling, h.lobby.Restarting, h.lobby.Moving = true, true, state.Restarting, state.Moving
		u.ShowMatch()
		u.Follow(v, u.clock)
		u.wantShown(words)
		u.wantSound()
		if u.ShowMenu(); u.click("Leave to title") != Nothing || u.click("Leave") != Leave {
			t.Errorf("could not leave: %s", u.page())
		}
	}
}

func TestARoomWhoseHostIsAwayTakesNoRequestsAndCanBeLeft(t *testing.T) {
	u, h := goOnline(t)
	h.lobby.Room = &lobby.Room{Choices: []int{0}, Slots: []lobby.Slot{{Name: "Ada", Team: 1, Owner: true}, {Team: 2}}}
	h.lobby.Redialling, h.lobby.Restarting = true, true
	u.wantShown("Waiting for the host to restart")
	u.clickEach("Waiting…", "Crossroads", "On", "4")
	if h.wantAsked(t); u.click("Disconnect") != Leave {
		t.Errorf("could not leave: %s", u.page())
	}
}
