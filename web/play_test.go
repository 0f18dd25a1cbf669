//go:build browser

package web

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
)

const logged = "?frame-log=console"

// selectArmy draws a box round player 1's units, on which the camera starts.
func (b *tab) selectArmy() {
	b.t.Helper()
	b.untilAtRest()
	b.drag(input.MouseButtonLeft, 490, 210, 790, 510)
}

func TestUnitsAnswerOnTheNextFrameAt200msOnlyWithPrediction(t *testing.T) {
	const roundTrip = 200 * time.Millisecond
	h := startHost(t, "--scenario", "sandbox")
	for name, query := range map[string]string{"on the host": "", "in the page": "&scenario=sandbox"} {
		t.Run(name, func(t *testing.T) {
			b := newTab(t)
			b.beforeEachPage(blockWebSockets)
			b.play(h.url + logged + "&rtt=200" + query)
			b.selectArmy()
			before, ordered := b.order(530)
			army := len(ordered.army(1))
			if got := moved(before, ordered); army == 0 || len(ordered.Ordered) != army || got != army {
				t.Errorf("of %d units, %d were ordered, and %d moved in the frame of the click", army, len(ordered.Ordered), got)
			}
			b.screenshot("predicted")

			b.press("p")
			b.untilAtRest()
			before, ordered = b.order(330)
			b.until("the host's answer", func(f frame) bool { return moved(before, f) > 0 })
			if waited := b.last.at().Sub(ordered.at()); waited < roundTrip {
				t.Errorf("without prediction, units moved after %v, in less than the round trip", waited)
			}
			b.screenshot("unpredicted")
		})
	}
}

func TestAHiddenTabKeepsItsSeatAndIsCurrentOnComingBack(t *testing.T) {
	// A browser has no virtual time. This outlasts every limit on a silent player: the
	// longest is the 30 s after which the host gives the seat to a bot.
	const hiddenFor = 35 * time.Second
	h, b := startHost(t, "--scenario", "sandbox"), newTab(t)
	b.play(h.url + logged + "&rtt=200&name=Ada")
	other := h.joinNatively(t, "")
	other.until("the browser's player", func(v *online.View) bool { return v.Seats[1].Name == "Ada" })

	show, hidden := b.hide(), time.Now()
	watchFor := func(d time.Duration) {
		other.until("time to pass", func(v *online.View) bool {
			if seat := v.Seats[1]; seat.Bot || seat.Away {
				t.Fatalf("after %v hidden, the seat is %+v", time.Since(hidden), seat)
			}
			return time.Since(hidden) > d
		})
	}
	// The move is made late.
	watchFor(hiddenFor - 10*time.Second)
	arrived := other.sendScout()
	watchFor(hiddenFor)

	back := time.Now()
	shown := show()
	b.until("the scout at its goal", func(f frame) bool { return f.at().After(shown) && arrived(f) })
	took := b.last.at().Sub(back)
	if t.Logf("current %v after coming back", took); took > 2*time.Second {
		t.Error("that is over two seconds")
	}

	b.untilAtRest()
	b.pressWithCtrl("a")
	before, _ := b.order(530)
	other.untilObeyed(before)
	b.screenshot("back")
}

func TestAPasswordIsAskedForAndAReloadedTabGetsItsSeatBack(t *testing.T) {
	h, b := startHost(t, "--password", "sesame"), newTab(t)
	other := h.joinNatively(t, "sesame")
	other.Lobby().QuickMatch()

	// The page does not say when the lobby has come up, so its button is clicked until that works.
	enter := func(x, y float64, what string, met func(*online.View) bool) game.Player {
		b.play(h.url + "?name=Ada")
		b.screenshot("password")
		b.press("sesame")
		b.press(kb.Enter)
		pressed := time.Time{}
		for start := time.Now(); time.Since(start) < patience; time.Sleep(30 * time.Millisecond) {
			if v := other.Frame(); v != nil && met(v) {
				return 3 - v.Player
			}
			if time.Since(pressed) > time.Second {
				b.click(input.MouseButtonLeft, x, y)
				pressed = time.Now()
			}
		}
		b.screenshot("failure")
		t.Fatalf("gave up waiting for %s", what)
		return 0
	}
	playing := func(v *online.View) bool {
		seat := v.Seats[3-v.Player]
		return seat.Name == "Ada" && !seat.Away && !seat.Bot
	}
	seat := enter(914, 566, "a quick match of the two", playing)
	b.screenshot("match")

	b.play(h.url + "?join=off")
	other.until("the seat to be empty", func(v *online.View) bool { return v.Seats[seat].Away })
	enter(676, 240, "the seat to be taken back", playing)
}

// A browser may freeze a tab to save power, and closes its session when it does.
func TestAFrozenTabDialsAgainAndGetsItsSeatBack(t *testing.T) {
	h, b := startHost(t, "--scenario", "sandbox"), newTab(t)
	// By this name the browser may try IPv6, where the host does not listen.
	b.play(strings.Replace(h.url, "127.0.0.1", "localhost", 1) + "?name=Ada")
	other := h.joinNatively(t, "")
	call(b, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: page.SetWebLifecycleStateStateFrozen})
	other.until("the seat to be empty", func(v *online.View) bool { return v.Seats[1].Away })
	call(b, page.SetWebLifecycleState, page.SetWebLifecycleStateParams{State: page.SetWebLifecycleStateStateActive})
	other.until("the seat to be taken back", func(v *online.View) bool { return v.Seats[1].Name == "Ada" && !v.Seats[1].Away })
}

func TestANameThatIsTypedOutlastsAReload(t *testing.T) {
	h, b := startHost(t), newTab(t)
	b.play(h.url + "?join=off")
	b.click(input.MouseButtonLeft, 1050, 620) // Multiplayer
	b.press("Grace")
	b.await(`localStorage.getItem("headstart/settings.toml")?.includes("Grace") === true`)

	other := h.joinNatively(t, "")
	other.Lobby().QuickMatch()
	b.play(h.url)
	b.click(input.MouseButtonLeft, 914, 566) // Quick match
	v := other.until("a match of the two", func(v *online.View) bool { return v.Seats[1].Name != "" })
	if got := v.Seats[3-v.Player].Name; got != "Grace" {
		t.Errorf("the browser's player is called %q", got)
	}
}
