package rig

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"example.com/headstart/net/host"
)

// Serve runs h until the test ends, or until stop is called.
func Serve(t *testing.T, h *host.Host) (stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- h.Serve(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(stop)
	return stop
}

// Log is text that one goroutine may read while others write.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *Log) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Want fails unless one line has all the words. It must be called inside a synctest bubble.
func (l *Log) Want(t *testing.T, words ...string) {
	t.Helper()
	synctest.Wait()
	for line := range strings.Lines(l.String()) {
		if Mentions(line, words...) {
			return
		}
	}
	t.Errorf("no line of the host's log mentions %q:\n%s", words, l)
}

// Mentions reports whether text has all the words.
func Mentions(text string, words ...string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}
