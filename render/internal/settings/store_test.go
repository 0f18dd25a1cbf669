package settings

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"pgregory.net/rapid"

	"example.com/headstart/game/bot"
	"example.com/headstart/render/internal/input"
)

func TestTwoWindowsKeepEachOthersChanges(t *testing.T) {
	path := fileWith(t, "multiplayer.recent = ['old', 'older']")
	first := func(s *Settings) {
		s.Bind(input.Stop, input.Chord{Key: ebiten.KeyJ})
		s.Bind(input.Hold, input.Chord{Key: ebiten.KeyQ})
		s.Recent.Add("first")
		s.Volume, s.Name, s.Hints = 10, "Ada", false
	}
	second := func(s *Settings) {
		s.Bind(input.Rally, input.Chord{Key: ebiten.KeyN})
		s.Recent.Add("older")
		s.Recent.Add("second")
		s.UIScale, s.Bots = 130, bot.Hard
	}
	want := load(path).Settings
	first(&want)
	second(&want)

	later := Open(path, quiet)
	edit(path, first)
	second(&later.Settings)
	later.Close()
	if got := load(path); got.Settings != want || later.Err() != nil {
		t.Errorf("got %+v (%v), want %+v", got.Settings, later.Err(), want)
	}
}

func TestWindowsThatSaveAtOnceLoseNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.toml")
	var windows []*Store
	for i := range len(Recent{}) {
		windows = append(windows, Open(path, quiet))
		windows[i].Recent.Add(fmt.Sprint("host", i))
	}
	var closing sync.WaitGroup
	for _, w := range windows {
		closing.Go(w.Close)
	}
	closing.Wait()
	if got := load(path).Recent; slices.Contains(got[:], "") {
		t.Errorf("the recent hosts are %q", got)
	}
}

func TestWhateverTwoWindowsBindTheLaterOnesKeysStandAndNoneClash(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, err := parse("f", []byte(blank))
		for window := 0; window < 2 && err == nil; window++ {
			from, to := Default(), Default()
			for range 3 {
				a := input.Action(rapid.IntRange(0, int(input.Count)-1).Draw(t, "action"))
				to.Bind(a, input.Chord{Key: rapid.SampledFrom(from.Keys[:]).Draw(t, "key").Key, Ctrl: rapid.Bool().Draw(t, "ctrl")})
			}
			if d, err = d.changed(from, to); err != nil {
				t.Fatal(err)
			}
			got, _, _ := d.settings()
			for a := range input.Count {
				if (window == 0 || to.Keys[a] != from.Keys[a]) && got.Keys[a] != to.Keys[a] {
					t.Fatalf("window %d has %s on %v, and saved %v", window, a.Name(), to.Keys[a], got.Keys[a])
				}
			}
		}
	})
}
