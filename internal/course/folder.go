package course

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/headstart/assets"
	"example.com/headstart/game"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/launch/knob"
)

const extension = ".toml"

// Folder is where a teacher keeps lessons, a file for each.
type Folder struct {
	// Path is empty if there is no folder.
	Path string
	// Kinds is the table of units that they are played with, or nil for the built-in one.
	Kinds *game.Kinds
}

// Check reports why the folder cannot be listed.
func (f Folder) Check() error {
	_, err := os.ReadDir(f.Path)
	return err
}

// Read returns the lessons as they are now, in the order of their files' names. A folder that is missing has none.
// No fault gives the folder's path, since faults are shown to pupils too.
func (f Folder) Read() Course {
	c := Course{Origin: Own, Folder: f.Path}
	if f.Path == "" {
		return c
	}
	entries, err := os.ReadDir(f.Path)
	if bad, ok := errors.AsType[*fs.PathError](err); ok && !errors.Is(err, fs.ErrNotExist) {
		c.fault("the folder of lessons: " + bad.Err.Error())
	}
	var names []string
	for _, entry := range entries { // editors and macOS leave files whose names begin with a dot
		if name := entry.Name(); strings.EqualFold(filepath.Ext(name), extension) && !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(sortKey(a), sortKey(b)) })
	for i, name := range names {
		if i == MaxFiles {
			c.fault(fmt.Sprintf("%s: is left out, with any that follow it; the limit is %d files", name, MaxFiles))
			break
		}
		c.add(loadFile(filepath.Join(f.Path, name), f.kinds()))
	}
	return c
}

// Locate returns what --scenario means: the same, if that is a built-in scenario or a file, or else the path of the folder's file of that name.
func (f Folder) Locate(nameOrPath string) string {
	if _, err := os.Stat(nameOrPath); err == nil || f.Path == "" || slices.Contains(assets.ScenarioNames(), strings.ToLower(nameOrPath)) {
		return nameOrPath
	}
	entries, _ := os.ReadDir(f.Path) // loading will say that there is no such scenario
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), nameOrPath) || strings.EqualFold(entry.Name(), nameOrPath+extension) {
			return filepath.Join(f.Path, entry.Name())
		}
	}
	return nameOrPath
}

// loadFile reads a scenario's file. Its errors leave out the folder.
func loadFile(path string, kinds *game.Kinds) (*scenario.Scenario, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	folder, name := filepath.Split(path)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // reading a pipe would wait for ever
		return nil, fmt.Errorf("%s: is not a file that can be read", name)
	}
	s, err := knob.LoadWith(path, kinds)
	if err != nil {
		return nil, errors.New(relativeTo(folder).Replace(err.Error()))
	}
	return s, nil
}

// relativeTo rewrites each absolute path in a text as one from a folder, whose own path ends in a separator.
func relativeTo(folder string) *strings.Replacer {
	var pairs []string
	for dir, up := filepath.Dir(folder), ""; dir != filepath.Dir(dir); dir, up = filepath.Dir(dir), up+"../" {
		pairs = append(pairs, dir+string(filepath.Separator), up)
	}
	return strings.NewReplacer(pairs...)
}

func (f Folder) kinds() *game.Kinds { return cmp.Or(f.Kinds, game.BuiltinKinds()) }

// sortKey orders files' names as people do: whatever their case, and with 2 before 10.
func sortKey(name string) string {
	var key strings.Builder
	for rest := strings.ToLower(name[:len(name)-len(extension)]); rest != ""; {
		after := strings.TrimLeft(rest, "0123456789")
		if digits := rest[:len(rest)-len(after)]; digits != "" {
			digits = strings.TrimLeft(digits, "0")
			fmt.Fprintf(&key, "%03d%s", len(digits), digits)
			rest = after
		} else {
			key.WriteByte(rest[0])
			rest = rest[1:]
		}
	}
	return key.String()
}
