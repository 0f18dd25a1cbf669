package input

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/internal/say"
)

// Chord is a physical key, named for its place on a US keyboard, and whether
// Ctrl (or Command) goes with it.
type Chord struct {
	Key  ebiten.Key
	Ctrl bool
}

// ParseChord reads what [Chord.String] writes, in any letter case.
func ParseChord(text string) (Chord, error) {
	var c Chord
	name := text
	if before, after, found := strings.Cut(text, "+"); found && strings.EqualFold(strings.TrimSpace(before), "ctrl") {
		c.Ctrl, name = true, after
	}
	if c.Key.UnmarshalText([]byte(strings.TrimSpace(name))) != nil {
		return Chord{}, say.Error("settings.not_a_key", text)
	}
	if slices.Contains(modifiers, c.Key) {
		return Chord{}, say.Error("settings.modifier", text)
	}
	return c, nil
}

// String returns the chord as a settings file has it, such as "Ctrl+A".
func (c Chord) String() string {
	name := strings.TrimPrefix(c.Key.String(), "Digit")
	if c.Ctrl {
		return "Ctrl+" + name
	}
	return name
}

// modifiers only change other keys.
var modifiers = []ebiten.Key{
	ebiten.KeyControl, ebiten.KeyControlLeft, ebiten.KeyControlRight, ebiten.KeyShift, ebiten.KeyShiftLeft, ebiten.KeyShiftRight,
	ebiten.KeyAlt, ebiten.KeyAltLeft, ebiten.KeyAltRight, ebiten.KeyMeta, ebiten.KeyMetaLeft, ebiten.KeyMetaRight,
}
