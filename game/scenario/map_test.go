package scenario

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/headstart/game"
)

const sampleMap = `type octile
height 5
width 19
map
......@@T@@........
......@...@......S.
..1...@.*.@.....2..
..............G....
......@OW@@........
`

func TestMapHoldsItsWallsStartsAndWells(t *testing.T) {
	m, err := parseMap("maps/Duel.map", []byte(sampleMap))
	if err != nil {
		t.Fatal(err)
	}
	if m.Name != "Duel" || !slices.Equal(m.Starts, []game.Vec{game.At(2.5, 2.5), game.At(16.5, 2.5)}) ||
		!slices.Equal(m.Wells, []game.Vec{game.At(8.5, 2.5)}) {
		t.Errorf("got %+v", m)
	}
	for y, row := range strings.Fields(sampleMap)[7:] {
		for x, char := range row {
			if m.Terrain.Wall(x, y) != strings.ContainsRune("@OTW", char) {
				t.Errorf("%q at %d, %d is misread", char, x, y)
			}
		}
	}
}

// threeStarts is a layout that sampleMap may follow.
var threeStarts = "height 5\nwidth 27\nmap\n" + strings.Repeat(strings.Repeat(".", 27)+"\n", 2) +
	"..1..........3..........2..\n" + strings.Repeat(strings.Repeat(".", 27)+"\n", 2)

func TestMapMayHoldLayoutsForFewerPlayers(t *testing.T) {
	m, err := parseMap("test.map", []byte(threeStarts+"\n"+strings.ToUpper(sampleMap)))
	if err != nil {
		t.Fatal(err)
	}
	if want, _ := parseMap("test.map", []byte(sampleMap)); len(m.Starts) != 3 || m.For(3) != m || !reflect.DeepEqual(m.For(2), want) {
		t.Errorf("got %+v, and for two %+v", m, m.For(2))
	}
	for text, want := range map[string]string{
		sampleMap + threeStarts:                               "12: map: has 3 starts; a layout must have fewer than the one above it, which has 2",
		threeStarts + sampleMap + sampleMap:                   "21: map: has 2 starts",
		threeStarts + strings.Replace(sampleMap, "G", "#", 1): "16: column 15: unknown tile",
		threeStarts + strings.Replace(sampleMap, "2", ".", 1): "12: map: a match needs at least two starts",
		threeStarts + "height 5":                              "9: map: is missing",
	} {
		if _, err := parseMap("test.map", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), "test.map:"+want) {
			t.Errorf("got  %v\nwant test.map:%s", err, want)
		}
	}
}

func TestMapAsPeopleSaveItReadsLikeACleanOne(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sampleMap)
	if err != nil {
		t.Fatal(err)
	}
	want, _ := parseMap("test.map", []byte(sampleMap))
	for name, text := range map[string]string{
		"CRLF":            strings.ReplaceAll(sampleMap, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(sampleMap, "\n", "\r"),
		"UTF-8 mark":      "\uFEFF" + sampleMap,
		"UTF-16":          utf16,
		"blank lines":     strings.ReplaceAll("\n"+sampleMap, "\n", " \n\n\t"),
		"no last newline": strings.TrimSpace(sampleMap),
		"capitals":        strings.ToUpper(sampleMap),
		"lower case":      strings.ToLower(sampleMap),
		"header order":    strings.Replace(sampleMap, "type octile\nheight 5\nwidth 19", "width\t19\nheight  5", 1),
	} {
		if got, err := parseMap("test.map", []byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestBrokenMapIsNamedWithItsLine(t *testing.T) {
	for _, c := range []struct{ name, old, new, want string }{
		{"empty", sampleMap, "", `1: map: is missing`},
		{"unknown header", "type", "kind", `1: "kind octile": unknown header`},
		{"too tall", "height 5", "height 1025", `2: height: must be a whole number from 1 to 1024, not "1025"`},
		{"width in words", "19", "wide", `3: width: must be a whole number`},
		{"height twice", "width", "height", `3: height: is already set`},
		{"no width", "width 19", "", `4: width: is missing`},
		{"too few rows", "height 5", "height 6", `9: height: is 6, but the rows end here, after 5`},
		{"too many rows", "height 5", "height 4", `9: height: is 4, but the rows go on`},
		{"short row", "S.", "S", `6: width: is 19, but this row has 18 tiles`},
		{"unknown tile", "G", "é", `8: column 15: unknown tile 'é'`},
		{"one start", "2", ".", `4: map: a match needs at least two starts`},
		{"start twice", "G", "1", `8: column 15: start 1 is already on line 7`},
		{"start skipped", "2", "3", `7: column 17: start 3 needs a start 2 before it`},
		{"no room", "S", "@", `7: column 17: start 2 has no room for a Core`},
		{"start at the edge", "2..", "..2", `7: column 19: start 2 has no room`},
		{"starts together", "..1...@.*.@.....2..", "..12..@.*.@........", `7: column 4: start 2 must be more than 10 tiles from start 1`},
		{"start cut off", "..............G", "..........@...G", `7: column 17: start 2 is walled off from start 1`},
		{"well cut off", "T@@........\n......@...", "*@@........\n......@.@.", `5: column 9: the well is walled off`},
		{"too many wells", "..............G", "......********G", `8: column 14: the well is one too many; the limit is 8`},
	} {
		text := strings.Replace(sampleMap, c.old, c.new, 1)
		if _, err := parseMap("test.map", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), "test.map:"+c.want) {
			t.Errorf("%s:\ngot  %v\nwant test.map:%s", c.name, err, c.want)
		}
	}
}

func TestUnreadableMapIsExplained(t *testing.T) {
	for path, want := range map[string]string{
		"moon":      "no such file, and the built-in maps are " + strings.Join(MapNames(), ", "),
		t.TempDir(): "is a folder, not a map file",
		writeFile(t, strings.Repeat("\n", mapFile.Limit+1)): "is over 4 MiB",
	} {
		if _, err := LoadMap(path); err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

// onMap loads a scenario that lies beside a map.
func onMap(t *testing.T, mapText, groups string) (*Scenario, error) {
	t.Helper()
	path := writeFile(t, "map = 'beside.map'\ngroup = ["+groups+"]")
	if err := os.WriteFile(filepath.Join(filepath.Dir(path), "beside.map"), []byte(mapText), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestScenarioTakesOnlyTheWallsOfItsMap(t *testing.T) {
	s, err := onMap(t, strings.Replace(sampleMap, "2", ".", 1),
		`{player = 2, kind = "hopper", count = 9, at = [5.5, 1.5]}, {kind = "warden", at = [19, 5]}`)
	if err != nil {
		t.Fatal(err)
	}
	w := s.NewWorld(game.DefaultTickRate)
	if !w.Rules.Terrain.Wall(6, 0) || len(w.Rules.Starts)+len(w.Rules.Wells) != 0 || len(w.Units) != 10 {
		t.Errorf("rules %+v, with %d units", w.Rules, len(w.Units))
	}
	for _, u := range w.Units {
		if !w.Rules.Terrain.Fits(u.Pos) {
			t.Errorf("unit %d is in a wall", u.ID)
		}
	}
	if w.Units[9].Player != game.Neutral || !slices.Equal(s.Players(), []game.Player{2}) {
		t.Errorf("the Warden is player %d's, and the players are %v", w.Units[9].Player, s.Players())
	}
}

func TestScenarioExplainsTroubleWithItsMap(t *testing.T) {
	for text, want := range map[string]string{
		sampleMap:                               `test\.toml:2: at: is inside a wall`,
		strings.Replace(sampleMap, "G", "#", 1): `test\.toml:1: map: .*beside\.map:8: column 15: unknown tile`,
	} {
		_, err := onMap(t, text, `{player = 1, kind = "dart", at = [6.5, 0.5]}`)
		if err == nil || !regexp.MustCompile(want).MatchString(err.Error()) {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
}

func FuzzAnyMapStartsAMatchOrGivesOneShortFault(f *testing.F) {
	f.Add([]byte(sampleMap))
	f.Add([]byte(threeStarts + sampleMap))
	f.Add([]byte("height 1024\nwidth 1024\nmap\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := parseMap("test.toml", data)
		if err != nil {
			if !shortFault.MatchString(err.Error()) {
				t.Errorf("fault %q", err)
			}
			return
		}
		for players := 2; players <= len(m.Starts); players++ {
			w, err := game.NewMatch(game.Setup{Map: m, Teams: []game.Team{1, 2, 3, 4}[:players]})
			if err != nil {
				t.Fatal(err)
			}
			for _, u := range w.Units {
				if !w.Rules.Terrain.Fits(u.Pos) {
					t.Errorf("a %v starts in a wall", u.Kind)
				}
			}
		}
	})
}
