//go:build !js

package cli

import (
	"fmt"
	"os"
	"path/filepath"
)

// ConfigDir returns the folder for settings and keys. It may not exist yet.
func ConfigDir() (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("finding the settings folder: %w", err)
	}
	return filepath.Join(dir, "headstart"), nil
}
