package scenario

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"example.com/headstart/assets"
)

const maxFileSize = 1 << 20 // bytes

// Load reads the built-in scenario of that name, in any letter case, or else
// the file at that path. An error is one line for the file's author, in the
// form "file:line: key: cause".
func Load(nameOrPath string) (*Scenario, error) {
	if data, ok := assets.Scenario(fold(nameOrPath)); ok {
		return parse(nameOrPath, data)
	}
	data, err := readFile(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("scenario %q: no such file, and the built-in scenarios are %s",
			nameOrPath, strings.Join(assets.ScenarioNames(), ", "))
	}
	if err != nil {
		return nil, err
	}
	return parse(nameOrPath, data)
}

// readFile stops at the limit rather than trust a file's size: pipes and
// devices have none.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s: is a folder, not a scenario file", path)
	}
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s: is over %d MiB, the limit for a scenario", path, maxFileSize>>20)
	}
	return data, err
}

// parse returns the scenario in a file's bytes. The path only names it.
func parse(path string, data []byte) (*Scenario, error) {
	doc, err := readDocument(path, data)
	if err != nil {
		return nil, err
	}
	s := &Scenario{}
	if s.settings, err = readSettings(&doc.settings); err != nil {
		return nil, err
	}
	groups, err := readGroups(doc.groups, s.terrain)
	if err != nil {
		return nil, err
	}
	s.groups = groups.all
	for _, t := range doc.orders {
		c, err := readCue(t, groups, s.terrain)
		if err != nil {
			return nil, err
		}
		s.cues = append(s.cues, c)
	}
	return s, nil
}
