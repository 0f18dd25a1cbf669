//go:build browser

package web

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"example.com/headstart/game/online"
)

func TestALinkLeadsAPageIntoAPrivateRoomAndAReloadKeepsItsSeat(t *testing.T) {
	h := startHost(t, "--password=swordfish")
	b := newTab(t)
	b.do(chromedp.EmulateViewport(640, 360)) // which is quicker to draw
	owner := h.joinNatively(t, "swordfish")
	lobby := owner.Lobby()
	lobby.CreateRoom("")
	lobby.SetPrivate(true)
	for deadline := time.Now().Add(patience); lobby.Room == nil; owner.Frame() {
		if time.Sleep(20 * time.Millisecond); time.Now().After(deadline) {
			t.Fatal("the host opened no room")
		}
	}
	link := h.url + logged + "#room=" + strings.ToLower(string(lobby.Room.Invite))

	b.play(link)
	b.reload() // which a room for two would refuse, but for the seat
	b.clickUntil(498, 324, "the page to be ready", func() bool {
		owner.Frame()
		return lobby.Room.Slots[1].Ready
	})
	lobby.SetReady(true)
	owner.until("the match", func(v *online.View) bool { return v.Seats[2].Name == "Player" })
	b.reload()
	reloaded := time.Now()
	b.until("the page to play on", func(f frame) bool { return f.at().After(reloaded) && f.RemoteTick > 0 })
}
