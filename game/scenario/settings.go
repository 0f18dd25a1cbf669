package scenario

import (
	"path/filepath"
	"strings"

	"example.com/headstart/game"
)

const openSide = 128 // tiles each way on the map "open"

var settingKeys = []string{"name", "map", "fog", "combat", "group", "order"}

// settings is what a file says of the match as a whole.
type settings struct {
	name    string
	terrain *game.Terrain
	fog     bool
	combat  bool
}

func readSettings(t *table) (settings, error) {
	file := filepath.Base(t.source.path)
	s := settings{name: strings.TrimSuffix(file, filepath.Ext(file)), combat: true}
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

func readMap(t *table) *game.Terrain {
	if t.has("map") {
		t.choice("map", []string{"open"})
	}
	terrain, err := game.NewTerrain(openSide, openSide, nil)
	if err != nil {
		t.fail("map", err.Error())
	}
	return terrain
}
