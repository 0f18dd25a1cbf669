// Package shelf is the player's replays: the folder that they are in, and files from elsewhere.
// All reading and writing is done in the background, so that no disk holds up a frame.
package shelf

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/net/record"
)

// Entry is one file of the folder.
type Entry struct {
	Path    string
	Size    int64
	Written time.Time
}

// Kept reports whether it is safe from the folder's limit.
func (e Entry) Kept() bool { return !record.Automatic(e.Path) }

// Opened is a replay that was asked for, or why it cannot be played.
type Opened struct {
	*online.Replay
	Err error
}

// Shelf belongs to the window's goroutine, which must call [Shelf.Poll] in every frame.
type Shelf struct {
	// Folder has no Path where replays cannot be stored, as in a browser.
	Folder record.Folder
	// Entries are the newest first. Listed says that they have been read at least once.
	Entries []Entry
	Listed  bool
	// Unsaved is the first reason why a replay was not saved. Fault is why the folder's last listing or change failed.
	Unsaved, Fault error

	summaries map[Entry]*Summary // nil while one is being read
	listing   bool
	opened    *Opened

	jobs    sync.WaitGroup
	turn    sync.Mutex // held to list or to change the folder
	mu      sync.Mutex
	results []func()
}

// New returns the shelf of a folder, which need not exist yet.
func New(folder string) *Shelf {
	return &Shelf{Folder: record.Folder{Path: folder}, summaries: map[Entry]*Summary{}}
}

// start runs a job in the background. What it returns is run by a later Poll.
func (s *Shelf) start(job func() (result func())) {
	s.jobs.Go(func() {
		result := job()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.results = append(s.results, result)
	})
}

// Poll takes in what has been done since the last call. It returns a replay that has opened or failed to, or nil.
func (s *Shelf) Poll() (opened *Opened) {
	s.mu.Lock()
	results := s.results
	s.results = nil
	s.mu.Unlock()
	for _, result := range results {
		result()
	}
	opened, s.opened = s.opened, nil
	return opened
}

// Wait returns once all that was asked for is done.
func (s *Shelf) Wait() { s.jobs.Wait() }

// Refresh lists the folder again, unless that is under way.
func (s *Shelf) Refresh() {
	if !s.listing {
		s.listing = true
		s.change(func() error { return nil })
	}
}

// change does something to the folder, and then lists it.
func (s *Shelf) change(act func() error) {
	s.start(func() func() {
		s.turn.Lock()
		defer s.turn.Unlock()
		fault := act()
		files, err := s.Folder.List()
		entries := make([]Entry, len(files))
		for i, file := range files {
			entries[i] = Entry{filepath.Join(s.Folder.Path, file.Name()), file.Size(), file.ModTime()}
		}
		return func() { s.Entries, s.Listed, s.listing, s.Fault = entries, true, false, cmp.Or(fault, err, s.Fault) }
	})
}

// Keep puts a replay out of the reach of the folder's limit.
func (s *Shelf) Keep(e Entry) {
	s.Fault = nil
	s.change(func() error { _, err := record.Keep(e.Path); return err })
}

// Delete removes a replay for good.
func (s *Shelf) Delete(e Entry) {
	s.Fault = nil
	s.change(func() error { return os.Remove(e.Path) })
}

// Summary returns what is in a file, or nil while that is being read. Only files that are asked about are read.
func (s *Shelf) Summary(e Entry) *Summary {
	summary, asked := s.summaries[e]
	if !asked {
		s.summaries[e] = nil
		s.start(func() func() {
			read := summarise(e.Path)
			return func() { s.summaries[e] = read }
		})
	}
	return summary
}

// Open has a later Poll return the replay that open does.
func (s *Shelf) Open(open func() (*online.Replay, error)) {
	s.start(func() func() {
		r, err := open()
		return func() {
			if s.opened != nil && s.opened.Replay != nil {
				_ = s.opened.Close() // it was only read
			}
			s.opened = &Opened{r, err}
		}
	})
}

// Save stores a whole replay as an automatic one, unless the folder has it already. A
// host sends one again to a player who reconnects. The caller must not change the data.
func (s *Shelf) Save(data []byte, started time.Time) {
	if s.Folder.Path == "" {
		return
	}
	s.start(func() func() {
		s.turn.Lock()
		defer s.turn.Unlock()
		err := s.save(data, started)
		return func() { s.NotSaved(err) }
	})
}

func (s *Shelf) save(data []byte, started time.Time) error {
	files, _ := s.Folder.List() // if it cannot be read, Create says why
	if slices.ContainsFunc(files, func(file fs.FileInfo) bool {
		if file.Size() != int64(len(data)) {
			return false
		}
		stored, _ := os.ReadFile(filepath.Join(s.Folder.Path, file.Name()))
		return bytes.Equal(stored, data)
	}) {
		return nil
	}
	file, err := s.Folder.Create(started.Local())
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	_ = s.Folder.Prune() // this one is saved even so
	return errors.Join(err, file.Close())
}

// NotSaved notes why a replay was not saved, if this is the first time. It takes no note of nil.
func (s *Shelf) NotSaved(err error) {
	if s.Unsaved == nil && err != nil {
		s.Unsaved = err
		slog.Warn("replays are not being saved", "cause", err)
	}
}
