package scenario

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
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
		return Parse(nameOrPath, data, kinds)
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

// Parse returns the scenario in a file's bytes. The path only names it.
func Parse(path string, data []byte, kinds *game.Kinds) (*Scenario, error) {
	doc, err := format.Parse(path, data)
	if err != nil {
		return nil, err
	}
	s := &Scenario{kinds: kinds, byName: map[string]*group{}}
	s.readSettings(path, &doc.Settings)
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
