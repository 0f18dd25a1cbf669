package record

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Extension ends the name of every replay.
const Extension = ".replay"

// DefaultLimit is the bytes that a folder's automatic replays may take, unless it says otherwise.
const DefaultLimit = 500_000_000

// Folder is where replays are saved as they are played. Those that it names are automatic, and the oldest
// of them are removed to keep within a limit. It removes no other file, so to keep a replay is to rename it.
type Folder struct {
	Path string
	// Limit is in bytes. Zero means [DefaultLimit].
	Limit int64
}

// Capacity returns the limit that is in force.
func (f Folder) Capacity() int64 { return cmp.Or(f.Limit, DefaultLimit) }

const automaticPrefix = "auto-"

var automatic = regexp.MustCompile(`^` + automaticPrefix + `\d{4}-\d\d-\d\d-\d{6}(-\d+)?\` + Extension + `$`)

// Automatic reports whether a replay's name is one that a folder gave it, and so may remove it by.
func Automatic(path string) bool { return automatic.MatchString(filepath.Base(path)) }

// Create makes room for a new automatic replay, and opens it for writing. It makes the folder if that is missing.
func (f Folder) Create(started time.Time) (*os.File, error) {
	if err := os.MkdirAll(f.Path, 0o700); err != nil {
		return nil, err
	}
	_ = f.Prune() // a replay that cannot be removed is no reason to lose this one
	return createAnew(filepath.Join(f.Path, automaticName(started)))
}

func automaticName(started time.Time) string {
	return automaticPrefix + started.Format("2006-01-02-150405")
}

// createAnew creates a replay of some name, with a number after it if that is taken.
func createAnew(name string) (*os.File, error) {
	for n, number := 2, ""; ; n, number = n+1, fmt.Sprint("-", n) {
		file, err := os.OpenFile(name+number+Extension, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
	}
}

// Keep renames an automatic replay so that it is never removed, and returns its new path.
func Keep(path string) (string, error) {
	if !Automatic(path) {
		return path, nil
	}
	name := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(path), automaticPrefix), Extension)
	place, err := createAnew(filepath.Join(filepath.Dir(path), "kept-"+name)) // so that no other is renamed over
	if err != nil {
		return path, err
	}
	if err := errors.Join(place.Close(), os.Rename(path, place.Name())); err != nil {
		return path, errors.Join(err, os.Remove(place.Name()))
	}
	return place.Name(), nil
}

// List returns the folder's replays, the last written first. A folder that is missing has none.
func (f Folder) List() (replays []fs.FileInfo, err error) {
	entries, err := os.ReadDir(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && !info.IsDir() && strings.EqualFold(filepath.Ext(info.Name()), Extension) {
			replays = append(replays, info)
		}
	}
	slices.SortStableFunc(replays, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return replays, err
}

// Prune removes the oldest automatic replays, until the rest are within the limit. It
// spares any that was written in the last half minute, whose match may still be going on.
func (f Folder) Prune() error {
	replays, err := f.List()
	left := f.Capacity()
	for _, info := range replays {
		if !Automatic(info.Name()) {
			continue
		}
		if left -= info.Size(); left < 0 && time.Since(info.ModTime()) > 30*time.Second {
			if failed := os.Remove(filepath.Join(f.Path, info.Name())); !errors.Is(failed, fs.ErrNotExist) { // another match may be pruning too
				err = errors.Join(err, failed)
			}
		}
	}
	return err
}

// Supersede removes the automatic replays that are only the start of the finished one at a path: they began
// at the same instant, and have no more ticks. A match leaves one when its host stops and it is played on.
func (f Folder) Supersede(path string) error {
	whole, err := peek(path)
	if err != nil || !whole.Finished {
		return err
	}
	replays, err := f.List()
	for _, info := range replays {
		if !Automatic(info.Name()) || !strings.HasPrefix(info.Name(), automaticName(whole.Started)) {
			continue
		}
		other := filepath.Join(f.Path, info.Name())
		if start, failed := peek(other); failed == nil && other != path && start.Started.Equal(whole.Started) && start.ticks() <= whole.ticks() {
			err = errors.Join(err, os.Remove(other))
		}
	}
	return err
}

// peek returns a replay's header and index. Its chunks cannot be read.
func peek(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return Open(file, info.Size())
}
