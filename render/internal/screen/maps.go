package screen

import (
	"slices"

	"example.com/headstart/game"
	"example.com/headstart/game/scenario"
)

// mapFolder is the maps that the title offers.
type mapFolder struct {
	path string // of the player's own, or "" if there is no such place
	scenario.Maps
}

// SetMapFolder offers the maps in a folder on the title. The one that was last
// chosen is chosen again, unless it has gone or a preset has named another.
func (s *Screens) SetMapFolder(path string) {
	t := s.title
	t.folder = mapFolder{path, scenario.ReadMaps(path)}
	t.maps = slices.Clone(t.folder.All)
	if last := t.folder.Named(s.store.Map); last != nil && !t.preset {
		t.chooseMap(last)
	}
	if i := slices.IndexFunc(t.maps, func(m *game.Map) bool { return sameMap(m, t.Setup.Map) }); i >= 0 {
		t.Setup.Map = t.maps[i]
	} else {
		t.maps = append(t.maps, t.Setup.Map)
	}
}

// sameMap reports whether two maps look to be of one file, which may have been read twice.
func sameMap(a, b *game.Map) bool {
	return a.Name == b.Name && slices.Equal(a.Starts, b.Starts) && slices.Equal(a.Wells, b.Wells)
}
