package input

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/internal/say"
)

// Keymap gives each action its chord. Nothing else in a match names a key.
type Keymap [Count]Chord

// DefaultKeymap returns the keys that the game starts with. The netcode's are
// all under the right hand but for G, leaving the left to command units.
func DefaultKeymap() *Keymap {
	var k Keymap
	for action := range Count {
		k[action] = actions[action].chord
	}
	return &k
}

// match returns the actions whose keys pass a test, given the state of Ctrl. A key
// that has no chord with Ctrl counts with it too: that is how a group is set, and a
// quick player's next key comes before Ctrl is up.
func (k *Keymap) match(ctrl bool, test func(ebiten.Key) bool) Actions {
	var set Actions
	for action, chord := range k {
		if (chord.Ctrl == ctrl || ctrl && !slices.Contains(k[:], Chord{Key: chord.Key, Ctrl: true})) && test(chord.Key) {
			set = set.With(Action(action))
		}
	}
	return set
}

// Labels is what to print for each action's chord.
type Labels [Count]string

// Labels names the chords as a keyboard layout does. The layout returns what is
// printed on a key, or "" if it does not know, as [ebiten.KeyName] does.
func (k *Keymap) Labels(layout func(ebiten.Key) string) Labels {
	var labels Labels
	for action, chord := range k {
		name := strings.ToUpper(layout(chord.Key))
		// A French keyboard needs Shift for its digits, but they are still what the row is known by.
		if name = strings.TrimSpace(name); name == "" || ebiten.KeyDigit0 <= chord.Key && chord.Key <= ebiten.KeyDigit9 {
			name = cmp.Or(shortNames[chord.Key], Chord{Key: chord.Key}.String())
		}
		if word, ok := keyWords[chord.Key]; ok {
			name = say.Text(word)
		}
		if chord.Ctrl {
			name = "Ctrl+" + name
		}
		labels[action] = name
	}
	return labels
}

// shortNames replace those of the engine's names that are too long for a keycap.
var shortNames = map[ebiten.Key]string{
	ebiten.KeyArrowLeft: "←", ebiten.KeyArrowUp: "↑", ebiten.KeyArrowDown: "↓", ebiten.KeyArrowRight: "→",
	ebiten.KeyEscape: "Esc", ebiten.KeyMinus: "-", ebiten.KeyEqual: "=",
	ebiten.KeyBracketLeft: "[", ebiten.KeyBracketRight: "]", ebiten.KeySemicolon: ";", ebiten.KeyQuote: "'",
}

// keyWords are the keys that each language has a word for.
var keyWords = map[ebiten.Key]say.ID{
	ebiten.KeySpace: "action.key_space", ebiten.KeyEnter: "action.key_enter", ebiten.KeyBackspace: "action.key_backspace",
}
