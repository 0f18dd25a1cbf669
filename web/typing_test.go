//go:build browser

package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/lobby"
)

// What a phone goes by to raise its keyboard.
const keyboardUp = `document.activeElement instanceof HTMLInputElement`

// hears runs the client until its chat has a line.
func (n native) hears(from, text string) {
	n.t.Helper()
	for start := time.Now(); !slices.Contains(n.Lobby().Messages, lobby.Message{From: from, Text: text}); time.Sleep(30 * time.Millisecond) {
		if n.Frame(); time.Since(start) > patience {
			n.t.Fatalf("%s did not say %q: the chat has %v", from, text, n.Lobby().Messages)
		}
	}
}

// watchFields keeps in window.fields those that the game has on screen.
func (b *tab) watchFields() {
	b.t.Helper()
	run(b, chromedp.Evaluate[bool](`{ const { show } = headstartTyping; window.fields = []; headstartTyping.show = (f) => show(window.fields = f); true }`))
}

// tapField taps the end of the field whose hint begins with some words.
func (p *phone) tapField(hint string) {
	p.t.Helper()
	field := fmt.Sprintf(`fields.find((f) => f.label.startsWith(%q))`, hint)
	p.await("!!" + field)
	p.draw() // a new page settles on its height in its first frame
	if run(p.tab, chromedp.Evaluate[bool](keyboardUp)) {
		p.t.Errorf("the keyboard is up before the tap on %q", hint)
	}
	at := run(p.tab, chromedp.Evaluate[[2]float64](`((f) => [f.x + f.width - 12, f.y + f.height / 2])(`+field+`)`))
	p.land(point{at[0], at[1]})
	run(p.tab, chromedp.Evaluate[bool](`addEventListener("touchend", () => { window.raised = `+keyboardUp+` }, { once: true }); true`))
	if p.lift(instant); !run(p.tab, chromedp.Evaluate[bool]("raised && "+keyboardUp)) {
		p.t.Fatalf("the tap on %q did not raise the keyboard within its own event", hint)
	}
}

func TestAPhoneTypesANameAndChatAndCopiesALinkOverPlainHTTP(t *testing.T) {
	h, p := startHost(t), newPhone(t, upright)
	other := h.joinNatively(t, "")
	p.play(strings.Replace(h.url, "127.0.0.1", otherName, 1) + "?name=Adam")
	p.watchFields()

	p.tapField("Player")
	p.press(kb.Backspace)
	p.compose("li")
	p.insert("李")
	p.press(kb.Enter)
	chatTab, thirdTab := point{180, 544}, point{288, 544}
	p.tap(chatTab)
	p.tapField("Say")
	p.compose("hello")     // Android composes even English
	p.tap(point{308, 484}) // Send
	other.hears("Ada李", "hello")

	p.tap(thirdTab) // New room
	p.await("fields.length === 0")
	p.tap(thirdTab)        // Invite
	p.tap(point{100, 557}) // Copy link
	p.tap(point{260, 557}) // Close
	p.tap(chatTab)
	p.tapField("Say")
	call(p.tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeRawKeyDown, Commands: []string{"paste"}})
	p.await(`fields[0].before.includes("#room=")`)
	link := run(p.tab, chromedp.Evaluate[string]("fields[0].before"))
	p.press(kb.Enter)
	launchtest.Check(t, other.Lobby().JoinByInvite(link))
	for start := time.Now(); other.Lobby().Room == nil && time.Since(start) < patience; time.Sleep(30 * time.Millisecond) {
		other.Frame()
	}

	other.Lobby().SetReady(true)
	other.Frame()
	p.tap(point{233, 596}) // Ready
	other.until("the match", func(*online.View) bool { return true })
	p.await("fields.length === 0")
	p.tap(point{334, 158}) // Chat
	p.tapField("Say")
	p.compose("ni hao")
	p.insert("你好")
	p.press(kb.Enter)
	other.hears("Ada李", "你好")
	p.await("!(" + keyboardUp + ")")
}

func TestKeysThatWorkAnInputMethodOrTheClipboardDoNothingElse(t *testing.T) {
	h, b := startHost(t, "--scenario", "sandbox"), newTab(t)
	b.play(h.url + "?name=Ada")
	other := h.joinNatively(t, "")
	b.press(kb.Enter)
	b.await(keyboardUp)
	b.compose("ni hao")
	b.press(kb.Escape + kb.Enter) // either would close the chat
	b.insert("你好")
	b.pressWithCtrl("ax")
	b.pressWithCtrl("vv")
	b.press("!" + kb.Enter)
	other.hears("Ada", "你好你好!")
	b.await(`document.activeElement instanceof HTMLCanvasElement`)
}
