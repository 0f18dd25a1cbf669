//go:build browser

package web

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"example.com/headstart/internal/launch/launchtest"
)

// firefox is a Firefox with one tab. It does not speak Chromium's protocol, so it is worked by WebDriver BiDi.
type firefox struct {
	frameLog
	conn    *websocket.Conn
	tab     string
	answers chan bidiMessage
}

type object map[string]any

// bidiMessage is the answer to a command, or an entry in the console.
type bidiMessage struct {
	Type, Message string
	Result        json.RawMessage
	Params        struct{ Type, Text string }
}

func newFirefox(t *testing.T) *firefox {
	t.Helper()
	f := &firefox{answers: make(chan bidiMessage, 1)}
	// The log has room for all of a test's frames, so that an answer never waits behind one.
	f.frameLog = frameLog{t: t, frames: make(chan frame, 1<<15), onFailure: func() { f.screenshot("failure") }}
	var err error
	f.conn, _, err = websocket.Dial(t.Context(), startFirefox(t)+"/session", nil)
	launchtest.Check(t, err)
	f.conn.SetReadLimit(-1)
	read := make(chan struct{})
	go func() {
		defer close(read)
		f.listen(t.Context())
	}()
	t.Cleanup(func() { <-read })

	f.call("session.new", object{"capabilities": object{}})
	f.call("session.subscribe", object{"events": []string{"log.entryAdded"}})
	var tree struct{ Contexts []struct{ Context string } }
	launchtest.Check(t, json.Unmarshal(f.call("browsingContext.getTree", object{}), &tree))
	f.tab = tree.Contexts[0].Context
	f.call("browsingContext.setViewport", object{"context": f.tab, "viewport": object{"width": 640, "height": 360}})
	return f
}

// startFirefox returns the address at which it takes commands.
func startFirefox(t *testing.T) (url string) {
	t.Helper()
	program, err := lookPath("firefox-esr", "firefox")
	launchtest.Check(t, err)
	profile := t.TempDir()
	launchtest.Check(t, os.CopyFS(profile, os.DirFS("testdata/firefox")))
	cmd := exec.CommandContext(t.Context(), program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0", "about:blank")
	cmd.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1", "MOZ_REMOTE_SETTINGS_DEVTOOLS=1")
	stderr, log := io.Pipe()
	cmd.Stderr, cmd.WaitDelay = log, patience
	launchtest.Check(t, cmd.Start())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		log.CloseWithError(cmd.Wait()) // which waits for its children too, as they share the pipe
	}()
	t.Cleanup(func() { <-ended })
	defer func() { go io.Copy(io.Discard, stderr) }() //nolint:errcheck // it ends with Firefox
	defer time.AfterFunc(patience, func() { stderr.Close() }).Stop()
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if url, ok := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); ok {
			return url
		}
		t.Log("firefox:", lines.Text())
	}
	t.Fatal("Firefox never said where it listens")
	return ""
}

func (f *firefox) listen(ctx context.Context) {
	for {
		var m bidiMessage
		switch err := wsjson.Read(ctx, f.conn, &m); {
		case err != nil:
			return
		case m.Type != "event":
			f.answers <- m
		case m.Params.Type == "javascript":
			f.t.Errorf("the browser objects: %s", m.Params.Text)
		default:
			f.read(ctx, m.Params.Text)
		}
	}
}

// call gives a command and waits for its result, so one ID serves for all.
func (f *firefox) call(method string, params object) json.RawMessage {
	f.t.Helper()
	launchtest.Check(f.t, wsjson.Write(f.t.Context(), f.conn, object{"id": 1, "method": method, "params": params}))
	select {
	case m := <-f.answers:
		if m.Type == "error" {
			f.t.Fatalf("%s: %s", method, m.Message)
		}
		return m.Result
	case <-time.After(patience):
		f.t.Fatalf("%s got no answer", method)
		return nil
	}
}

func (f *firefox) open(url string) {
	f.t.Helper()
	f.call("browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"})
}

// act gives input from one device. It lets the game draw after each step, since that reads a device once a frame.
func (f *firefox) act(device string, steps ...object) {
	f.t.Helper()
	for _, step := range steps {
		f.call("input.performActions", object{"context": f.tab, "actions": []object{{"type": device, "id": device, "actions": []object{step}}}})
		f.call("script.evaluate", object{"target": object{"context": f.tab}, "expression": twoFrames, "awaitPromise": true})
	}
}

func (f *firefox) selectAll() {
	f.t.Helper()
	const ctrl = "\ue009"
	f.act("key", object{"type": "keyDown", "value": ctrl}, object{"type": "keyDown", "value": "a"},
		object{"type": "keyUp", "value": "a"}, object{"type": "keyUp", "value": ctrl})
}

func (f *firefox) rightClick(x, y int) {
	f.t.Helper()
	f.act("pointer", object{"type": "pointerMove", "x": x, "y": y}, object{"type": "pointerDown", "button": 2}, object{"type": "pointerUp", "button": 2})
}

func (f *firefox) screenshot(name string) {
	f.t.Helper()
	var picture struct{ Data []byte }
	launchtest.Check(f.t, json.Unmarshal(f.call("browsingContext.captureScreenshot", object{"context": f.tab}), &picture))
	launchtest.Check(f.t, os.WriteFile(filepath.Join(f.t.ArtifactDir(), name+".png"), picture.Data, 0o600))
}

func TestFirefoxSharesAMatchWithANativePlayer(t *testing.T) {
	t.Run("by WebTransport", func(t *testing.T) {
		h, f := startHost(t, "--scenario", "sandbox"), newFirefox(t)
		f.call("script.addPreloadScript", object{"functionDeclaration": "() => {" + blockWebSockets + "}"})
		f.shareMatch(t, h, h.url)
	})
	t.Run("by WebSocket, on plain HTTP", func(t *testing.T) {
		h, f := startHost(t, "--scenario", "sandbox"), newFirefox(t)
		f.shareMatch(t, h, strings.Replace(h.url, "127.0.0.1", otherName, 1))
	})
}

// shareMatch has each of two players give an order, which the other must see obeyed.
func (f *firefox) shareMatch(t *testing.T, h *host, url string) {
	t.Helper()
	f.open(url + logged + "&rtt=200&name=Ada")
	f.until("the match", func(f frame) bool { return f.RemoteTick > 30 })
	other := h.joinNatively(t, "")

	f.selectAll()
	f.rightClick(320, 240)
	f.until("an order", func(f frame) bool { return len(f.Ordered) > 0 })
	before, army := f.previous, len(f.last.army(1))
	if got := moved(before, f.last); army == 0 || got != army {
		t.Errorf("of %d units, %d moved in the frame of the click", army, got)
	}
	other.untilObeyed(before)

	arrived := other.sendScout()
	f.until("the native player's scout at its goal", func(f frame) bool {
		other.Frame()
		return arrived(f)
	})
	f.screenshot("match")
}
