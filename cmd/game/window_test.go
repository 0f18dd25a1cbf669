//go:build window

// These tests play the real game in a real window. They need xdotool, and an X
// display of at least 1280 x 720 with no window manager:
//
//	xvfb-run -s '-screen 0 1280x720x24' go test -tags window ./cmd/game

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/headstart/game"
)

func TestUnitsAnswerInTheFrameOfTheClickOnlyWithPrediction(t *testing.T) {
	w := openWindow(t, "--scenario", "sandbox")
	w.until("the player's units", func(f loggedFrame) bool { return len(f.own()) > 0 })
	w.skip(30) // for the clocks to settle

	// The camera starts centred on the player's units.
	w.point("490 210")
	w.input("mousedown 1")
	w.point("790 510")
	w.input("mouseup 1")

	before, ordered := w.rightClick("640 530")
	if got, want := len(ordered.Ordered), len(ordered.own()); got != want {
		t.Fatalf("the box selected %d units, want all %d", got, want)
	}
	if got := moved(before, ordered); got != len(ordered.Ordered) {
		t.Errorf("with prediction, %d of %d units moved in the frame of the click", got, len(ordered.Ordered))
	}
	w.untilAtRest()

	w.input("key p")
	w.untilAtRest()
	before, ordered = w.rightClick("640 360")
	if got := moved(before, ordered); got != 0 {
		t.Errorf("without prediction, %d units moved in the frame of the click", got)
	}
	w.until("the host's answer", func(f loggedFrame) bool { return moved(ordered, f) == len(ordered.Ordered) })

	if err := w.game.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	select {
	case <-w.exited:
		if state := w.game.ProcessState; !state.Success() {
			t.Errorf("after SIGTERM: %v, want exit status 0", state)
		}
	case <-time.After(patience):
		t.Error("the game ignored SIGTERM")
	}
}

func TestFromTheTitleThroughAFightToTheResultAndARematch(t *testing.T) {
	// Three bots against an idle player ends soon, however the units are tuned.
	w := openWindow(t, "--map", crampedMap(t), "--teams", "1,2,2,2", "--bots", "hard")
	w.clickUntil("980 540", "Play to start a match", func(f loggedFrame) bool { return len(f.own()) > 0 })
	first := w.last
	w.build()

	w.until("a fight", func(f loggedFrame) bool {
		return slices.ContainsFunc(f.Units, func(u [5]float64) bool {
			return slices.ContainsFunc(first.Units, func(was [5]float64) bool { return was[0] == u[0] && u[4] < was[4] })
		})
	})
	w.patience = game.TimeLimit + time.Minute // by when any match has ended
	w.until("the result", func(f loggedFrame) bool { return f.Winner != nil })
	t.Logf("team %d won after %.0f s", *w.last.Winner, w.last.Time-first.Time)
	w.patience = patience

	w.clickUntil("440 629", "a rematch", func(f loggedFrame) bool { return f.Winner == nil && len(f.own()) > 0 })
	w.build()
}

// build orders one Dart, and waits for the host to deliver it.
func (w *window) build() {
	w.t.Helper()
	had := w.last.own()
	w.xdotool("key z")
	w.until("a new unit", func(f loggedFrame) bool {
		for id := range f.own() {
			if _, old := had[id]; !old {
				return true
			}
		}
		return false
	})
}

// crampedMap writes a map on which four armies start within a few steps of each other.
func crampedMap(t *testing.T) string {
	t.Helper()
	const side, near, far = 20, 4, 15
	rows := slices.Repeat([]string{strings.Repeat(".", side)}, side)
	put := func(mark string, x, y int) { rows[y] = rows[y][:x] + mark + rows[y][x+1:] }
	put("1", near, near)
	put("2", far, far)
	put("3", far, near)
	put("4", near, far)
	put("*", side/2, side/2)

	path := filepath.Join(t.TempDir(), "cramped.map")
	text := fmt.Sprintf("type octile\nheight %d\nwidth %d\nmap\n%s\n", side, side, strings.Join(rows, "\n"))
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
