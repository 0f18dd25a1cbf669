//go:build window

package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/headstart/internal/launch/launchtest"
)

// patience bounds each wait. It is long because a busy machine draws in software very slowly.
const patience = 60 * time.Second

// loggedFrame is a line of the frame log.
type loggedFrame struct {
	Time    float64      `json:"t"`
	Winner  *int         `json:"winner"`
	OwnTick float64      `json:"own_tick"`
	Ordered []int        `json:"ordered"`
	Units   [][5]float64 `json:"units"` // ID, player, x, y, hull
}

// own returns the places of player 1's units, by ID.
func (f loggedFrame) own() map[float64][2]float64 {
	places := map[float64][2]float64{}
	for _, u := range f.Units {
		if u[1] == 1 {
			places[u[0]] = [2]float64{u[2], u[3]}
		}
	}
	return places
}

// moved counts the player's units that are drawn elsewhere in b than in a.
func moved(a, b loggedFrame) int {
	count, was := 0, a.own()
	for id, at := range b.own() {
		if at != was[id] {
			count++
		}
	}
	return count
}

// window is a running game, seen through its frame log.
type window struct {
	t        *testing.T
	game     *exec.Cmd
	exited   chan struct{}
	patience time.Duration

	log            *bufio.Reader
	partial        []byte // of a line that is still being written
	previous, last loggedFrame
}

func openWindow(t *testing.T, args ...string) *window {
	t.Helper()
	if os.Getenv("DISPLAY") == "" {
		t.Fatal("DISPLAY is not set: run this test under xvfb-run")
	}
	logPath := filepath.Join(t.TempDir(), "frames.jsonl")
	w := &window{t: t, patience: patience, exited: make(chan struct{})}
	w.game = launchtest.Command(t.Context(), t, append(args, "--frame-log", logPath)...)
	w.game.Stderr = t.Output()
	if err := w.game.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		defer close(w.exited)
		_ = w.game.Wait() // the result is in ProcessState
	}()
	t.Cleanup(func() { <-w.exited }) // the end of the test has killed it

	for deadline := time.Now().Add(patience); time.Now().Before(deadline); w.pause("the frame log") {
		file, err := os.Open(logPath)
		if err == nil {
			t.Cleanup(func() { file.Close() })
			w.log = bufio.NewReader(file)
			return w
		}
		if !errors.Is(err, fs.ErrNotExist) {
			t.Fatal(err)
		}
	}
	t.Fatal("the game wrote no frame log")
	return nil
}

// pause waits a moment, and fails if the game has ended.
func (w *window) pause(what string) {
	w.t.Helper()
	select {
	case <-w.exited:
		w.t.Fatalf("waiting for %s: the game ended with %v", what, w.game.ProcessState)
	case <-time.After(5 * time.Millisecond):
	}
}

// until reads frames up to the first that meets a condition, which becomes w.last.
func (w *window) until(what string, met func(loggedFrame) bool) {
	w.t.Helper()
	if !w.within(w.patience, what, met) {
		w.t.Fatalf("gave up waiting for %s", what)
	}
}

// within is until, but reports whether the condition was met in time.
func (w *window) within(d time.Duration, what string, met func(loggedFrame) bool) bool {
	w.t.Helper()
	for deadline := time.Now().Add(d); time.Now().Before(deadline); {
		part, err := w.log.ReadBytes('\n')
		w.partial = append(w.partial, part...)
		if errors.Is(err, io.EOF) {
			w.pause(what)
			continue
		}
		var f loggedFrame
		if err := errors.Join(err, json.Unmarshal(w.partial, &f)); err != nil {
			w.t.Fatalf("reading the frame log: %v", err)
		}
		w.partial, w.previous, w.last = nil, w.last, f
		if met(f) {
			return true
		}
	}
	return false
}

// clickUntil clicks at "X Y" again and again until a condition is met, since the
// log does not say when a button has appeared.
func (w *window) clickUntil(at, what string, met func(loggedFrame) bool) {
	w.t.Helper()
	for deadline := time.Now().Add(w.patience); time.Now().Before(deadline); {
		w.click(at)
		if w.within(time.Second, what, met) {
			return
		}
	}
	w.t.Fatalf("gave up waiting for %s", what)
}

// skip reads n frames that were made after now.
func (w *window) skip(n int) {
	w.t.Helper()
	now := float64(time.Now().UnixMicro()) / 1e6
	w.until("more frames", func(f loggedFrame) bool {
		if f.Time > now {
			n--
		}
		return n == 0
	})
}

func (w *window) untilAtRest() {
	w.t.Helper()
	const stillFor = 1.0 // seconds: longer than any answer from the host takes
	since := w.last
	w.until("the units to stand still", func(f loggedFrame) bool {
		if moved(since, f) > 0 {
			since = f
		}
		return f.Time-since.Time > stillFor
	})
}

func (w *window) xdotool(command string) {
	w.t.Helper()
	// A search waits for ever for a window that has gone.
	ctx, cancel := context.WithTimeout(w.t.Context(), patience)
	defer cancel()
	if out, err := exec.CommandContext(ctx, "xdotool", strings.Fields(command)...).CombinedOutput(); err != nil {
		w.t.Fatalf("xdotool %s: %v\n%s", command, err, out)
	}
}

// input sends one event and waits until the game has surely seen it.
func (w *window) input(command string) {
	w.t.Helper()
	w.xdotool(command)
	w.skip(3)
}

// moveTo is the command that gives the window the keyboard, above any other, and puts
// the cursor at "X Y" in it, wherever that is on the screen.
func (w *window) moveTo(at string) string {
	return fmt.Sprintf("search --sync --onlyvisible --all --pid %d --name ^Headstart$ windowraise %%1 windowfocus %%1 mousemove --window %%1 %s", w.game.Process.Pid, at)
}

func (w *window) click(at string) {
	w.t.Helper()
	w.xdotool(w.moveTo(at) + " click 1")
}

// point moves the cursor to "X Y" in the window.
func (w *window) point(at string) {
	w.t.Helper()
	w.input(w.moveTo(at))
}

// rightClick returns the frame that lists the click's order, and the one before.
func (w *window) rightClick(at string) (before, ordered loggedFrame) {
	w.t.Helper()
	w.point(at)
	w.xdotool("click 3")
	w.until("an order", func(f loggedFrame) bool { return len(f.Ordered) > 0 })
	return w.previous, w.last
}
