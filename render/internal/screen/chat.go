package screen

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/client"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const (
	chatPitch = 19
	chatTime  = 12 * time.Second // for which a line lies over a match
	chatKept  = 100
)

var chatStyle = ui.Label.In(palette.Text)

// chat is what has been said on a host, and what the player is about to say.
type chat struct {
	said   []remark // oldest first
	heard  int      // as [lobby.State.Heard]
	unread int      // what others have said since it was last in sight
	back   float64  // how many of the newest have been scrolled out of sight
	draft  textField
	open   bool // in a match, the draft has the keyboard
}

type remark struct {
	lobby.Message
	at      time.Time
	unheard bool // it is the player's own, and the host has yet to confirm it
}

// words returns the whole line, with who said it.
func (r *remark) words(state *lobby.State) string {
	return lobby.Message{From: say.Name(r.From), Text: say.Message(r.Message, state.Bots)}.String()
}

func (c *chat) hear(state *lobby.State, now time.Time) {
	for _, m := range heardSince(state, c.heard) {
		c.said = append(c.said, remark{Message: m, at: now})
		if m.From != "" && m.From != state.Name {
			c.unread++
		}
	}
	c.said, c.heard = c.said[max(len(c.said)-chatKept, 0):], state.Heard
}

// heardSince returns the messages that have come since [lobby.State.Heard] was heard.
func heardSince(state *lobby.State, heard int) []lobby.Message {
	return state.Messages[max(len(state.Messages)-(state.Heard-heard), 0):]
}

// withUnheard adds the player's lines that are still on their way, so that none seems lost.
func withUnheard(said []remark, state *lobby.State) []remark {
	from := state.Name
	if state.Redialling {
		from = say.Text("chat.unsent")
	}
	said = slices.Clip(said)
	for _, text := range state.Unheard {
		said = append(said, remark{Message: lobby.Message{From: from, Text: text}, unheard: true})
	}
	return said
}

// forgetRefusals is for when the player has gone on to something else.
func (c *chat) forgetRefusals() {
	c.said = slices.DeleteFunc(c.said, func(r remark) bool { return r.Refusal })
}

// lines returns the last lines of some remarks and of those still unheard, oldest first, and no more than most.
func lines(f *form, state *lobby.State, said []remark, width float64, most int, colourOf func(name string) palette.Color) (all []widget) {
	said = withUnheard(said, state)
	for i := len(said) - 1; i >= 0 && len(all) < most; i-- {
		r := &said[i]
		for n, line := range slices.Backward(f.wrap(r.words(state), width, chatStyle)) {
			w := widget{look: speech, text: line, style: chatStyle}
			switch {
			case r.unheard:
				w.style.Colour = palette.Muted
			case r.From == "":
				w.style.Colour = palette.Smooth
			case n == 0:
				// Only the host's own word for who spoke is coloured, so that no text passes for another's line.
				cut := min(len(say.Name(r.From))+1, len(line))
				w.lead, w.text, w.colour = line[:cut], line[cut:], colourOf(r.From)
			}
			all = append(all, w)
		}
	}
	all = all[:min(len(all), max(most, 0))]
	slices.Reverse(all)
	return all
}

// compose is the draft's field, with a button for a finger. It reports whether the draft was sent, even an empty one.
func (c *chat) compose(f *form, row pixel.Rect, host Host, hint string) bool {
	send := widget{look: button, text: say.Text("chat.send"), style: ui.Value, chosen: c.draft.String() != ""}
	var box pixel.Rect
	if f.theme.Touch {
		box = cutRight(&row, 60)
	}
	if f.pen.Width(hint, ui.Body) > row.Size().X-2*fieldInset {
		hint = say.Text("chat.hint")
	}
	f.field(row, &c.draft, hint)
	if pressed := f.theme.Touch && f.press(box, send); !f.submitted(&c.draft) && !pressed {
		return false
	}
	if text := c.draft.String(); text != "" {
		host.Say(text)
	}
	c.draft.set("")
	c.back = 0
	return true
}

// panel is what has been said, above the draft, down to some height. The wheel or a finger scrolls it.
// It reports whether the draft was sent.
func (c *chat) panel(s *Screens, in *flow, bottom float64, hint string) (sent bool) {
	const padding, least = 6, 2*chatPitch + 12
	f, o := in.form, s.online
	box := in.row(max(bottom-in.y-f.reach(controlHeight)-columnGap, least))
	f.put(box, widget{look: well})
	in.space(columnGap - rowGap)
	sent = c.compose(f, in.control(controlHeight), o, hint)
	if len(c.draft.text) > 0 && f.cancelled(&c.draft) {
		c.draft.set("")
	}

	c.back, c.unread = max(min(c.back+f.scrolled(box, chatPitch), float64(len(c.said)-1)), 0), 0
	shown := lines(f, o.state, c.said[:len(c.said)-int(c.back)], in.width-2*fieldInset, int(box.Size().Y-2*padding)/chatPitch, s.colourOf)
	if len(shown) == 0 {
		f.text(box, say.Text("chat.silent"), ui.Label.In(palette.Muted.Shade(0.7)), centred)
	}
	putLines(f, box, padding, shown)
	return sent
}

// putLines puts lines of chat at the bottom of a box.
func putLines(f *form, box pixel.Rect, padding float64, shown []widget) {
	for i, line := range shown {
		f.put(pixel.Box(box.Min.X+fieldInset, box.Max.Y-padding-chatPitch*float64(len(shown)-i), box.Size().X-2*fieldInset, chatPitch), line)
	}
}

// colourOf returns the colour of a speaker's name: in a match, that of their units.
func (s *Screens) colourOf(name string) palette.Color {
	if v := s.view; v != nil {
		// A spectator has no seat, and so gets the neutral colour.
		seat := max(slices.IndexFunc(v.Seats[:], func(s client.Seat) bool { return s.Name == name }), 0)
		return palette.Seen(v.Rules, v.Player).Of(game.Player(seat))
	}
	if name == s.online.state.Name {
		return accent
	}
	return palette.Host
}
