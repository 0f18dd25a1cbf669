package input

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestEveryActionHasAChordOfItsOwn(t *testing.T) {
	owners := map[Chord]int{}
	for action, chord := range DefaultKeymap() {
		if other, taken := owners[chord]; taken {
			t.Errorf("actions %d and %d share %v", other, action, chord)
		}
		owners[chord] = action
	}
}

func TestCtrlIsPartOfAChord(t *testing.T) {
	keys := DefaultKeymap()
	down := func(k ebiten.Key) bool { return k == ebiten.KeyA || k == ebiten.KeyS }
	if got, want := keys.match(true, down), Actions(0).With(SelectArmy); got != want {
		t.Errorf("with Ctrl: %b, want %b", got, want)
	}
	if got, want := keys.match(false, down), Actions(0).With(Stop).With(AttackMove); got != want {
		t.Errorf("without: %b, want %b", got, want)
	}
}

func TestKeysAreLabelledInTheUsersLayout(t *testing.T) {
	french := map[ebiten.Key]string{ebiten.KeyA: "q", ebiten.KeySemicolon: "m"}
	labels := DefaultKeymap().Labels(func(k ebiten.Key) string { return french[k] })
	for action, want := range map[Action]string{SelectArmy: "Ctrl+Q", LessLoss: "M", ToggleHelp: "F1", Cancel: "Esc", LessJitter: "["} {
		if labels[action] != want {
			t.Errorf("action %d is labelled %q, want %q", action, labels[action], want)
		}
	}
}
