package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/headstart/game"
	"example.com/headstart/game/internal/datafile"
)

// MaxFolderMaps is the most maps that are taken from a folder. With the
// built-in ones and one from a flag, it is as many as a room can choose among.
const MaxFolderMaps = 60

// Maps is what a player or a host can choose among.
type Maps struct {
	// All has the built-in maps, the default first, and then a folder's in order of name.
	// No two have the same name, in any letter case.
	All []*game.Map
	// Faults has a line for each file that is left out, which starts with the file's name.
	Faults []error
}

// ReadMaps returns the built-in maps and those in a folder. It never fails as a whole:
// a folder that is "" or does not exist has no maps, and any other trouble is in Faults.
func ReadMaps(folder string) Maps {
	var maps Maps
	for _, name := range MapNames() {
		maps.add(LoadMap(name))
	}
	if folder == "" {
		return maps
	}
	files, err := mapFiles(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		maps.Faults = append(maps.Faults, err)
	}
	most := len(maps.All) + MaxFolderMaps
	for i, file := range files {
		if len(maps.All) == most {
			maps.add(nil, fmt.Errorf("%s: is left out, with %d more after it; the limit for a folder is %d maps", file, len(files)-i-1, MaxFolderMaps))
			break
		}
		maps.add(readFolderMap(folder, file))
	}
	return maps
}

// FindMap is [LoadMap], which also takes the name of a map in a folder, where there is no file at that path.
func FindMap(nameOrPath, folder string) (*game.Map, error) {
	m, err := LoadMap(nameOrPath)
	if info, missing := os.Stat(nameOrPath); err == nil || missing == nil && !info.IsDir() {
		return m, err
	}
	name := strings.TrimSuffix(datafile.Fold(nameOrPath), ".map")
	files, _ := mapFiles(folder) // a folder that cannot be read has no such map
	if i := slices.IndexFunc(files, func(file string) bool { return datafile.Fold(stem(file)) == name }); i >= 0 {
		return readFolderMap(folder, files[i])
	}
	if m = ReadMaps(folder).Named(nameOrPath); m != nil { // by a name that it was given, such as "citadel (2)"
		return m, nil
	}
	return nil, err
}

// Named returns the map with a name, in any letter case, or nil.
func (m Maps) Named(name string) *game.Map {
	i := slices.IndexFunc(m.All, func(other *game.Map) bool { return datafile.Fold(other.Name) == datafile.Fold(name) })
	if i < 0 {
		return nil
	}
	return m.All[i]
}

// add lists a map or its fault. A name that is taken gets a number, as in "citadel (2)".
func (m *Maps) add(board *game.Map, err error) {
	if err != nil {
		m.Faults = append(m.Faults, err)
		return
	}
	name := board.Name
	for n := 2; m.Named(name) != nil; n++ {
		name = fmt.Sprintf("%s (%d)", board.Name, n)
	}
	board.Name = name
	for _, layout := range board.Layouts {
		layout.Name = name
	}
	m.All = append(m.All, board)
}

// mapFiles returns the names of a folder's .map files, in order, but for hidden ones.
func mapFiles(folder string) (files []string, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if file := entry.Name(); strings.EqualFold(filepath.Ext(file), ".map") && !strings.HasPrefix(file, ".") {
			files = append(files, file)
		}
	}
	slices.SortStableFunc(files, func(a, b string) int { return cmp.Compare(datafile.Fold(stem(a)), datafile.Fold(stem(b))) })
	return files, err
}

func readFolderMap(folder, file string) (*game.Map, error) {
	path := filepath.Join(folder, file)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return nil, fmt.Errorf("%s: is not a file", file)
	}
	data, err := mapFile.Read(path)
	if refusal, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s: %w", file, refusal.Err)
	} else if err != nil {
		return nil, mapFile.Check(file, data) // the same fault, under the shorter name
	}
	return parseMap(file, data)
}
