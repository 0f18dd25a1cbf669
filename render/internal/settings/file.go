//go:build !js

package settings

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/headstart/internal/say"
)

const (
	maxFileSize = 64 << 10 // bytes

	lockTimeout, lockRetry = 5 * time.Second, 10 * time.Millisecond
)

// read returns the file at path, or a blank one if there is none.
func read(path string) (*document, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return parse(path, []byte(blank))
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular(): // opening a pipe would block
		return nil, say.Error("settings.not_a_file", path)
	case info.Size() > maxFileSize:
		return nil, say.Error("settings.too_large", path, maxFileSize>>10)
	}
	text, err := os.ReadFile(path)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	if err != nil {
		return nil, err
	}
	return parse(path, text)
}

// lock makes a file's folder, and keeps other windows from saving the file until unlock is called.
func lock(path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	held := flock.New(path + ".lock")
	if _, err := held.TryLockContext(ctx, lockRetry); err != nil {
		return nil, say.Error("settings.locking", path, err)
	}
	return func() { _ = held.Close() }, nil // the lock ends with the process at the latest
}

// replace puts text in place of a file's, whole or not at all.
func replace(path string, text []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(text)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
