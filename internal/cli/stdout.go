package cli

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"time"
)

// readerPatience is how long a program that is stopping waits for a result to be read.
const readerPatience = 2 * time.Second

var errUnread = errors.New("gave up on standard output, which nobody is reading")

// Stdout returns standard output, for a command's results. Unlike its log they are
// never dropped, so a write waits for a slow reader: but not for long once ctx has
// ended, or a full pipe would keep the program from stopping. It is for one goroutine.
func Stdout(ctx context.Context) io.Writer { return &resultWriter{ctx: ctx, to: os.Stdout} }

type resultWriter struct {
	ctx    context.Context
	to     io.Writer
	gaveUp bool
}

func (w *resultWriter) Write(b []byte) (int, error) {
	if w.gaveUp {
		return 0, errUnread
	}
	var n int
	done, text := make(chan error, 1), bytes.Clone(b)
	go func() {
		var err error
		n, err = w.to.Write(text)
		done <- err
	}()
	var limit <-chan time.Time
	for stopping := w.ctx.Done(); ; {
		select {
		case err := <-done:
			return n, err
		case <-stopping:
			stopping, limit = nil, time.After(readerPatience)
		case <-limit:
			w.gaveUp = true
			return 0, errUnread
		}
	}
}
