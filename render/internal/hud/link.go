package hud

import (
	"example.com/headstart/internal/say"
	"example.com/headstart/net/link"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// linkCard shows what the artificial link adds, with buttons to change it, and
// the way to the instruments, the clock, the keys and the menu.
type linkCard struct {
	link.Conditions
	open   Open
	time   Time
	pauses int // that are left, with others
}

func linkFor(s *State) linkCard { return linkCard{s.Link, s.Open, s.Time, s.View.PausesLeft} }

var linkButtons = [...]placed{
	dialButton(input.LessRoundTrip, 0, 0), dialButton(input.MoreRoundTrip, 1, 0),
	dialButton(input.LessJitter, 0, 1), dialButton(input.MoreJitter, 1, 1),
	dialButton(input.LessLoss, 0, 2), dialButton(input.MoreLoss, 1, 2),
	toolButton(input.ToggleSplit, 0, 0), toolButton(input.ToggleGraph, 1, 0),
	toolButton(input.ToggleInspector, 0, 1), toolButton(input.TogglePanel, 1, 1),
	toolButton(input.ToggleGhosts, 0, 2), toolButton(input.CutLink, 1, 2),
	toolButton(input.ToggleHelp, 0, 3), toolButton(input.Menu, 1, 3),
	keyButton(input.ToggleSides, linkWidth-inset-83, 3, 83, 16),
	toolButton(input.Pause, 0, 4), toolButton(input.SlowDown, 1, 4),
}

func (c linkCard) buttons() []placed {
	if !c.time.Alone {
		return linkButtons[:len(linkButtons)-1]
	}
	return linkButtons[:]
}

func toolButton(a input.Action, column, row float64) placed {
	return keyButton(a, inset+87*column, 79+20*row, 83, 18)
}

func dialButton(a input.Action, column, row float64) placed {
	return keyButton(a, linkWidth-inset-41+22*column, 21+19*row, 19, 17)
}

// dials returns the name and the amount of each thing that is added, in the order of their buttons.
func (c linkCard) dials() [3]struct{ name, amount string } {
	return [...]struct{ name, amount string }{
		{say.Text("netcode.round_trip"), milliseconds(c.RTT)},
		{say.Text("link.jitter"), "±" + milliseconds(c.Jitter)},
		{say.Text("link.loss"), c.Loss.String()},
	}
}

var toolWords = map[input.Action]say.ID{
	input.ToggleSplit: "link.split", input.ToggleGraph: "link.graph", input.ToggleInspector: "link.rollback", input.TogglePanel: "link.switches",
	input.ToggleGhosts: "link.ghosts", input.CutLink: "link.cut", input.ToggleSides: "link.sides", input.ToggleHelp: "link.keys",
	input.Menu: "link.menu", input.Pause: "time.pause", input.SlowDown: "time.slower",
}

func (c linkCard) lit(a input.Action) bool {
	return map[input.Action]bool{
		input.ToggleSplit: c.open.Split, input.ToggleGraph: c.open.Graph, input.ToggleInspector: c.open.Inspector, input.TogglePanel: c.open.Panel,
		input.ToggleGhosts: c.open.Ghosts, input.Pause: c.time.Paused, input.SlowDown: c.time.Speed < 0,
	}[a]
}

func (c linkCard) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	p.Text(inset+1, 12, say.Text("link.added_lag"), caption)
	for i, row := range c.dials() {
		less, more := linkButtons[2*i], linkButtons[2*i+1]
		y := less.rect.Centre().Y
		p.Text(inset+1, y, row.name, small)
		p.TextBefore(less.rect.Min.X-7, y, row.amount, smallValue)
		p.keyed(less)
		p.keyed(more)
	}
	for _, b := range c.buttons()[dialButtons:] {
		p.worded(b, say.Text(toolWords[b.Action]), c.lit(b.Action))
	}
	if slower := linkButtons[len(linkButtons)-1].rect; !c.time.Alone {
		p.Text(slower.Min.X+4, slower.Centre().Y, say.Text("link.pauses_left", c.pauses), small)
	}
}

// fingerLinkCard is the same with targets for a finger, less those that the [tools] have.
type fingerLinkCard struct {
	linkCard
	low bool // the tools are beside the dials, for a sideways phone whose browser shows its bars
}

func (c fingerLinkCard) size() pixel.Point {
	if c.low {
		return pixel.Pt(2*fingerCardWidth, fingerLinkHead+3*target)
	}
	return pixel.Pt(fingerCardWidth, fingerLinkHead+6*target)
}

const (
	dialButtons = 6

	fingerCardWidth, fingerLinkHead = 174, 20
)

func (c fingerLinkCard) buttons() (buttons []placed) {
	for i, b := range linkButtons[:dialButtons] {
		buttons = append(buttons, keyButton(b.Action, float64(fingerCardWidth-target*(2-i%2)), float64(fingerLinkHead+target*(i/2)), target, target))
	}
	const across, width = 3, fingerCardWidth / 3
	corner := c.size().Sub(pixel.Pt(fingerCardWidth, 3*target))
	for i, a := range [...]input.Action{
		input.ToggleGraph, input.ToggleInspector, input.TogglePanel, input.ToggleGhosts, input.ToggleSplit, input.ToggleSides,
		input.CutLink, input.ToggleHelp, input.SlowDown,
	} {
		if a != input.SlowDown || c.time.Alone {
			buttons = append(buttons, keyButton(a, corner.X+float64(width*(i%across)), corner.Y+float64(target*(i/across)), width, target))
		}
	}
	return buttons
}

func (c fingerLinkCard) draw(p pen, size pixel.Point) {
	buttons := c.buttons()
	p.Backdrop(size, palette.Border)
	p.Text(inset, 12, say.Text("link.added_lag"), caption)
	for i, row := range c.dials() {
		y := buttons[2*i].rect.Centre().Y
		p.Text(inset, y-8, row.name, small)
		p.Text(inset, y+8, row.amount, ui.Value)
	}
	for i, b := range buttons {
		switch centre := b.rect.Centre(); {
		case i < dialButtons:
			p.face(b.seamed(), false)
			p.TextAround(centre.X, centre.Y, [...]string{"–", "+"}[i%2], ui.Title)
		case b.Action == input.ToggleHelp:
			p.labelled(b.seamed(), say.Text("link.help"), false)
		default:
			p.labelled(b.seamed(), say.Text(toolWords[b.Action]), c.lit(b.Action))
		}
	}
}
