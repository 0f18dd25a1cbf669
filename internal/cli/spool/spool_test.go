package spool

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// numbered is a line that holds its number, and claims to weigh so much.
type numbered struct{ n, size int64 }

func (l numbered) AppendTo(b []byte) []byte { return fmt.Appendf(b, "line %d\n", l.n) }
func (l numbered) Size() int64              { return l.size }

// watch returns a spool, and a function that returns what its witness has heard.
func watch(file io.WriteCloser) (*Spool, func() []string) {
	var mu sync.Mutex
	var heard []string
	hear := func(news string) {
		mu.Lock()
		defer mu.Unlock()
		heard = append(heard, news)
	}
	s := New(file, Witness{
		Losing:    func(cause error) { hear(cause.Error()) },
		Recovered: func(dropped int64) { hear(fmt.Sprint("missed ", dropped)) },
	})
	return s, func() []string {
		synctest.Wait()
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(heard)
	}
}

func want(t *testing.T, heard []string, news ...string) {
	t.Helper()
	if !slices.Equal(heard, news) {
		t.Errorf("the witness heard %q, want %q", heard, news)
	}
}

func TestAStallDropsWholeLinesPastTheBoundAndSaysHowMany(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, w := io.Pipe()
		s, heard := watch(w)
		var kept []byte
		for n := range int64(1 + maxWaitingLines + 25) {
			if s.Add(numbered{n: n}); n <= maxWaitingLines {
				kept = numbered{n: n}.AppendTo(kept)
			}
			synctest.Wait() // the writer is stuck with line 0
		}
		want(t, heard(), ErrStalled.Error())

		written := make([]byte, len(kept))
		if _, err := io.ReadFull(r, written); err != nil || !slices.Equal(written, kept) {
			t.Errorf("the file does not hold the first lines in order (error: %v)", err)
		}
		want(t, heard(), ErrStalled.Error(), "missed 25")
		if err := s.Close(); !strings.Contains(fmt.Sprint(err), "dropped: 25") || s.Dropped() != 25 {
			t.Errorf("Close() = %v, with %d dropped", err, s.Dropped())
		}
	})
}

func TestAStallThatNeverEndsHoldsNeitherMuchMemoryNorClose(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, w := io.Pipe()
		s, _ := watch(w)
		s.Add(numbered{})
		synctest.Wait()
		for range 100 {
			s.Add(numbered{size: 1 << 20})
		}
		if held := s.waitingBytes.Load(); held != maxWaitingBytes {
			t.Errorf("%d bytes are waiting", held)
		}
		start := time.Now()
		if err := s.Close(); !strings.Contains(fmt.Sprint(err), "dropped: 101") || time.Since(start) != closePatience {
			t.Errorf("Close() = %v after %v", err, time.Since(start))
		}
	})
}

var errFull = errors.New("disk full")

// disk takes so many bytes in all.
type disk struct {
	size int
	data []byte
}

func (d *disk) Write(b []byte) (int, error) {
	n := min(len(b), d.size-len(d.data))
	if d.data = append(d.data, b[:n]...); n < len(b) {
		return n, errFull
	}
	return n, nil
}

func (d *disk) Close() error { return nil }

func TestAFullDiskIsToldOfAtOnceAndOnceClearedHoldsOnlyWholeLines(t *testing.T) {
	for size, c := range map[int]struct{ file, missed string }{
		0:  {"line 4\n", "missed 4"},
		7:  {"line 0\nline 4\n", "missed 3"},
		10: {"line 0\nline 1\nline 4\n", "missed 2"},
	} {
		synctest.Test(t, func(t *testing.T) {
			d := &disk{size: size}
			s, heard := watch(d)
			for n := range int64(4) {
				s.Add(numbered{n: n})
				synctest.Wait()
			}
			want(t, heard(), errFull.Error())
			d.size = 100
			s.Add(numbered{n: 4})
			want(t, heard(), errFull.Error(), c.missed)
			if err := s.Close(); !errors.Is(err, errFull) || string(d.data) != c.file {
				t.Errorf("with room for %d bytes, the file is %q and Close() = %v", size, d.data, err)
			}
		})
	}
}
