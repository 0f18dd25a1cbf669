package identity

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"example.com/headstart/net/fault"
)

// Both files are their owner's business alone.
const (
	fileMode   fs.FileMode = 0o600
	folderMode fs.FileMode = 0o700
)

// readFile returns a file of at most limit bytes.
func readFile(path string, limit int64) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular(): // opening a pipe would block
		return nil, fault.Errorf("identity.not_a_file", "not a regular file")
	case info.Size() > limit:
		return nil, fault.Errorf("identity.too_large", "larger than %d bytes", limit)
	}
	return os.ReadFile(path)
}

// missing reports whether err means that there is no such file, or no such folder above it.
func missing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// ReplaceFile writes a file that only its owner can read. A crash leaves the old text or the new.
func ReplaceFile(path string, text []byte) error {
	temp, err := writeTemp(path, text)
	if err != nil {
		return err
	}
	defer os.Remove(temp)
	return os.Rename(temp, path)
}

// writeTemp puts text in a new file beside path, making the folder if need be, and
// returns that file's name. If it fails, it leaves no file.
func writeTemp(path string, text []byte) (string, error) {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, folderMode); err != nil {
		return "", err
	}
	temp, err := os.CreateTemp(folder, ".draft-*") // mode 0600
	if err != nil {
		return "", err
	}
	if err := writeAndClose(temp, text); err != nil {
		return "", errors.Join(err, os.Remove(temp.Name()))
	}
	return temp.Name(), nil
}

// writeAndClose puts text on disk with a single write, and closes the file.
func writeAndClose(file *os.File, text []byte) error {
	_, err := file.Write(text)
	return errors.Join(err, file.Sync(), file.Close())
}
