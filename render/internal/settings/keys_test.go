package settings

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game/bot"
	"example.com/headstart/render/internal/input"
)

func TestAnActionThatAFileLacksMakesWayForTheFilesKeys(t *testing.T) {
	path := fileWith(t, "version = 1\n[keys]\nstop = \"Q\"\n")
	edit(path, func(s *Settings) { s.Volume = 20 })
	s := load(path)
	if s.Err() != nil || s.Keys[input.Stop].Key != ebiten.KeyQ || s.Keys[input.Cast].Key != ebiten.KeyS || s.Keys[input.Recall].Key != ebiten.KeyR {
		t.Errorf("stop %v, cast %v, recall %v, error %v", s.Keys[input.Stop], s.Keys[input.Cast], s.Keys[input.Recall], s.Err())
	}
}

// The file was saved before there were keys to patrol and to chat, and gives both of theirs to other actions.
func TestAVersion1FileOpensWholeAndKeepsItsKeys(t *testing.T) {
	text := textOf(t, "testdata/version1.toml")
	want := Settings{
		Volume: 35, UIScale: 115, FullScreen: true, Keys: Default().Keys, Map: "citadel", Mode: Pairs, Bots: bot.Hard,
		Name: "Zoë", Recent: Recent{"example.org:9000", "192.0.2.7"},
	}
	want.Bind(input.ScrollRight, Default().Keys[input.Patrol])
	want.Bind(input.Stop, Default().Keys[input.Chat])
	want.Keys[input.Patrol], want.Keys[input.Chat] = input.Chord{Key: ebiten.KeyS}, input.Chord{Key: ebiten.KeyArrowRight}

	path := fileWith(t, text)
	if got := load(path); got.Settings != want || got.Err() != nil || textOf(t, path) != text {
		t.Errorf("got %+v (%v), want %+v", got.Settings, got.Err(), want)
	}
	want.Volume++
	edit(path, func(s *Settings) { s.Volume++ })
	if got := load(path); got.Settings != want || got.Err() != nil {
		t.Errorf("after a save: %+v (%v)", got.Settings, got.Err())
	}
}

func TestAFileFromBeforeTheLaterBuildKeysKeepsItsOwn(t *testing.T) {
	s := load(fileWith(t, "version = 1\n[keys]\nbuild_dart = \"N\"\nbuild_hopper = \"M\"\n"))
	first, fifth, sixth := s.Keys[input.Build1].Key, s.Keys[input.Build5].Key, s.Keys[input.Build6].Key
	if s.Err() != nil || first != ebiten.KeyN || fifth != ebiten.KeyM || sixth == first || sixth == fifth {
		t.Errorf("the keys are %v, %v and %v, error %v", first, fifth, sixth, s.Err())
	}
}
