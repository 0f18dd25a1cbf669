// Package datafile reads the files that players write by hand: maps, scenarios and
// tables of units. It forgives how a file was saved, and reports each mistake in one
// line, in the form "file:line: key: cause".
package datafile

import (
	"cmp"
	"fmt"
	"io"
	"os"
)

// Type is a sort of file that is read, and the most bytes that one may have.
type Type struct {
	Noun  string
	Limit int
}

// Read returns the bytes of a file. It stops at the limit rather than trust a file's size: pipes and
// devices have none.
func (t Type) Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s: is a folder, not a %s file", path, t.Noun)
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(t.Limit)+1))
	return data, cmp.Or(t.Check(path, data), err)
}

// Check refuses a file that is over the limit.
func (t Type) Check(path string, data []byte) error {
	if len(data) <= t.Limit {
		return nil
	}
	size := fmt.Sprintf("%d KiB", t.Limit>>10)
	if t.Limit >= 1<<20 {
		size = fmt.Sprintf("%d MiB", t.Limit>>20)
	}
	return fmt.Errorf("%s: is over %s, the limit for a %s", path, size, t.Noun)
}
