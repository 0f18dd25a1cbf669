package scenario

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// folderOf returns a new folder with files of these names and texts.
func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// ownNames returns the names of the maps that follow the built-in ones.
func ownNames(t *testing.T, maps Maps) []string {
	t.Helper()
	var names []string
	for _, m := range maps.All {
		names = append(names, m.Name)
	}
	if !slices.Equal(names[:len(MapNames())], MapNames()) {
		t.Fatalf("the maps are %q", names)
	}
	return names[len(MapNames()):]
}

func TestFolderOffersItsMapsInOrderUnderNamesOfTheirOwn(t *testing.T) {
	maps := ReadMaps(folderOf(t, map[string]string{
		"yard.map": sampleMap, "Bay.MAP": sampleMap, "Citadel.map": sampleMap, "峡谷.map": sampleMap, "bay .map": sampleMap, " .map": sampleMap,
		"notes.txt": "not a map", "._yard.map": "what a Mac leaves behind",
	}))
	want := []string{"map", "Bay", "bay (2)", "Citadel (2)", "yard", "峡谷"}
	if got := ownNames(t, maps); !slices.Equal(got, want) || len(maps.Faults) != 0 {
		t.Errorf("got %q and %v, want %q", got, maps.Faults, want)
	}
	if builtIn, own := maps.Named("CITADEL"), maps.Named("citadel (2)"); len(builtIn.Starts) != 4 || len(own.Starts) != 2 || maps.Named("moon") != nil {
		t.Errorf("the built-in has %d starts, and the file %d", len(builtIn.Starts), len(own.Starts))
	}
}

func TestFaultyMapInAFolderIsNamedAndHidesNoOther(t *testing.T) {
	folder := folderOf(t, map[string]string{
		"a.map": strings.Replace(sampleMap, "G", "#", 1), "b.map": sampleMap, "c.map": strings.Repeat("\n", mapFile.Limit+1), "e.map": sampleMap,
	})
	if err := os.Mkdir(filepath.Join(folder, "d.map"), 0o700); err != nil {
		t.Fatal(err)
	}
	maps := ReadMaps(folder)
	want := []string{"a.map:8: column 15: unknown tile", "c.map: is over 4 MiB", "d.map: is not a file"}
	if !slices.EqualFunc(maps.Faults, want, func(err error, start string) bool { return strings.HasPrefix(err.Error(), start) }) {
		t.Errorf("got %q, want %q", maps.Faults, want)
	}
	if got := ownNames(t, maps); !slices.Equal(got, []string{"b", "e"}) {
		t.Errorf("the maps are %q", got)
	}
}

func TestMissingFolderHasNoMapsAndOneThatCannotBeReadSaysSo(t *testing.T) {
	for folder, faults := range map[string]int{"": 0, filepath.Join(t.TempDir(), "none"): 0, writeFile(t, "a file"): 1} {
		if maps := ReadMaps(folder); len(ownNames(t, maps)) != 0 || len(maps.Faults) != faults {
			t.Errorf("%q has %d maps, and the faults %v", folder, len(maps.All), maps.Faults)
		}
	}
}

func TestMapsPastAFoldersLimitAreCounted(t *testing.T) {
	files := map[string]string{"0 faulty.map": ""}
	for i := range MaxFolderMaps + 3 {
		files[fmt.Sprintf("m%02d.map", i)] = sampleMap
	}
	maps := ReadMaps(folderOf(t, files))
	const want = "m60.map: is left out, with 2 more after it; the limit for a folder is 60 maps"
	if len(ownNames(t, maps)) != MaxFolderMaps || len(maps.Faults) != 2 || maps.Faults[1].Error() != want {
		t.Errorf("there are %d maps, and the faults %v", len(maps.All), maps.Faults)
	}
}

func TestMapIsFoundByItsNameInAFolder(t *testing.T) {
	folder := folderOf(t, map[string]string{"Yard.map": sampleMap, "citadel.map": sampleMap, "torn.map": "height 0"})
	for name, want := range map[string]string{
		"yard":        "Yard has 2 starts",
		"YARD.map":    "Yard has 2 starts",
		"citadel":     "citadel has 4 starts",
		"citadel (2)": "citadel (2) has 2 starts",
		"torn":        "torn.map:1: height: must be",
		"moon":        `map "moon": no such file`,
	} {
		m, err := FindMap(name, folder)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprintf("%s has %d starts", m.Name, len(m.Starts))
		}
		if !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
