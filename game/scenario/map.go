package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/headstart/assets"
	"example.com/headstart/game"
	"example.com/headstart/game/internal/datafile"
)

// MapNames returns the names of the built-in maps, the default first.
func MapNames() []string { return assets.MapNames() }

// LoadMap reads the built-in map of that name, in any letter case, or else the
// Moving AI .map file at that path; docs/maps.md describes the format. The map
// is fit for a match. An error is one line, in the form "file:line: key: cause".
func LoadMap(nameOrPath string) (*game.Map, error) {
	if load, ok := builtInMaps[datafile.Fold(nameOrPath)]; ok {
		shared, err := load()
		if err != nil {
			return nil, err
		}
		return cloneMap(shared), nil
	}
	data, err := mapFile.Read(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("map %q: no such file, and the built-in maps are %s", nameOrPath, strings.Join(MapNames(), ", "))
	}
	if err != nil {
		return nil, err
	}
	return parseMap(nameOrPath, data)
}

// builtInMaps builds each terrain once, for every match to share.
var builtInMaps = func() map[string]func() (*game.Map, error) {
	loaders := map[string]func() (*game.Map, error){}
	for _, name := range MapNames() {
		loaders[name] = sync.OnceValues(func() (*game.Map, error) {
			data, _ := assets.Map(name)
			return parseMap(name, data)
		})
	}
	return loaders
}()

// cloneMap returns a copy that shares only terrain, which never changes.
func cloneMap(m *game.Map) *game.Map {
	clone := &game.Map{Name: m.Name, Terrain: m.Terrain, Starts: slices.Clone(m.Starts), Wells: slices.Clone(m.Wells)}
	for _, layout := range m.Layouts {
		clone.Layouts = append(clone.Layouts, cloneMap(layout))
	}
	return clone
}

// parseMap returns the map in a file's bytes. The path only names it.
func parseMap(path string, data []byte) (*game.Map, error) {
	g, err := readGrid(path, data)
	if err != nil {
		return nil, err
	}
	m, err := g.board()
	if err != nil {
		return nil, err
	}
	for last := m; g.next != nil; g = g.next {
		layout, err := g.next.board()
		if err != nil {
			return nil, err
		} else if len(layout.Starts) >= len(last.Starts) {
			return nil, g.Fault(g.next.header, "map", fmt.Sprintf("has %d starts; a layout must have fewer than the one above it, which has %d", len(layout.Starts), len(last.Starts)))
		}
		m.Layouts, last = append(m.Layouts, layout), layout
	}
	if len(m.Starts) == 4 && m.For(3) == m {
		if three := forThree(m); three != nil {
			m.Layouts = append(m.Layouts, three)
		}
	}
	return m, nil
}

// stem returns a file's name, without its folder or extension.
func stem(path string) string {
	file := filepath.Base(path)
	return strings.TrimSuffix(file, filepath.Ext(file))
}
