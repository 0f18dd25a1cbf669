package input

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestExtraTapsAreCountedInTheUsersLayout(t *testing.T) {
	german := map[ebiten.Key]string{ebiten.KeyZ: "y", ebiten.KeyX: "x"}
	pressed := Actions(0).With(Build1).With(Build2).With(Cancel)
	got := DefaultKeymap().extraTaps(pressed, "yxYycc", func(k ebiten.Key) string { return german[k] })
	if want := (Taps{Build1: 2}); got != want {
		t.Errorf("%v, want %v", got, want)
	}
}
