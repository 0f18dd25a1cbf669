package cli

import (
	"context"
	"errors"
	"io"
	"testing"
	"testing/synctest"
	"time"
)

func TestAResultWaitsForItsReaderUntilTheProgramIsStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, pipe := io.Pipe()
		defer r.Close()
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		w, start := &resultWriter{ctx: ctx, to: pipe}, time.Now()
		time.AfterFunc(time.Minute, func() { _, _ = r.Read(make([]byte, 9)) })
		if n, err := w.Write([]byte("read late")); n != 9 || err != nil {
			t.Errorf("a slow reader gave %d, %v", n, err)
		}
		for range 3 {
			if _, err := w.Write([]byte("never read")); !errors.Is(err, errUnread) || time.Since(start) != time.Hour+readerPatience {
				t.Errorf("no reader gave %v after %v", err, time.Since(start))
			}
		}
	})
}
