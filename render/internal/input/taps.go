package input

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// Taps counts presses of each action's key.
type Taps [Count]uint8

// readExtraTaps returns the presses after the first in this frame. The engine keeps
// only a key's last press, but every character typed, so those are counted.
func readExtraTaps(keys *Keymap, pressed Actions) Taps {
	if pressed == 0 {
		return Taps{}
	}
	return keys.extraTaps(pressed, typed(), func(key ebiten.Key) string {
		// A key that never came up typed more than once only by repeating.
		if !inpututil.IsKeyJustReleased(key) {
			return ""
		}
		return ebiten.KeyName(key)
	})
}

// extraTaps counts in typed what the pressed keys print. Asking that is slow, so it is put off.
func (k *Keymap) extraTaps(pressed Actions, typed string, prints func(ebiten.Key) string) (extra Taps) {
	const most = 8
	for a := range Count {
		if len(typed) < 2 || !pressed.Has(a) {
			continue
		}
		if letter := strings.ToLower(prints(k[a].Key)); letter != "" {
			extra[a] = uint8(min(max(strings.Count(strings.ToLower(typed), letter)-1, 0), most))
		}
	}
	return extra
}

// Spread treats t as presses that are owed. It takes in a frame's extra ones and
// pays out one of each in later frames, so that each press acts on what the last one left.
func (t *Taps) Spread(in *State) {
	for a := range Count {
		if t[a] > 0 && !in.Pressed.Has(a) {
			t[a]--
			in.Pressed = in.Pressed.With(a)
		}
		t[a] += in.Extra[a]
	}
}
