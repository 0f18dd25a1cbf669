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
		return parse(nameOrPath, data, kinds)
	}
	data, err := scenarioFile.Read(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("scenario %q: no such file, and the built-in scenarios are %s",
			nameOrPath, strings.Join(assets.ScenarioNames(), ", "))
	}
	if err != nil {
		return nil, err
	}
	if text, _ := datafile.NewSource(nameOrPath, data); len(bytes.TrimSpace(text.Text)) == 0 {
		return nil, fmt.Errorf("%s: is empty; a scenario lists its units as [[group]] tables", nameOrPath)
	}
	return parse(nameOrPath, data, kinds)
}

// parse returns the scenario in a file's bytes. The path only names it.
func parse(path string, data []byte, kinds *game.Kinds) (*Scenario, error) {
	doc, err := format.Parse(path, data)
	if err != nil {
		return nil, err
	}
	s := &Scenario{kinds: kinds}
	if s.settings, err = readSettings(&doc.Settings); err != nil {
		return nil, err
	}
	if s.terrain, err = addWalls(s.terrain, doc.List("wall")); err != nil {
		return nil, err
	}
	groups, err := readGroups(doc.List("group"), kinds, s.terrain)
	if err != nil {
		return nil, err
	}
	s.groups = groups.all
	for _, t := range doc.List("order") {
		c, err := readCue(t, groups, s.terrain)
		if err != nil {
			return nil, err
		}
		s.cues = append(s.cues, c)
	}
	s.netcode = readNetcode(doc.Only("netcode"))
	if s.lesson, err = readLesson(doc.Only("lesson"), s.terrain); err != nil {
		return nil, err
	}
	return s, nil
}
