package scenario

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"
	"unicode"

	"example.com/headstart/game"
	"example.com/headstart/game/internal/datafile"
)

const openSide = 128 // tiles each way on the map "open"

var settingKeys = []string{"name", "map", "fog", "combat", "wall", "group", "order"}

// readSettings reads what a file says of the match as a whole.
func (s *Scenario) readSettings(t *datafile.Table, find mapFinder) {
	s.name = cmp.Or(t.Optional().Text("name"), s.files.Stem())
	s.terrain = s.readMap(t, find)
	s.fog = t.Optional().Flag("fog")
	s.combat = !t.Has("combat") || t.Flag("combat")
}

// openTerrain is built once, for every scenario to share.
var openTerrain = sync.OnceValue(func() *game.Terrain {
	terrain, _ := game.NewTerrain(openSide, openSide, nil) // the size is within the limit
	return terrain
})

// readMap returns the walls of the map that t names. Its starts and wells are
// neither used nor checked.
func (s *Scenario) readMap(t *datafile.Table, find mapFinder) *game.Terrain {
	terrain, err := s.loadTerrain(cmp.Or(t.Optional().Text("map"), "open"), find)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		t.Refuse("map", `"open" or "`+strings.Join(MapNames(), `" or "`)+`" or the path of a .map file from this file's folder`)
	case err != nil:
		t.Fail("map", err.Error())
	default:
		return terrain
	}
	return openTerrain()
}

func (s *Scenario) loadTerrain(name string, find mapFinder) (*game.Terrain, error) {
	if datafile.Fold(name) == "open" {
		return openTerrain(), nil
	}
	if load, ok := builtInMaps[datafile.Fold(name)]; ok {
		m, err := load()
		if err != nil {
			return nil, err
		}
		return m.Terrain, nil
	}
	// Anything else is a slip, and the file that it happens to name is best left unread.
	const longestPath = 255
	if !strings.EqualFold(filepath.Ext(name), ".map") || len(name) > longestPath || strings.ContainsFunc(name, unicode.IsControl) {
		return nil, fs.ErrNotExist
	}
	path, data, err := find(name)
	if err != nil {
		return nil, err
	}
	g, err := readGrid(path, data)
	if err != nil {
		return nil, err
	}
	s.files.Map = g.Text
	return g.terrain()
}
