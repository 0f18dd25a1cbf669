package input

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestPasteIsOnTheKeyThatTheLayoutHasItOn(t *testing.T) {
	for layout, c := range map[string]struct {
		prints map[ebiten.Key]string
		want   ebiten.Key
	}{
		"US":        {map[ebiten.Key]string{ebiten.KeyV: "v", ebiten.KeyPeriod: "."}, ebiten.KeyV},
		"Dvorak":    {map[ebiten.Key]string{ebiten.KeyV: "k", ebiten.KeyPeriod: "v"}, ebiten.KeyPeriod},
		"Bépo":      {map[ebiten.Key]string{ebiten.KeyV: ".", ebiten.KeyU: "v"}, ebiten.KeyU},
		"Neo":       {map[ebiten.Key]string{ebiten.KeyV: "ä", ebiten.KeyW: "V"}, ebiten.KeyW},
		"Russian":   {map[ebiten.Key]string{ebiten.KeyV: "м", ebiten.KeyD: "в"}, ebiten.KeyV},
		"not known": {map[ebiten.Key]string{ebiten.KeyV: "", ebiten.KeyC: ""}, ebiten.KeyV},
	} {
		for key, prints := range c.prints {
			if got := pastes(prints, key == ebiten.KeyV); got != (key == c.want) {
				t.Errorf("%s: pasting with %v is %t", layout, key, got)
			}
		}
	}
}
