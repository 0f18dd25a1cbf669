//go:build !js

package render

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/headstart/internal/say"
)

// saveExport writes a new file to a folder, and returns its path. It replaces none.
func saveExport(folder, name, ending string, data []byte) (string, error) {
	if folder == "" {
		return "", say.Error("dock.no_folder")
	} else if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	for n, path := 2, filepath.Join(folder, name+ending); ; n, path = n+1, filepath.Join(folder, fmt.Sprint(name, "-", n, ending)) {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return "", err
		}
		_, err = file.Write(data)
		return path, errors.Join(err, file.Close())
	}
}
