package screen

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// Chatting reports whether the keyboard is the chat's in this frame of a match.
// Enter makes it so, unless the player has bound that to an action.
func (s *Screens) Chatting(in input.State) bool {
	if s.online == nil || s.view == nil {
		return false
	}
	return s.online.chat.open || in.Typing.Pressed.Has(input.Submit) && s.enterIsFree()
}

func (s *Screens) enterIsFree() bool {
	return !slices.Contains(s.store.Keys[:], input.Chord{Key: ebiten.KeyEnter}) &&
		!slices.Contains(s.store.Keys[:], input.Chord{Key: ebiten.KeyNumpadEnter})
}

// overMatch shows the latest lines, and more of them with the draft while that is open.
func (c *chat) overMatch(f *form, in *clearing, host Host, v *client.View, covered bool) {
	// It lies above the HUD's bottom row, as far right as there is room for the draft and three lines.
	const width, least, lift = 300, 104, 156
	place := pixel.Box(in.room.Max.X-width, in.room.Max.Y-lift-least, width, least)
	if free, fits := in.slide(place, leftward); fits {
		place = free
	}
	x, bottom, most := place.Min.X, place.Max.Y, 5
	if covered {
		c.open = false
	} else if !c.open && f.in.Typing.Pressed.Has(input.Submit) {
		c.open = true
		f.in.Typing.Pressed &^= input.Submit
	}

	said := c.said
	if c.open {
		hint := "Say something; Esc cancels"
		if v.Watching && !v.Status.Result.Over() {
			hint = "Only other spectators hear you"
		}
		f.focusOn(&c.draft)
		f.field(pixel.Box(x, bottom-32, width, 32), &c.draft, hint)
		if c.send(f, host) || f.back() {
			c.open = false
			c.draft.set("")
		}
		bottom, most = bottom-36, 12
	} else {
		for len(said) > 0 && f.now.Sub(said[0].at) > chatTime {
			said = said[1:]
		}
	}

	most = min(most, int(bottom-in.ceiling(place)-10)/chatPitch)
	shown := lines(f, said, width-2*fieldInset, most, func(name string) palette.Color {
		// A spectator has no seat, and so gets the neutral colour.
		return palette.Team(game.Player(max(slices.IndexFunc(v.Seats[:], func(s client.Seat) bool { return s.Name == name }), 0)))
	})
	if len(shown) == 0 {
		return
	}
	top := bottom - 10 - chatPitch*float64(len(shown))
	f.put(pixel.Box(x, top, width, bottom-top), widget{look: well})
	for i, line := range shown {
		f.put(pixel.Box(x+fieldInset, top+5+chatPitch*float64(i), width-2*fieldInset, chatPitch), line)
	}
}
