package hud

import (
	"math"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// roomyHead is the width, in points, that has room for the long form of what a head says.
const roomyHead = 360

// head says whose a pane is, what times it shows, and how that is known.
type head struct {
	title, badge, times, source string
	colour, badgeColour         palette.Color
	pane                        int
	width                       float64
	others, bare                bool
}

func headFor(s *Sides, i int, pane Pane, width float64, bare bool) head {
	h := head{pane: i, width: width, others: pane.Others, bare: bare, times: timesOf(pane, width >= roomyHead)}
	h.title, h.colour, h.badge, h.badgeColour = s.Screen(pane.Clocks), s.Teams.Of(pane.Player), say.Text("sides.reconstructed"), palette.Smooth
	switch {
	case i == HostPane:
		h.title, h.colour, h.badge, h.badgeColour = say.Text("sides.truth"), palette.Host, say.Text("sides.recorded"), palette.Host
		h.times, h.source = say.Text("sides.truth_times"), say.Text("sides.truth_source")
		if s.You != game.Neutral && !s.Frozen {
			h.badge = say.Text("sides.live")
		}
	case pane.Real:
		h.badge, h.badgeColour, h.source = say.Text("sides.live"), palette.Predicted, say.Text("sides.real")
	case pane.Source == online.Reported && width < roomyHead:
		h.source = say.Text("sides.reported_short")
	case pane.Source == online.Reported:
		h.source = say.Text("sides.reported")
	case pane.Source == online.Estimated:
		h.source = say.Text("sides.estimated")
	case pane.Source == online.Unplayed:
		h.title, h.badge, h.times, h.source = say.Text("sides.unplayed"), "", say.Text("sides.unplayed_times"), say.Text("sides.unplayed_source")
	default:
		if h.title = s.Name(pane.Clocks); width >= roomyHead {
			h.title = say.Text("sides.no_screen", h.title)
		}
		h.times, h.source = say.Text("sides.bot_times"), say.Text("sides.bot_source")
		if pane.Source == online.Script {
			h.times, h.source = say.Text("sides.script_times"), say.Text("sides.script_source")
		}
		if pane.Delay > 0 {
			h.times, h.source = say.Text("sides.slow_times", milliseconds(pane.Delay)), say.Text("sides.slow_source")
		}
	}
	if s.Frozen {
		h.source = frozenAt(&s.Shown, i, pane, width >= roomyHead)
	}
	return h
}

// timesOf says how far a player's screen is from the host's clock.
func timesOf(pane Pane, roomy bool) string {
	switch lead, delay := milliseconds(pane.Lead), milliseconds(pane.Delay); {
	case pane.Lead > 0 && roomy:
		return say.Text("sides.times", lead, delay)
	case pane.Lead > 0:
		return say.Text("sides.times_short", lead, delay)
	case roomy:
		return say.Text("sides.times_unpredicted", delay)
	default:
		return say.Text("sides.times_unpredicted_short", delay)
	}
}

func frozenAt(in *online.Incident, i int, pane Pane, roomy bool) string {
	switch {
	case i == HostPane && in.Kind == online.Corrected:
		return say.Text("sides.stopped_sending", milliseconds(-pane.Offset))
	case in.Kind == online.Corrected && pane.Player == in.Target.Player:
		return say.Text("sides.stopped_corrected")
	case i == HostPane:
		return say.Text("sides.stopped_at_tick", in.Tick)
	case pane.Offset < 0 && in.Kind != online.Corrected && !roomy:
		return say.Text("sides.stopped_aiming_short", milliseconds(-pane.Offset))
	case pane.Offset < 0 && in.Kind != online.Corrected:
		return say.Text("sides.stopped_aiming", milliseconds(-pane.Offset))
	case pane.Offset > 0:
		return say.Text("sides.stopped_hearing", milliseconds(pane.Offset))
	}
	return say.Text("sides.stopped_together")
}

func (h head) buttons() (buttons []placed) {
	right := h.width - 5
	add := func(b Button, width float64) {
		buttons, right = append(buttons, placed{Button: b, rect: pixel.Box(right-width, 4, width, 19)}), right-width-4
	}
	switch {
	case h.bare:
	case h.pane == HostPane:
		add(Button{Role: SavePNG, Index: int(Field)}, 42)
	case h.pane == OtherPane:
		add(For(input.ToggleSides), 66)
	}
	if h.others && !h.bare {
		add(Button{Role: NextPlayer, Index: h.pane}, 42)
	}
	return buttons
}

func (h head) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border.Mix(h.colour, 0.6))
	right := size.X - inset
	for _, b := range h.buttons() {
		if right = b.rect.Min.X - 6; b.Role == Key {
			p.worded(b, say.Text("common.close"), false)
		} else {
			p.labelled(b, say.Text(map[Role]say.ID{SavePNG: "sides.png", NextPlayer: "sides.next"}[b.Role]), false)
		}
	}
	// Where the title and its badge do not both fit, the last line still says how the pane is known.
	badge, width := caption.In(h.badgeColour), size.X-2*inset
	if x := p.Text(inset+1, 14, p.Shorten(h.title, right-inset-1, ui.Value), ui.Value.In(h.colour)); x+8+p.Width(h.badge, badge) <= right {
		p.Text(x+8, 15, h.badge, badge)
	}
	p.Text(inset+1, 32, p.Shorten(h.times, width, small), small.In(palette.Text))
	p.Text(inset+1, 47, p.Shorten(h.source, width, tiny), tiny)
}

func (h head) bind(b *booklet) {
	height := 20.0
	if h.others {
		height = target
	}
	source := h.source
	if h.badge != "" {
		source = h.badge + " · " + source
	}
	b.keep(height + b.height(0, h.times, small) + b.height(0, source, small))
	r := b.row(height)
	if h.others {
		r.Max.X -= target
		b.button(Button{Role: NextPlayer, Index: h.pane}, pixel.Box(r.Max.X, r.Min.Y, target, height), say.Text("sides.next"), false)
	}
	b.paint(func(p pen) { p.middle(r, 0, h.title, ui.Value.In(h.colour)) })
	b.text(h.times, small.In(palette.Text))
	b.text(source, small)
	b.y += fingerGap
}

// paneTag is a head's title, which is all that a phone has room for on the pane itself.
type paneTag swatch

// arrangePaneTags puts one in the corner of each pane.
func (l *Layout) arrangePaneTags(s *Sides) {
	const height = 18
	measure := l.measure()
	for i, pane := range s.Panes {
		h, r := headFor(s, i, pane, 0, false), l.Pane(i, pixel.Rect{})
		corner, room := r.Min.Scale(1/l.scale), r.Size().Scale(1/l.scale)
		if width := min(math.Ceil(measure.Width(h.title, smallValue))+10, room.X-2*fingerGap); height+fingerGap <= room.Y {
			l.put(PaneHead+Part(i), paneTag{h.title, h.colour}, pixel.Box(corner.X+fingerGap, corner.Y+2, width, height))
		}
	}
	l.placePins(s)
}

func (t paneTag) draw(p pen, size pixel.Point) {
	p.Rounded(pixel.Rect{Max: size}, 4, palette.Panel)
	p.Text(5, size.Y/2, p.Shorten(t.words, size.X-9, smallValue), smallValue.In(t.colour))
}
