package jsonlog

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// What may wait for a stalled file: a minute of frames, or half that with 1,000 units.
	maxWaitingLines = 4096
	maxWaitingBytes = 64 << 20

	batchSize     = 256 << 10 // bytes gathered for one write while catching up
	closePatience = 2 * time.Second
)

// spool carries entries from a loop that cannot wait to a file that may stall.
type spool struct {
	name   string
	file   io.WriteCloser
	fields fieldAppender

	mu      sync.Mutex // keeps add from sending on waiting once it is closed
	closed  bool
	waiting chan *entry

	waitingBytes atomic.Int64
	unwritten    atomic.Int64 // lines added but not in the file, whether waiting or dropped
	outcome      chan error   // the writer's, sent once it has closed the file

	close func() error // shutDown, once
}

func newSpool(name string, file io.WriteCloser, fields fieldAppender) *spool {
	s := &spool{
		name: name, file: file, fields: fields,
		waiting: make(chan *entry, maxWaitingLines), outcome: make(chan error, 1),
	}
	s.close = sync.OnceValue(s.shutDown)
	go func() { s.outcome <- errors.Join(s.writeAll(), file.Close()) }()
	return s
}

// add takes e over, and drops it if too much is waiting.
func (s *spool) add(e *entry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	s.unwritten.Add(1)
	if len(s.waiting) == cap(s.waiting) || s.waitingBytes.Load() >= maxWaitingBytes {
		e.release()
		return
	}
	s.waitingBytes.Add(e.footprint())
	s.waiting <- e
}

// writeAll runs until the spool closes or a write fails. Every write ends with a
// line, and comes as soon as nothing more is waiting, so a reader can follow along.
func (s *spool) writeAll() error {
	var batch []byte
	var lines int64
	for e := range s.waiting {
		batch = e.appendLine(batch, s.fields)
		lines++
		s.waitingBytes.Add(-e.footprint())
		e.release()
		if len(s.waiting) > 0 && len(batch) < batchSize {
			continue
		}
		if _, err := s.file.Write(batch); err != nil {
			return err
		}
		s.unwritten.Add(-lines)
		batch, lines = batch[:0], 0
	}
	return nil
}

func (s *spool) shutDown() error {
	s.mu.Lock()
	s.closed = true
	close(s.waiting)
	s.mu.Unlock()

	var err error
	select {
	case err = <-s.outcome:
	case <-time.After(closePatience):
		// Closing frees a writer that is stuck on a pipe. On a dead disk it may
		// get stuck itself, so it is not waited for.
		go s.file.Close()
		err = fmt.Errorf("gave up on the file after %v", closePatience)
	}

	switch dropped := s.unwritten.Load(); {
	case err != nil:
		return fmt.Errorf("%s: %w (lines dropped: %d)", s.name, err, dropped)
	case dropped > 0:
		return fmt.Errorf("%s: the file could not keep up (lines dropped: %d)", s.name, dropped)
	default:
		return nil
	}
}
