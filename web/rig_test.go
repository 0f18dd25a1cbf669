//go:build browser

// These tests play the real page in headless Chromium and Firefox, which must be on PATH,
// against a real host on loopback:
//
//	xvfb-run go test -tags browser ./web
//
// Add -artifacts -outputdir DIR to keep their screenshots.
package web

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/client"
)

// patience bounds each wait. It is long because a busy machine draws in software very slowly.
const patience = 90 * time.Second

// What TestMain has found and built.
var chromium, pageDir, hostProgram string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "headstart-web")
	if err == nil {
		err = prepare(dir)
	}
	code := 1
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	} else {
		code = m.Run()
	}
	os.RemoveAll(dir)
	os.Exit(code)
}

// lookPath finds a browser by any of its names.
func lookPath(names ...string) (path string, err error) {
	for _, name := range names {
		if path, err = exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("these tests need %s on PATH: %w", names[0], err)
}

func prepare(dir string) (err error) {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		return errors.New("the browsers get their OpenGL from a display: run these tests under xvfb-run")
	}
	if chromium, err = lookPath("chromium", "chromium-browser", "google-chrome"); err != nil {
		return err
	}
	pageDir, hostProgram = filepath.Join(dir, "page"), filepath.Join(dir, "host")
	for _, command := range [][]string{{"../scripts/build-web", pageDir}, {"go", "build", "-o", hostProgram, "../cmd/host"}} {
		if out, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, out)
		}
	}
	return nil
}

// host is a running host. It has a url if it serves the page.
type host struct {
	url, joinString string
	process         *os.Process
}

func startHost(tb testing.TB, args ...string) *host {
	tb.Helper()
	return runHost(tb, append([]string{"--http", "127.0.0.1:0", "--web", pageDir}, args...)...)
}

func runHost(tb testing.TB, args ...string) *host {
	tb.Helper()
	home := tb.TempDir()
	args = append([]string{"--listen", "127.0.0.1:0"}, args...)
	cmd := exec.CommandContext(tb.Context(), hostProgram, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "XDG_CONFIG_HOME="+home, "HOME="+home), tb.Output()
	stdout, err := cmd.StdoutPipe()
	launchtest.Check(tb, err)
	launchtest.Check(tb, cmd.Start())
	tb.Cleanup(func() { _ = cmd.Wait() }) // the end of the test has killed it

	h := &host{process: cmd.Process}
	for lines := bufio.NewScanner(stdout); h.url == "" && slices.Contains(args, "--http") || h.joinString == ""; {
		if !lines.Scan() {
			tb.Fatal("the host ended without saying where it is")
		}
		if url, ok := strings.CutPrefix(lines.Text(), "web on "); ok {
			h.url = url
		} else if join, ok := strings.CutPrefix(lines.Text(), "join with "); ok {
			h.joinString = join
		}
	}
	return h
}

// native is a player on plain QUIC.
type native struct {
	*online.Client
	t *testing.T
}

func (h *host) joinNatively(t *testing.T, password string) native {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	c, err := online.Dial(ctx, client.Options{Address: h.joinString, Name: "Native", Password: password})
	launchtest.Check(t, err)
	t.Cleanup(c.Close)
	return native{c, t}
}

// until plays up to the first frame of a match that meets a condition.
func (n native) until(what string, met func(*online.View) bool) *online.View {
	n.t.Helper()
	for start := time.Now(); time.Since(start) < patience && n.Err() == nil; time.Sleep(30 * time.Millisecond) {
		if v := n.Frame(); v != nil && met(v) {
			return v
		}
	}
	n.t.Fatalf("the native player gave up waiting for %s (error: %v)", what, n.Err())
	return nil
}

// sendScout moves a unit to a place where the sandbox's script sends none. Its result tells whether a frame has it there.
func (n native) sendScout() (arrived func(frame) bool) {
	n.t.Helper()
	v := n.until("a match", func(v *online.View) bool { return len(v.Units) > 0 })
	var scout game.UnitID
	for _, u := range v.Units {
		if u.Player == v.Player {
			scout = u.ID
		}
	}
	player, goal := v.Player, game.Vec{X: 64 * game.Tile, Y: 57 * game.Tile}
	launchtest.Check(n.t, n.Order(game.Order{Verb: game.Move, Units: []game.UnitID{scout}, To: goal}))
	return func(f frame) bool {
		at := f.army(float64(player))[float64(scout)]
		return math.Hypot(at[0]-goal.X.Tiles(), at[1]-goal.Y.Tiles()) < 0.5
	}
}

// untilObeyed plays until one of player 1's units is a tile further down than in an earlier frame.
func (n native) untilObeyed(before frame) {
	n.t.Helper()
	n.until("the browser's order to be obeyed", func(v *online.View) bool {
		for _, u := range v.Units {
			if was, own := before.army(1)[float64(u.ID)]; own && u.Pos.Y > was[1]+1 {
				return true
			}
		}
		return false
	})
}
