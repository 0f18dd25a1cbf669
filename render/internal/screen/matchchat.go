package screen

import (
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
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
	// It lies above the HUD's bottom row, as far right as there is room for the draft and three lines.
	const width, least, lift = 300, 104, 156
	place := pixel.Box(in.room.Max.X-width, in.room.Max.Y-lift-least, width, least)
	if free, fits := in.slide(place, leftward); fits {
		place = free
	}
	x, bottom, most := place.Min.X, place.Max.Y, 5
	c.listen(s, f)
	said := c.recent(f.now)
	if c.open {
		f.focusAmong(&c.draft)
		if c.compose(f, pixel.Box(x, bottom-32, width, 32), s.online, matchHint(s.view, "chat.match_hint")) || f.cancelled(&c.draft) {
			c.open = false
			c.draft.set("")
		}
		said, bottom, most = c.said, bottom-36, 12
	}
	most = min(most, int(bottom-in.ceiling(place)-10)/chatPitch)
	if shown := lines(f, s.online.state, said, width-2*fieldInset, most, s.colourOf); len(shown) > 0 {
		box := pixel.Span(pixel.Pt(x, bottom-10-chatPitch*float64(len(shown))), pixel.Pt(x+width, bottom))
		f.put(box, widget{look: well})
		putLines(f, box, 5, shown)
	}
}

// listen opens the draft at its key, and closes it when a page takes the window.
func (c *chat) listen(s *Screens, f *form) {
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
}

// recent returns what still lies over a match.
func (c *chat) recent(now time.Time) []remark {
	said := c.said
	for len(said) > 0 && now.Sub(said[0].at) > chatTime {
		said = said[1:]
	}
	return said
}

// matchHint returns the draft's hint, unless a spectator must be told who hears them.
func matchHint(v *online.View, usual say.ID) string {
	if v.Watching && !v.Status.Result.Over() {
		return say.Text("chat.spectator_hint")
	}
	return say.Text(usual)
}

// OpenChat is for a button that does what the chat's key does.
func (s *Screens) OpenChat() {
	if s.online != nil {
		s.online.chat.open = true
	}
}

// overSmallMatch shows a few of the latest lines, as high as there is room. The draft has a
// page of its own, so that no touch that is meant for it becomes an order.
func (c *chat) overSmallMatch(s *Screens, f *form, in *clearing) {
	const widest, most, padding = 270, 3, 4
	if c.listen(s, f); c.open {
		c.open = false
		s.push(chatPage{})
	}
	shown := lines(f, s.online.state, c.recent(f.now), widest-2*fieldInset, most, s.colourOf)
	if len(shown) == 0 || s.Covering() {
		return
	}
	width := 0.0 // no more than the words need, since it hides the field
	for _, line := range shown {
		width = max(width, math.Ceil(f.pen.Width(line.lead, line.style)+f.pen.Width(line.text, line.style))+2*fieldInset)
	}
	var best pixel.Rect
	for _, x := range [...]float64{in.room.Min.X, in.room.Max.X - width, in.room.Centre().X - width/2} {
		box, fits := in.slide(pixel.Box(x, in.room.Min.Y, width, 2*padding+chatPitch*float64(len(shown))), downward)
		if fits && (best.Empty() || box.Min.Y < best.Min.Y) {
			best = box
		}
	}
	if !best.Empty() {
		f.put(best, widget{look: well})
		putLines(f, best, padding, shown)
	}
}

// chatPage is a match's players and its chat, for a finger. The match goes on behind it, and comes back once a line is sent.
type chatPage struct{}

func (chatPage) show(s *Screens, f *form) Request {
	o, v := s.online, s.view
	if v == nil {
		s.pop()
		return Nothing
	}
	f.focusAmong(&o.chat.draft)
	c := f.page("match chat", 620, accent)
	people, talk := c.split(0.36, 520)
	row := people.control(controlHeight)
	closed := f.button(cutRight(&row, 80), say.Text("common.close"))
	f.text(row, say.Text("chat.title"), pageTitle, left)
	rosterRows(f, people.row(rosterHeight(v)), v)
	people.words(audience(o.state.Room), ui.Label, left)
	sent := o.chat.panel(s, talk, min(f.room().Y, 460)-c.x, matchHint(v, "chat.hint"))
	if c.join(people, talk); sent || closed || f.back() {
		o.chat.draft.set("")
		s.pop()
	}
	return Nothing
}
