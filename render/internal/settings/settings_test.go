package settings

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"pgregory.net/rapid"

	"example.com/headstart/game/bot"
	"example.com/headstart/internal/say"
	"example.com/headstart/internal/say/saytest"
	_ "example.com/headstart/net/nettest/seeded"
	"example.com/headstart/render/internal/input"
)

var quiet = slog.New(slog.DiscardHandler)

func fileWith(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "settings.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func textOf(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// edit opens a file, makes a change and closes it.
func edit(path string, change func(*Settings)) *Store {
	s := Open(path, quiet)
	change(&s.Settings)
	s.Close()
	return s
}

func load(path string) *Store { return edit(path, func(*Settings) {}) }

func TestAFileIsMadeByTheFirstChangeAndHoldsEverything(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "settings.toml")
	if load(path); exists(path) {
		t.Error("a file was made with nothing changed")
	}
	want := edit(path, func(s *Settings) {
		*s = Settings{Volume: 5, UIScale: 125, FullScreen: true, Keys: s.Keys, Map: "pinwheel", Mode: Pairs, Bots: bot.Hard}
		s.Name, s.Recent = `李 "Ada" \ #1`, Recent{"[::1]:9", "a.example,b.example"}
		s.Bind(input.Stop, input.Chord{Key: ebiten.KeyF5, Ctrl: true})
	})
	if got := load(path); got.Settings != want.Settings || got.Err() != nil {
		t.Errorf("read back %+v (%v) from\n%s", got.Settings, got.Err(), textOf(t, path))
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestABrokenFileIsNamedWithItsLineAndNeverWritten(t *testing.T) {
	for text, want := range map[string]string{
		"volume = 20\n\nui_scale = = 3":    ":3: not valid TOML",
		"volume = 20\nvolume = 30":         ":2: not valid TOML",
		"volume = 20\nVolume = 30":         ":2: volume: is given twice",
		"\nvolume = 101":                   ":2: volume: must be a whole number from 0 to 100",
		"ui_scale = 1.25":                  ":1: ui_scale: must be a whole number from 50 to 200",
		"\nvolume =\u00a03":                ":2: not valid TOML: unexpected character U+00A0",
		"volume = nan":                     ":1: volume",
		`edge_scroll = "no"`:               ":1: edge_scroll: must be true or false",
		"[multiplayer]\nrecent = ['a', 7]": ":2: multiplayer.recent: must be a list",
		"multiplayer.name = '" + strings.Repeat("é", 25) + "'": ":1: multiplayer.name: must be at most 24",
		"version = 0":                            ":1: version",
		"[match]\nplayers = 'mars'":              `:2: match.players: "mars" is not one of`,
		"[keys]\r\nstop = 'Banana'":              `:2: keys.stop: "Banana" is not a key`,
		"[keys]\ngroup_1 = 'Ctrl+1'":             ":2: keys.group_1",
		"[keys]\nstop = 'Q'\nhold = 'q'":         ":3: keys.hold: Q is also the key for stop",
		strings.Repeat("#", maxFileSize) + "\n#": ": is over 64 KiB",
	} {
		path := fileWith(t, text)
		var log bytes.Buffer
		s := Open(path, slog.New(slog.NewTextHandler(&log, nil)))
		if s.Err() == nil || !strings.Contains(s.Err().Error(), path+want) || !strings.Contains(log.String(), "settings.toml") {
			t.Errorf("%.40q: got %v, want %q, also in the log", text, s.Err(), want)
		}
		if s.Settings != Default() {
			t.Errorf("%.40q: not on the defaults", text)
		}
		s.Volume = 1
		if s.Close(); textOf(t, path) != text {
			t.Errorf("%.40q was overwritten", text)
		}
	}
}

func TestAnyWayOfWritingAFileReadsAndSavesAlike(t *testing.T) {
	for _, text := range []string{
		"volume = 20\n[keys]\nstop = 'Q'",
		"\ufeffVOLUME=20.0 # quiet\r\n\r\n[ Keys ] # mine\r\n  Stop = \" q \"\r\n",
		"keys.stop = 'Q'\n'volume' = 20",
		"keys = { stop = 'Q' }\nmatch = {}\nvolume = 20",
	} {
		path := fileWith(t, text)
		want := edit(path, func(s *Settings) { s.Bind(input.Hold, input.Chord{Key: ebiten.KeyJ}) })
		got := load(path)
		if want.Err() != nil || got.Settings != want.Settings || got.Volume != 20 || got.Keys[input.Stop].Key != ebiten.KeyQ {
			t.Errorf("%q: %v, and saved as\n%s", text, want.Err(), textOf(t, path))
		}
	}
}

func TestALaterVersionsFileLosesNothing(t *testing.T) {
	const text = "# mine\nversion = 7\nvolume = 20 # quiet\nui_scale = 'auto'\nmusic = [1,\n 2]\n[keys]\nstop = 'Mouse4'\ntaunt = 'Y'\n[[friend]]\nname = 'Ada'\n"
	path := fileWith(t, text)
	s := edit(path, func(s *Settings) {
		s.Volume += 5
		s.Bind(input.Hold, input.Chord{Key: ebiten.KeyJ})
	})
	saved := textOf(t, path)
	for line := range strings.Lines(strings.Replace(text, "20", "25", 1)) {
		if s.Err() != nil || !strings.Contains(saved, line) {
			t.Fatalf("%v: %q is missing from\n%s", s.Err(), line, saved)
		}
	}
}

func TestAnEditMadeWhileTheGameRunsIsKept(t *testing.T) {
	for text, wantSaved := range map[string]bool{"ui_scale = 150 # big\n": true, "ui_scale = \n": false} {
		path := fileWith(t, "ui_scale = 100")
		s := edit(path, func(s *Settings) {
			s.Volume = 5
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		})
		if saved := textOf(t, path); !strings.HasPrefix(saved, text) || (s.Err() == nil) != wantSaved {
			t.Errorf("%v, and the file is\n%s", s.Err(), saved)
		}
	}
}

func TestAHostJoinedAgainMovesUpAndTheOldestIsForgotten(t *testing.T) {
	path := fileWith(t, "[multiplayer]\nrecent = [\n  'a', 'b', '',\n  'c', 'd',\n] # mine\n")
	edit(path, func(s *Settings) {
		s.Recent.Add("C")
		s.Recent.Add("e")
	})
	if got, want := load(path).Recent, (Recent{"e", "C", "a", "b"}); got != want || !strings.Contains(textOf(t, path), "# mine") {
		t.Errorf("got %q, want %q, from\n%s", got, want, textOf(t, path))
	}
}

func TestAClashSwaps(t *testing.T) {
	bound := Default()
	bound.Bind(input.Stop, input.Chord{Key: ebiten.KeyH})
	for _, s := range []Settings{bound, load(fileWith(t, "keys.stop = 'H'")).Settings} {
		if s.Keys[input.Stop].Key != ebiten.KeyH || s.Keys[input.Hold].Key != ebiten.KeyS {
			t.Errorf("stop is on %v and hold on %v", s.Keys[input.Stop], s.Keys[input.Hold])
		}
	}
}

func TestNoBindingsLeaveOnePressWithTwoMeanings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := Default()
		for range 20 {
			a := input.Action(rapid.IntRange(0, int(input.Count)-1).Draw(t, "action"))
			chord := input.Chord{Key: rapid.SampledFrom(s.Keys[:]).Draw(t, "key").Key, Ctrl: rapid.Bool().Draw(t, "ctrl")}
			if s.Bind(a, chord); s.Keys[a] != fitted(a, chord) {
				t.Fatalf("%s is on %v, not %v", a.Name(), s.Keys[a], chord)
			}
			for a := range input.Count {
				if b, clash := s.rival(a, ^input.Actions(0)); clash {
					t.Fatalf("%s and %s share %v", a.Name(), b.Name(), s.Keys[a])
				}
			}
		}
	})
}

func FuzzWhatIsSavedReadsBack(f *testing.F) {
	f.Add(blank)
	f.Add("volume = 3 # c\nx = [1, {a = 2}]\nkeys = {stop = 'H'}\n[match]\nbots = \"\"\"easy\"\"\"")
	f.Fuzz(func(t *testing.T, text string) {
		d, err := parse("f", []byte(text))
		if err != nil {
			return
		}
		from, _, err := d.settings()
		if err != nil {
			return
		}
		to := from
		to.EdgeScroll = !to.EdgeScroll
		if d, err = d.changed(from, to); err != nil {
			return // refused, and so not written
		}
		if got, _, _ := d.settings(); got != to {
			t.Errorf("saved as\n%s", d.text)
		}
	})
}

func TestALanguageAndAnyMapAreKeptThroughAReset(t *testing.T) {
	path := fileWith(t, "volume = 5\n[match]\nmap = ' My Valley '\n")
	if s := load(path); s.Language != "" || s.Map != "My Valley" {
		t.Errorf("a file with no language opens as %q, on the map %q", s.Language, s.Map)
	}
	edit(path, func(s *Settings) { s.Language = say.Chinese })
	edit(path, (*Settings).Reset)
	// The page looks for that line too.
	if s := load(path); s.Language != say.Chinese || s.Map != "My Valley" || !strings.Contains(textOf(t, path), "\nlanguage = \"zh\"\n") {
		t.Errorf("it is saved as %s", textOf(t, path))
	}
}

func TestAFaultIsToldInThePlayersLanguage(t *testing.T) {
	saytest.Use(t, say.Chinese)
	err := load(fileWith(t, "\nlanguage = 'fr'")).Err()
	if want := `:2: language: "fr" 不在可选值之列：auto, en, zh；文件保持原样`; !strings.Contains(say.Why(err), want) {
		t.Errorf("got %q, want %q", say.Why(err), want)
	}
}
