package hud

import (
	"fmt"

	"example.com/headstart/net/link"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// linkCard shows what the artificial link adds, with buttons to change it, and
// the way to the instruments, the clock, the keys and the menu.
type linkCard struct {
	link.Conditions
	open   Open
	time   Time
	pauses int // that are left, with others
}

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

func (c linkCard) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	p.Text(inset+1, 12, "ADDED LAG", caption)
	for i, row := range [...]struct{ name, amount string }{
		{"Round trip", milliseconds(c.RTT)},
		{"Jitter", "±" + milliseconds(c.Jitter)},
		{"Loss", c.Loss.String()},
	} {
		less, more := linkButtons[2*i], linkButtons[2*i+1]
		y := less.rect.Centre().Y
		p.Text(inset+1, y, row.name, small)
		p.TextBefore(less.rect.Min.X-7, y, row.amount, smallValue)
		p.keyed(less)
		p.keyed(more)
	}
	lit := [9]bool{c.open.Split, c.open.Graph, c.open.Inspector, c.open.Panel, c.open.Ghosts}
	for i, word := range [...]string{"Split", "Graph", "Rollback", "Switches", "Ghosts", "Cut link", "Keys", "Menu", "3 views"} {
		p.worded(linkButtons[6+i], word, lit[i])
	}
	pause, slower := linkButtons[len(linkButtons)-2], linkButtons[len(linkButtons)-1]
	if p.worded(pause, "Pause", c.time.Paused); c.time.Alone {
		p.worded(slower, "Slower", c.time.Speed < 0)
	} else {
		p.Text(slower.rect.Min.X+4, slower.rect.Centre().Y, fmt.Sprint(c.pauses, " left"), small)
	}
}
