package scenario

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"example.com/headstart/assets"
)

// fileType is a sort of file that is read, and the most bytes that one may have.
type fileType struct {
	noun  string
	limit int
}

var (
	scenarioFile = fileType{"scenario", 1 << 20}
	mapFile      = fileType{"map", 4 << 20} // room for the largest map in UTF-16
)

// Load reads the built-in scenario of that name, in any letter case, or else
// the file at that path. An error is one line for the file's author, in the
// form "file:line: key: cause".
func Load(nameOrPath string) (*Scenario, error) {
	if data, ok := assets.Scenario(fold(nameOrPath)); ok {
		return parse(nameOrPath, data)
	}
	data, err := scenarioFile.read(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("scenario %q: no such file, and the built-in scenarios are %s",
			nameOrPath, strings.Join(assets.ScenarioNames(), ", "))
	}
	if err != nil {
		return nil, err
	}
	if text, _ := newSource(nameOrPath, data); len(bytes.TrimSpace(text.text)) == 0 {
		return nil, fmt.Errorf("%s: is empty; a scenario lists its units as [[group]] tables", nameOrPath)
	}
	return parse(nameOrPath, data)
}

// read stops at the limit rather than trust a file's size: pipes and
// devices have none.
func (t fileType) read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	if info, err := file.Stat(); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s: is a folder, not a %s file", path, t.noun)
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(t.limit)+1))
	if len(data) > t.limit {
		return nil, fmt.Errorf("%s: is over %d MiB, the limit for a %s", path, t.limit>>20, t.noun)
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
	if s.terrain, err = addWalls(s.terrain, doc.walls); err != nil {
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
	s.netcode = readNetcode(doc.netcode)
	if s.lesson, err = readLesson(doc.lesson, s.terrain); err != nil {
		return nil, err
	}
	return s, nil
}
