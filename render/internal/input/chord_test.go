package input

import (
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestChordsAreReadInAnyCaseAndSpacing(t *testing.T) {
	for text, want := range map[string]Chord{
		"ctrl + a": {Key: ebiten.KeyA, Ctrl: true}, "1": {Key: ebiten.KeyDigit1}, "ARROWUP": {Key: ebiten.KeyArrowUp},
	} {
		if got, err := ParseChord(text); got != want || err != nil {
			t.Errorf("%q is %v (%v), want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "Ctrl+", "Shift", "Alt+A", "Banana"} {
		if _, err := ParseChord(text); err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("%q: the error is %v", text, err)
		}
	}
}

func FuzzAChordThatIsReadCanBeWrittenAndReadAgain(f *testing.F) {
	for _, chord := range DefaultKeymap() {
		f.Add(chord.String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		if chord, err := ParseChord(text); err == nil {
			if again, err := ParseChord(chord.String()); again != chord || err != nil {
				t.Errorf("%q became %v (%v)", text, again, err)
			}
		}
	})
}
