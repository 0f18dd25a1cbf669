//go:build browser

package web

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/nats-io/nats-server/v2/server"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/launchtest"
)

func startNATS(t *testing.T) (url string) {
	t.Helper()
	nats, err := server.NewServer(&server.Options{Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true})
	launchtest.Check(t, err)
	nats.Start()
	t.Cleanup(nats.Shutdown)
	if !nats.ReadyForConnections(patience) {
		t.Fatal("NATS did not start")
	}
	return nats.ClientURL()
}

func (h *host) address() string { return h.joinString[strings.IndexByte(h.joinString, '@')+1:] }

// clickUntil clicks again and again, since the page does not say when a button has appeared.
func (b *tab) clickUntil(x, y float64, what string, met func() bool) {
	b.t.Helper()
	var pressed time.Time
	for start := time.Now(); !met(); time.Sleep(30 * time.Millisecond) {
		if time.Since(start) > patience {
			b.screenshot("failure")
			b.t.Fatalf("gave up waiting for %s", what)
		}
		if time.Since(pressed) > 2*time.Second {
			b.click(input.MouseButtonLeft, x, y)
			pressed = time.Now()
		}
	}
}

func TestAPageFollowsItsRoomFromHostToHostAndOutlivesItsOwn(t *testing.T) {
	nats := "--nats=" + startNATS(t)
	home, far, near := startHost(t, nats, "--rtt=200"), runHost(t, nats, "--rtt=200"), runHost(t, nats)
	b := newTab(t)
	b.do(chromedp.EmulateViewport(640, 360)) // which is quicker to draw
	other := far.joinNatively(t, "")
	lobby := other.Lobby()
	lobby.CreateRoom("")
	b.play(home.url + logged + "&name=Ada")

	b.clickUntil(588, 94, "the page to join a room on another host", func() bool {
		other.Frame()
		return lobby.Room != nil && lobby.Room.People == 2
	})
	b.clickUntil(498, 324, "the page to be ready", func() bool {
		other.Frame()
		return lobby.Room.Slots[1].Ready
	})
	lobby.SetReady(true)
	playingOn := func(h *host) func(*online.View) bool {
		return func(v *online.View) bool {
			seat := v.Seats[2]
			return lobby.Host == h.address() && !v.Redialling && seat.Name == "Ada" && !seat.Away && !seat.Bot && !seat.Lagging
		}
	}
	other.until("the match to start on the nearest host", playingOn(near))
	b.until("the match", func(f frame) bool { return f.RemoteTick > 30 })

	launchtest.Check(t, home.process.Kill())
	launchtest.Check(t, near.process.Kill())
	killed := time.Now()
	v := other.until("the match to go on at the last host", playingOn(far))
	beyond := v.RemoteTick + 2*float64(v.Rules.TickRate) // of any tick that the dead host had reached
	b.until("the page to play on", func(f frame) bool { return f.at().After(killed) && f.RemoteTick > beyond })
	b.screenshot("resumed")
}
