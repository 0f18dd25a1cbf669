package input

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// Action is something that a key asks for.
type Action uint8

// The actions.
const (
	SelectArmy Action = iota
	Stop
	Hold
	ScrollLeft
	ScrollUp
	ScrollDown
	ScrollRight
	TogglePrediction
	ToggleGhosts
	LessRoundTrip
	MoreRoundTrip
	LessJitter
	MoreJitter
	LessLoss
	MoreLoss
	CutLink
	ToggleHelp
	Cancel

	// Count is the number of actions.
	Count
)

// Actions is a set of actions.
type Actions uint64

// Has reports whether a is in the set.
func (s Actions) Has(a Action) bool { return s&(1<<a) != 0 }

// With returns the set with a added.
func (s Actions) With(a Action) Actions { return s | 1<<a }

// Chord is a physical key, named for its place on a US keyboard, and whether
// Ctrl (or Command) goes with it.
type Chord struct {
	Key  ebiten.Key
	Ctrl bool
}

// Keymap gives each action its chord. Nothing else in the game names a key.
type Keymap [Count]Chord

// DefaultKeymap returns the keys that the game starts with. The netcode's are
// all under the right hand but for G, leaving the left to command units.
func DefaultKeymap() *Keymap {
	return &Keymap{
		SelectArmy:       {Key: ebiten.KeyA, Ctrl: true},
		Stop:             {Key: ebiten.KeyS},
		Hold:             {Key: ebiten.KeyH},
		ScrollLeft:       {Key: ebiten.KeyArrowLeft},
		ScrollUp:         {Key: ebiten.KeyArrowUp},
		ScrollDown:       {Key: ebiten.KeyArrowDown},
		ScrollRight:      {Key: ebiten.KeyArrowRight},
		TogglePrediction: {Key: ebiten.KeyP},
		ToggleGhosts:     {Key: ebiten.KeyG},
		LessRoundTrip:    {Key: ebiten.KeyMinus},
		MoreRoundTrip:    {Key: ebiten.KeyEqual},
		LessJitter:       {Key: ebiten.KeyBracketLeft},
		MoreJitter:       {Key: ebiten.KeyBracketRight},
		LessLoss:         {Key: ebiten.KeySemicolon},
		MoreLoss:         {Key: ebiten.KeyQuote},
		CutLink:          {Key: ebiten.KeyK},
		ToggleHelp:       {Key: ebiten.KeyF1},
		Cancel:           {Key: ebiten.KeyEscape},
	}
}

// match returns the actions whose keys pass a test, given the state of Ctrl.
func (k *Keymap) match(ctrl bool, test func(ebiten.Key) bool) Actions {
	var set Actions
	for action, chord := range k {
		if chord.Ctrl == ctrl && test(chord.Key) {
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
		if name == "" {
			name = plainName(chord.Key)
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

func plainName(key ebiten.Key) string {
	if name, ok := shortNames[key]; ok {
		return name
	}
	return key.String()
}
