//go:build browser

package web

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"
)

// frame is a line of the frame log.
type frame struct {
	Time    float64 `json:"t"`
	Ordered []int   `json:"ordered"`

	OwnTick    float64 `json:"own_tick"`
	RemoteTick float64 `json:"remote_tick"`

	Units [][5]float64 `json:"units"` // ID, player, x, y, hull
}

func (f frame) at() time.Time { return time.UnixMicro(int64(f.Time * 1e6)) }

// army returns the places of a player's units, by ID.
func (f frame) army(player float64) map[float64][2]float64 {
	places := map[float64][2]float64{}
	for _, u := range f.Units {
		if u[1] == player {
			places[u[0]] = [2]float64{u[2], u[3]}
		}
	}
	return places
}

// moved counts player 1's units that are drawn elsewhere in b than in a.
func moved(a, b frame) (count int) {
	was := a.army(1)
	for id, at := range b.army(1) {
		if at != was[id] {
			count++
		}
	}
	return count
}

// frameLog follows what a page draws, through its console.
type frameLog struct {
	t              testing.TB
	frames         chan frame
	previous, last frame
	onFailure      func()
}

// read takes in a message from the console, and blocks until its frames have been looked at.
func (l *frameLog) read(ctx context.Context, message string) {
	for line := range strings.Lines(message) {
		var f frame
		if json.Unmarshal([]byte(line), &f) != nil {
			l.t.Log("console:", strings.TrimSpace(line))
			continue
		}
		select {
		case l.frames <- f:
		case <-ctx.Done():
		}
	}
}

// until reads frames up to the first that meets a condition, which becomes l.last.
func (l *frameLog) until(what string, met func(frame) bool) {
	l.t.Helper()
	for timeout := time.After(patience); ; {
		select {
		case f := <-l.frames:
			if l.previous, l.last = l.last, f; met(f) {
				return
			}
		case <-timeout:
			l.onFailure()
			l.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// untilAtRest reads frames until player 1's units have stood still, from now on, for longer than any answer takes.
func (l *frameLog) untilAtRest() {
	l.t.Helper()
	now := time.Now()
	l.until("a new frame", func(f frame) bool { return f.at().After(now) })
	since := l.last
	l.until("the units to stand still", func(f frame) bool {
		if moved(since, f) > 0 {
			since = f
		}
		return f.Time-since.Time > 1.5
	})
}
