package scenario

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"
	"unicode"

	"example.com/headstart/game"
)

const openSide = 128 // tiles each way on the map "open"

var settingKeys = []string{"name", "map", "fog", "combat", "wall", "group", "order"}

// settings is what a file says of the match as a whole.
type settings struct {
	name    string
	terrain *game.Terrain
	fog     bool
	combat  bool
}

func readSettings(t *table) (settings, error) {
	s := settings{name: stem(t.source.path), combat: true}
	if t.has("name") {
		s.name = t.text("name")
	}
	s.terrain = readMap(t)
	if t.has("fog") {
		s.fog = t.flag("fog")
	}
	if t.has("combat") {
		s.combat = t.flag("combat")
	}
	return s, t.err
}

// openTerrain is built once, for every scenario to share.
var openTerrain = sync.OnceValue(func() *game.Terrain {
	terrain, _ := game.NewTerrain(openSide, openSide, nil) // the size is within the limit
	return terrain
})

// readMap returns the walls of the map that t names. Its starts and wells are
// neither used nor checked.
func readMap(t *table) *game.Terrain {
	if !t.has("map") {
		return openTerrain()
	}
	terrain, err := loadTerrain(t.text("map"), filepath.Dir(t.source.path))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		t.refuse("map", `"open" or "`+strings.Join(MapNames(), `" or "`)+`" or the path of a .map file from this file's folder`)
	case err != nil:
		t.fail("map", err.Error())
	default:
		return terrain
	}
	return openTerrain()
}

func loadTerrain(name, folder string) (*game.Terrain, error) {
	if fold(name) == "open" {
		return openTerrain(), nil
	}
	if load, ok := builtInMaps[fold(name)]; ok {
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
	if !filepath.IsAbs(name) {
		name = filepath.Join(folder, name)
	}
	data, err := mapFile.read(name)
	if err != nil {
		return nil, err
	}
	g, err := readGrid(name, data)
	if err != nil {
		return nil, err
	}
	return g.terrain()
}
