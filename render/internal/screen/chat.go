package screen

import (
	"slices"
	"time"

	"example.com/headstart/internal/say"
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
	said  []remark // oldest first
	heard int      // as [lobby.State.Heard]
	back  float64  // how many of the newest have been scrolled out of sight
	draft textField
	open  bool // in a match, the draft has the keyboard
}

type remark struct {
	lobby.Message
	at      time.Time
	unheard bool // it is the player's own, and the host has yet to confirm it
	wrapped
}

func (c *chat) hear(state *lobby.State, now time.Time) {
	for _, m := range heardSince(state, c.heard) {
		c.said = append(c.said, remark{Message: m, at: now, wrapped: wrapped{text: m.String()}})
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
		said = append(said, remark{unheard: true, wrapped: wrapped{text: from + ": " + text}})
	}
	return said
}

// forgetRefusals is for when the player has gone on to something else.
func (c *chat) forgetRefusals() {
	c.said = slices.DeleteFunc(c.said, func(r remark) bool { return r.Refusal })
}

// lines returns the last lines of some remarks, oldest first, and no more than most.
func lines(f *form, said []remark, width float64, most int, colourOf func(name string) palette.Color) (all []widget) {
	for i := len(said) - 1; i >= 0 && len(all) < most; i-- {
		r := &said[i]
		for n, line := range slices.Backward(r.lines(f.pen, width, chatStyle)) {
			w := widget{look: speech, text: line, style: chatStyle}
			switch {
			case r.unheard:
				w.style.Colour = palette.Muted
			case r.From == "":
				w.style.Colour = palette.Smooth
			case n == 0:
				// Only the host's own word for who spoke is coloured, so that no text passes for another's line.
				cut := min(len(r.From)+1, len(line))
				w.lead, w.text, w.colour = line[:cut], line[cut:], colourOf(r.From)
			}
			all = append(all, w)
		}
	}
	all = all[:min(len(all), max(most, 0))]
	slices.Reverse(all)
	return all
}

// send says the draft if Enter was pressed in it, and reports whether it was.
func (c *chat) send(f *form, host Host) bool {
	if !f.submitted(&c.draft) {
		return false
	}
	if text := c.draft.String(); text != "" {
		host.Say(text)
	}
	c.draft.set("")
	c.back = 0
	return true
}

// panel is the chat of the lobby or a room, from some height down. The wheel scrolls it.
func (c *chat) panel(f *form, o *stay, top float64, hint string) {
	const width = sideWidth - 2*fieldInset
	height := listBottom - top - controlHeight - 6
	most := int(height-12) / chatPitch
	box := pixel.Box(sideLeft, top, sideWidth, height)
	f.put(box, widget{look: well})
	f.field(pixel.Box(sideLeft, listBottom-controlHeight, sideWidth, controlHeight), &c.draft, hint)
	c.send(f, o)
	if len(c.draft.text) > 0 && f.cancelled(&c.draft) {
		c.draft.set("")
	}

	if f.pixels(box).Contains(f.in.Cursor) {
		c.back += f.in.Wheel
	}
	c.back = max(min(c.back, float64(len(c.said)-1)), 0)
	shown := lines(f, withUnheard(c.said[:len(c.said)-int(c.back)], o.state), width, most, func(name string) palette.Color {
		if name == o.state.Name {
			return accent
		}
		return palette.Host
	})
	if len(shown) == 0 {
		f.text(box, say.Text("chat.silent"), ui.Label.In(palette.Muted.Shade(0.7)), centred)
	}
	for i, line := range shown {
		f.put(pixel.Box(sideLeft+fieldInset, box.Max.Y-6-chatPitch*float64(len(shown)-i), width, chatPitch), line)
	}
}
