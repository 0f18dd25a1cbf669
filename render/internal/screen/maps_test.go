package screen

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/headstart/assets"
	"example.com/headstart/game"
	"example.com/headstart/game/scenario"
)

// writeCitadel writes a copy of that map which, if asked, has its first tile opened.
func writeCitadel(t *testing.T, path string, opened bool) {
	t.Helper()
	file, _ := assets.Map("citadel")
	if opened {
		file = []byte(strings.Replace(string(file), "@", ".", 1))
	}
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestAPresetsMapIsPlayedThoughAnotherDiffersOnlyInItsWalls(t *testing.T) {
	for _, c := range []struct {
		file   string
		opened bool
		listed int
	}{{"citadel.map", true, 5}, {"arena.map", true, 5}, {"arena.map", false, 4}} {
		folder, path := t.TempDir(), filepath.Join(t.TempDir(), c.file)
		writeCitadel(t, filepath.Join(folder, "arena.map"), false)
		writeCitadel(t, path, c.opened)
		m, err := scenario.LoadMap(path)
		if err != nil {
			t.Fatal(err)
		}
		u := newUser(t, "", Match{Setup: &game.Setup{Map: m, Teams: []game.Team{1, 2}}})
		u.SetMapFolder(folder)
		if got := u.title.Setup.Map; got.Name != m.Name || got.Terrain.Wall(0, 0) == c.opened || len(u.title.maps) != c.listed {
			t.Errorf("%+v: the wrong %s is chosen, or %d are listed", c, got.Name, len(u.title.maps))
		}
		u.title.pickMap(u.title.maps[1], &u.store.Settings)
		if u.SetMapFolder(folder); u.title.Setup.Map != u.title.maps[1] || len(u.title.maps) != c.listed {
			t.Errorf("%+v: after another is picked, %s is chosen of %d", c, u.title.Setup.Map.Name, len(u.title.maps))
		}
	}
}

func TestTheChosenMapFollowsItsFile(t *testing.T) {
	folder := t.TempDir()
	path, u := filepath.Join(folder, "arena.map"), newUser(t, "", Match{})
	writeCitadel(t, path, false)
	u.SetMapFolder(folder)
	u.title.pickMap(u.title.folder.Named("arena"), &u.store.Settings)

	writeCitadel(t, path, true)
	if u.SetMapFolder(folder); u.title.Setup.Map.Name != "arena" || u.title.Setup.Map.Terrain.Wall(0, 0) {
		t.Errorf("after an edit, an unchanged %s is chosen", u.title.Setup.Map.Name)
	}
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	if u.SetMapFolder(folder); u.title.Setup.Map.Name != "crossroads" || len(u.title.maps) != len(scenario.MapNames()) {
		t.Errorf("once it has gone, %s is chosen of %d", u.title.Setup.Map.Name, len(u.title.maps))
	}
}
