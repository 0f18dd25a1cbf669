package input

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game"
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

func TestCtrlMattersOnlyToAKeyThatHasAChordWithIt(t *testing.T) {
	keys := DefaultKeymap()
	down := func(k ebiten.Key) bool { return k == ebiten.KeyA || k == ebiten.KeyS }
	if got, want := keys.match(true, down), Actions(0).With(SelectArmy).With(Stop); got != want {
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

func TestGroupsWorkOnAFrenchKeyboard(t *testing.T) {
	keys := DefaultKeymap()
	french := map[ebiten.Key]string{ebiten.KeyDigit2: "é", ebiten.KeyZ: "w", ebiten.KeySpace: " "}
	labels := keys.Labels(func(k ebiten.Key) string { return french[k] })
	if labels[Group2] != "2" || labels[Build1] != "W" || labels[LastAlert] != "Space" {
		t.Errorf("labels %q", labels)
	}
	for _, ctrl := range []bool{false, true} {
		if got := keys.match(ctrl, func(k ebiten.Key) bool { return k == ebiten.KeyDigit2 }); got != Actions(0).With(Group2) {
			t.Errorf("with Ctrl %v: %b", ctrl, got)
		}
	}
}

func TestEveryActionHasALabelAndANameOfItsOwn(t *testing.T) {
	taken := map[string]bool{"": true}
	for action := range Count {
		if taken[action.Name()] || action.Label() == "" {
			t.Errorf("action %d is named %q and labelled %q", action, action.Name(), action.Label())
		}
		taken[action.Name()] = true
	}
}

func TestEveryKindThatATableCanHoldHasAKey(t *testing.T) {
	if last := Build(game.MaxBuildable - 1); last != Build10 {
		t.Errorf("the last kind is built by %s", last.Name())
	}
}
