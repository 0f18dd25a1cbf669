package screen

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// Chatting reports whether the keyboard is the chat's in this frame of a match.
func (s *Screens) Chatting(in input.State) bool {
	return s.online != nil && s.view != nil && !s.inReplay() && (s.online.chat.open || s.opensChat(in))
}

// opensChat reports whether the chat's key was pressed, or an Enter key that no action has.
func (s *Screens) opensChat(in input.State) bool {
	bound := func(key ebiten.Key) bool {
		return slices.ContainsFunc(s.store.Keys[:], func(c input.Chord) bool { return c.Key == key && c != s.store.Keys[input.Chat] })
	}
	return in.Pressed.Has(input.Chat) || in.Typing.Pressed.Has(input.Submit) && !bound(ebiten.KeyEnter) && !bound(ebiten.KeyNumpadEnter)
}

// canChat reports whether the match has the window, or a page that came up by itself.
func (s *Screens) canChat() bool {
	_, over := s.top().(*result)
	return over || s.top() == knockout{} || !s.Covering()
}

// overMatch shows the latest lines, and more of them with the draft while that is open.
func (c *chat) overMatch(s *Screens, f *form, in *clearing) {
	v := s.view
	// It lies above the HUD's bottom row, as far right as there is room for the draft and three lines.
	const width, least, lift = 300, 104, 156
	place := pixel.Box(in.room.Max.X-width, in.room.Max.Y-lift-least, width, least)
	if free, fits := in.slide(place, leftward); fits {
		place = free
	}
	x, bottom, most := place.Min.X, place.Max.Y, 5
	if !s.canChat() {
		c.open = false
	} else if !c.open && s.opensChat(f.in) {
		// What a slow frame has after Enter is the start of the line, but any other key may have typed itself.
		text, entered := f.in.Typing.Text, f.in.Typing.Pressed.Has(input.Submit)
		if f.takeKeys(); entered {
			f.in.Typing.Text = text
		}
		c.open = true
	}

	said := c.said
	if c.open {
		hint := say.Text("chat.match_hint")
		if v.Watching && !v.Status.Result.Over() {
			hint = say.Text("chat.spectator_hint")
		}
		f.focusAmong(&c.draft)
		f.field(pixel.Box(x, bottom-32, width, 32), &c.draft, hint)
		if c.send(f, s.online) || f.cancelled(&c.draft) {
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
	shown := lines(f, withUnheard(said, s.online.state), width-2*fieldInset, most, func(name string) palette.Color {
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
