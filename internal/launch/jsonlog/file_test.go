package jsonlog

import (
	"errors"
	"io"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
)

func TestAFileThatFailsIsSaidToAtOnceAndOnlyOnce(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	synctest.Test(t, func(t *testing.T) {
		var said strings.Builder
		slog.SetDefault(slog.New(slog.NewTextHandler(&said, nil)))
		full := errors.New("disk full")
		r, w := io.Pipe()
		r.CloseWithError(full)
		ticks, frames := New("tick log", w), New("frame log", w)
		for range 10 {
			ticks.WriteTick(&game.World{})
			frames.WriteFrame(&online.View{})
			synctest.Wait()
		}
		for name, log := range map[string]io.Closer{"tick log": ticks, "frame log": frames} {
			if n := strings.Count(said.String(), name+` is losing lines" cause="disk full"`); n != 1 {
				t.Errorf("the %s's failure is said %d times:\n%s", name, n, &said)
			}
			if err := log.Close(); !errors.Is(err, full) || !strings.Contains(err.Error(), "dropped: 10") {
				t.Errorf("Close() = %v", err)
			}
		}
	})
}
