package screen

import (
	"fmt"
	"testing"

	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/input"
)

const widestInvite = "WWW-WWW-WWW"

func (h *fakeHost) SetPrivate(on bool) { h.note(fmt.Sprint("private ", on)) }
func (h *fakeHost) Remove(name string) { h.note("remove " + name) }
func (h *fakeHost) JoinByInvite(text string) error {
	invite, err := lobby.ParseInvite(text)
	if err == nil {
		h.note("invite " + string(invite))
	}
	return err
}

func ownRoom() *lobby.Room {
	return &lobby.Room{Name: "Ada", Invite: widestInvite, People: 2, Capacity: 2, Watchers: []string{"Cy"}, Slots: []lobby.Slot{{Name: "Ada", Owner: true, Team: 1}, {Name: "Bob", Team: 2}}}
}

func TestARoomShowsItsInviteSmallAndLarge(t *testing.T) {
	u, h := goOnline(t)
	h.lobby.Room, h.lobby.PageURL = ownRoom(), "https://games.example.org/headstart/"
	link := h.lobby.InviteLink()
	for _, next := range []string{"Show large", "Close"} {
		u.wantShown(widestInvite, "Copy link")
		u.find(func(p placed) bool { return p.figure == qr{link} })
		u.wantSound()
		u.clickEach("Private", next)
		h.wantAsked(t, "private true")
	}
	u.click("Show large")
	h.lobby.Room = nil
	u.page()
	u.wantShown("Lobby")
}

func TestAHostWithNoPageInvitesByTheAddressThatOthersUse(t *testing.T) {
	u, h := goOnline(t, "key@192.0.2.7:7777")
	h.lobby.Room, h.lobby.JoinString = ownRoom(), "key@127.0.0.1:7777"
	u.find(func(p placed) bool { return p.figure == qr{"key@192.0.2.7:7777?room=" + widestInvite} })
}

func TestOnlyTheOwnerRemovesAndIsAskedFirst(t *testing.T) {
	u, h := goOnline(t)
	h.lobby.Room = ownRoom()
	u.clickEach("Remove", "Cancel", "Remove", "Remove")
	h.wantAsked(t, "remove Bob")
	u.click("Remove…")
	u.wantSound()
	h.lobby.Room.Playing = true
	u.clickEach("Remove", "Remove", "Close")
	h.wantAsked(t, "remove Cy")

	h.lobby.Name, h.lobby.Room.Playing = "Bob", false
	u.wantHidden("Remove")
	u.click("Private")
	h.wantAsked(t)
}

func TestTheLobbyTakesACodeAndSaysWhyItLedNowhere(t *testing.T) {
	u, h := goOnline(t)
	u.click("if you have one")
	u.write("k7m 2qx")
	u.frame(input.State{Typing: input.Typing{Pressed: input.Submit}})
	u.wantShown("nine letters")
	u.write(" 9ad")
	u.wantHidden("nine letters")
	u.click("Go")
	h.wantAsked(t, "invite K7M-2QX-9AD")
	for _, code := range shutOut {
		why := code.With()
		h.lobby.Messages, h.lobby.Heard = append(h.lobby.Messages, lobby.Message{Text: why.String(), Reason: why, Refusal: true}), h.lobby.Heard+1
		u.wantShown(capital(why.String()) + ".")
		u.wantSound()
	}
}
