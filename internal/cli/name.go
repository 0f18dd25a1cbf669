package cli

import (
	"path/filepath"
	"strings"
)

// installedAt returns c under the name of the file that it was started from, so
// that its help and its errors say what the user would have to type.
func (c Command) installedAt(file string) Command {
	if file == "" {
		return c
	}
	c.Name = filepath.Base(file)
	if ext := filepath.Ext(c.Name); strings.EqualFold(ext, ".exe") {
		c.Name = strings.TrimSuffix(c.Name, ext)
	}
	return c
}
