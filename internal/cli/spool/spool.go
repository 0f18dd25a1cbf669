// Package spool carries the lines of a log from code that cannot wait to a file
// that may stall or fail: a pipe that nobody reads, or a disk that is full.
package spool

import (
	"bytes"
	"cmp"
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

// ErrStalled is why lines are dropped when too many are waiting.
var ErrStalled = errors.New("the file cannot keep up")

// Line is a line that has yet to be formatted.
type Line interface {
	// AppendTo appends the line, with its newline. It is called at most once, on
	// the spool's goroutine, and is the spool's last use of the line.
	AppendTo([]byte) []byte
	// Size returns about how many bytes the line keeps alive.
	Size() int64
}

// Witness is told of lines that are lost. Its functions may add lines of their own.
type Witness struct {
	// Losing is called when lines begin to be lost, and not again until Recovered has been.
	Losing func(cause error)
	// Recovered is called when the file has taken all that was waiting, with how many lines it missed.
	Recovered func(dropped int64)
}

// Spool writes lines to a file in order, and drops whole lines that the file will
// not take. Its methods may be called from any goroutine.
type Spool struct {
	file    io.WriteCloser
	witness Witness

	mu      sync.Mutex // keeps Add from sending on waiting once it is closed
	closed  bool
	waiting chan Line

	waitingBytes atomic.Int64
	unwritten    atomic.Int64 // lines added but not in the file, whether waiting or dropped
	dropped      atomic.Int64
	losing       atomic.Bool
	outcome      chan error // the writer's, sent once it has closed the file

	close func() error // shutDown, once
}

// New returns a spool that writes to file, and closes it.
func New(file io.WriteCloser, witness Witness) *Spool {
	s := &Spool{file: file, witness: witness, waiting: make(chan Line, maxWaitingLines), outcome: make(chan error, 1)}
	s.close = sync.OnceValue(s.shutDown)
	go func() { s.outcome <- errors.Join(s.writeAll(), file.Close()) }()
	return s
}

// Add takes a line over, and drops it if too much is waiting. It never waits for the file.
func (s *Spool) Add(line Line) {
	if !s.queue(line) {
		s.drop(1, ErrStalled)
	}
}

func (s *Spool) queue(line Line) (fits bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return true
	}
	s.unwritten.Add(1)
	if len(s.waiting) == cap(s.waiting) || s.waitingBytes.Load() >= maxWaitingBytes {
		return false
	}
	s.waitingBytes.Add(line.Size())
	s.waiting <- line
	return true
}

func (s *Spool) drop(lines int64, cause error) {
	s.dropped.Add(lines)
	if !s.losing.Swap(true) {
		s.witness.Losing(cause)
	}
}

// Dropped returns how many lines have been lost so far.
func (s *Spool) Dropped() int64 { return s.dropped.Load() }

// writeAll runs until the spool closes, and returns the last error of the file's.
// Each write comes as soon as nothing more is waiting, so a reader can follow along.
// It goes on after a failure, since a disk may be cleared and a pipe get a new reader.
func (s *Spool) writeAll() (failure error) {
	var batch []byte
	var torn bool  // whether the file ends in part of a line, whose rest begins batch
	var told int64 // of the lines dropped
	for line := range s.waiting {
		s.waitingBytes.Add(-line.Size())
		batch = line.AppendTo(batch)
		if len(s.waiting) > 0 && len(batch) < batchSize {
			continue
		}
		n, err := s.file.Write(batch)
		s.unwritten.Add(-countLines(batch[:n]))
		if n > 0 {
			torn = batch[n-1] != '\n'
		}
		rest, lost := batch[n:n], batch[n:]
		if torn {
			end := bytes.IndexByte(lost, '\n') + 1
			rest, lost = lost[:end], lost[end:]
		}
		if err != nil {
			failure = err
			s.drop(countLines(lost), err)
		} else if len(s.waiting) == 0 && s.losing.Swap(false) {
			dropped := s.dropped.Load()
			s.witness.Recovered(dropped - told)
			told = dropped
		}
		batch = append(batch[:0], rest...)
	}
	return failure
}

func countLines(text []byte) int64 { return int64(bytes.Count(text, []byte{'\n'})) }

// Close writes what is waiting, and reports any write error or dropped lines. It
// gives up on a stalled file after two seconds. Later lines are ignored.
func (s *Spool) Close() error { return s.close() }

func (s *Spool) shutDown() error {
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

	if dropped := s.unwritten.Load(); err != nil || dropped > 0 {
		return fmt.Errorf("%w (lines dropped: %d)", cmp.Or(err, ErrStalled), dropped)
	}
	return nil
}
