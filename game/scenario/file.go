package scenario

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"example.com/headstart/assets"
	"example.com/headstart/game"
	"example.com/headstart/game/internal/datafile"
)

var (
	scenarioFile = datafile.Type{Noun: "scenario", Limit: 1 << 20}
	mapFile      = datafile.Type{Noun: "map", Limit: 4 << 20} // room for the largest map in UTF-16
)

var format = datafile.Format{Keys: settingKeys, Sections: []datafile.Section{
	{Name: "group", Keys: groupKeys, List: true},
	{Name: "order", Keys: orderKeys, List: true},
	{Name: "wall", Keys: wallKeys, List: true},
	{Name: "netcode", Keys: netcodeKeys},
	{Name: "lesson", Keys: lessonKeys},
}}

// Load reads the built-in scenario of that name, in any letter case, or else
// the file at that path. An error is one line for the file's author, in the
// form "file:line: key: cause".
func Load(nameOrPath string) (*Scenario, error) { return LoadWith(nameOrPath, game.BuiltinKinds()) }

// LoadWith is [Load] for a scenario that names the kinds of another table, and is played with it.
func LoadWith(nameOrPath string, kinds *game.Kinds) (*Scenario, error) {
	if data, ok := assets.Scenario(datafile.Fold(nameOrPath)); ok {
		s, err := Parse(nameOrPath, data, kinds)
		if err == nil {
			s.builtIn = datafile.Fold(nameOrPath)
		}
		return s, err
	}
	data, err := scenarioFile.Read(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("scenario %q: no such file, and the built-in scenarios are %s",
			nameOrPath, strings.Join(assets.ScenarioNames(), ", "))
	}
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(datafile.NewSource(nameOrPath, data).Text)) == 0 {
		return nil, fmt.Errorf("%s: is empty; a scenario lists its units as [[group]] tables", nameOrPath)
	}
	return Parse(nameOrPath, data, kinds)
}

// Parse returns the scenario in a file's bytes. The path names it, and says where its map's file is looked for.
func Parse(path string, data []byte, kinds *game.Kinds) (*Scenario, error) {
	return parse(path, data, kinds, func(name string) (string, []byte, error) {
		if !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(path), name)
		}
		data, err := mapFile.Read(name)
		return name, data, err
	})
}

// Files is all that a scenario is read from, so that it can be sent elsewhere.
type Files struct {
	// Name is that of the scenario's file, without its folder.
	Name string
	Text []byte
	// Map is the .map file that Text names, if it names one.
	Map []byte
}

// Files returns what the scenario was read from, in UTF-8. The bytes must not be changed.
func (s *Scenario) Files() Files { return s.files }

// Stem returns the file's name without its extension.
func (f Files) Stem() string { return stem(f.Name) }

// Parse returns the scenario in files that anyone may have sent. Whatever path they name, nothing else is read.
func (f Files) Parse(kinds *game.Kinds) (*Scenario, error) {
	if err := scenarioFile.Check(f.Name, f.Text); err != nil {
		return nil, err
	}
	return parse(f.Name, f.Text, kinds, func(name string) (string, []byte, error) {
		if len(f.Map) == 0 {
			return name, nil, fs.ErrNotExist
		}
		return name, f.Map, mapFile.Check(name, f.Map)
	})
}

// mapFinder returns the .map file that a scenario names, and what to call it in a fault.
type mapFinder func(name string) (path string, data []byte, err error)

func parse(path string, data []byte, kinds *game.Kinds, find mapFinder) (*Scenario, error) {
	doc, err := format.Parse(path, data)
	if err != nil {
		return nil, err
	}
	s := &Scenario{kinds: kinds, byName: map[string]*group{}, files: Files{Name: filepath.Base(path), Text: doc.Text}}
	s.readSettings(&doc.Settings, find)
	s.readWalls(doc)
	s.readGroups(doc)
	for t := range doc.Each("order") {
		s.cues = append(s.cues, s.readCue(t))
	}
	for t := range doc.Each("netcode") {
		for _, key := range t.Keys() {
			s.netcode = append(s.netcode, readSetting(t, key, key))
		}
	}
	for t := range doc.Each("lesson") {
		s.lesson = readLesson(t, s.terrain)
	}
	if doc.Err() != nil {
		return nil, doc.Err()
	}
	return s, nil
}
