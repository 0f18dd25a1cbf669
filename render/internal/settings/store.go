package settings

import (
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"

	"example.com/headstart/internal/say"
)

var blank = fmt.Sprintf("# Headstart's settings. A save keeps comments and unknown keys.\nversion = %d\n", version)

// Store is the settings in force, and the file behind them.
type Store struct {
	// Settings may be changed freely. [Store.Save] notices.
	Settings

	log     *slog.Logger
	sent    Settings
	latest  chan Settings // nil if nothing is to be written
	writer  sync.WaitGroup
	trouble atomic.Pointer[error]
}

// Open reads the file at path, which need not exist. If it is broken, the store
// has the defaults and never writes. With an empty path there is no file.
func Open(path string, log *slog.Logger) *Store {
	s := &Store{Settings: Default(), log: log}
	if path == "" {
		return s
	}
	var unknown []error
	d, err := read(path)
	if err == nil {
		s.Settings, unknown, err = d.settings()
	}
	if err != nil {
		s.report(say.Error("settings.broken", err))
		return s
	}
	for _, remark := range unknown {
		log.Warn(remark.Error())
	}
	latest, saved := make(chan Settings, 1), s.Settings
	s.sent, s.latest = saved, latest
	s.writer.Go(func() {
		for next := range latest {
			if err := save(path, saved, next); err != nil {
				s.report(say.Error("settings.unsaved", err))
				continue
			}
			saved = next
			s.trouble.Store(nil)
		}
	})
	return s
}

// save writes a change into the file as it is now, which the player or another
// run may have edited. It leaves alone one that has since been broken.
func save(path string, from, to Settings) error {
	unlock, err := lock(path)
	if err != nil {
		return err
	}
	defer unlock()
	d, err := read(path)
	if err != nil {
		return err
	}
	if d, err = d.changed(from, to); err != nil {
		return err
	}
	return replace(path, d.text)
}

func (s *Store) report(err error) {
	if last := s.trouble.Swap(&err); last == nil {
		s.log.Warn(err.Error())
	}
}

// Err returns what is wrong with the file, or with the last save. It has been logged already.
func (s *Store) Err() error {
	if err := s.trouble.Load(); err != nil {
		return *err
	}
	return nil
}

// Save has any change written, without waiting for the disk.
func (s *Store) Save() {
	if s.latest == nil || s.Settings == s.sent {
		return
	}
	select {
	case <-s.latest:
	default:
	}
	s.sent = s.Settings
	s.latest <- s.sent
}

// Close saves, and waits until that is done.
func (s *Store) Close() {
	if s.Save(); s.latest != nil {
		close(s.latest)
		s.latest = nil
	}
	s.writer.Wait()
}
