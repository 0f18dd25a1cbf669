package cli

import (
	"bufio"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
)

func TestALogThatIsReadAgainSaysHowManyLinesItDropped(t *testing.T) {
	defer slog.SetDefault(slog.Default())
	synctest.Test(t, func(t *testing.T) {
		const logged = 10_000
		r, pipe := io.Pipe()
		w := newLogWriter(pipe)
		defer w.Close()
		slog.SetDefault(slog.New(slog.NewTextHandler(w, nil)))
		for range logged {
			slog.Info("news")
		}
		read, lines := 0, bufio.NewScanner(r)
		for lines.Scan() && strings.HasSuffix(lines.Text(), "msg=news") {
			read++
		}
		if want := fmt.Sprint("dropped=", logged-read); !strings.HasSuffix(lines.Text(), want) {
			t.Errorf("after %d lines comes %q, want %s", read, lines.Text(), want)
		}
	})
}
