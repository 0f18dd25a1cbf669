package settings

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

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
