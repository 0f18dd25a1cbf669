package hud

import (
	"strconv"

	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/names"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

const (
	buildHeight, pickHeight = 54, target
	deckGroups              = 2
)

// deck is a finger's standing buttons: lines of five kinds to build, and a last line that picks what is selected.
// The lines are rows or, on a phone that lies on its side, columns.
type deck struct {
	production productionCard
	builds     int
	groups     [deckGroups]int // how many units each has
	group      input.Action    // that is just the selection, if any

	core, coreSelected bool // the player has one; it is all that is selected
	selected, aiming   bool

	columns bool
	cell    pixel.Point // of a kind
}

// deckFor fits one into the room beside the minimap.
func deckFor(s *State, room pixel.Point, columns bool) deck {
	d := deck{
		production: productionFor(s), core: s.HasCore, coreSelected: commandsCore(s), columns: columns,
		selected: s.Selection.Len() > 0 || s.Selection.Inspected != 0, aiming: s.Aim != game.Stop,
		cell: pixel.Pt(min(room.X/buildColumns, 64), buildHeight),
	}
	if columns {
		d.cell = pixel.Pt(50, min(room.Y/buildColumns, buildHeight))
	}
	if s.HasCore {
		d.builds = len(s.View.Rules.Kinds.Army())
	}
	if n, found := s.Groups.Find(s.Selection, s.View); found {
		d.group = input.Group1 + input.Action(n)
	}
	for n := range d.groups {
		s.Groups[n].Prune(s.View)
		d.groups[n] = s.Groups[n].Len()
	}
	return d
}

func (d deck) lines() int { return (d.builds + buildColumns - 1) / buildColumns }

// place returns the cell at some position along a line.
func (d deck) place(line, position int) pixel.Rect {
	if d.columns {
		return pixel.Box(d.cell.X*float64(line), d.cell.Y*float64(position), d.cell.X, d.cell.Y)
	}
	height := d.cell.Y
	if line == d.lines() {
		height = pickHeight
	}
	return pixel.Box(d.cell.X*float64(position), d.cell.Y*float64(line), d.cell.X, height)
}

func (d deck) size() pixel.Point { return d.place(d.lines(), buildColumns-1).Max }

// picks is the last line, in order.
var picks = [buildColumns]input.Action{input.Group1, input.Group2, input.SelectCore, input.SelectArmy, input.Cancel}

func (d deck) offers(pick input.Action) bool {
	return (pick != input.SelectCore || d.core) && (pick != input.Cancel || d.selected || d.aiming)
}

func (d deck) buttons() (buttons []placed) {
	for i := range d.builds {
		buttons = append(buttons, placed{Button: For(input.Build(i)), rect: d.place(i/buildColumns, i%buildColumns)})
	}
	for i, pick := range picks {
		if d.offers(pick) {
			buttons = append(buttons, placed{Button: For(pick), rect: d.place(d.lines(), i)})
		}
	}
	return buttons
}

// making returns where the button is of the kind that is first in the queue, if any is.
func (d deck) making() pixel.Rect {
	c := &d.production
	for _, b := range d.buttons() {
		if kind, builds := b.Action.Builds(c.kinds); builds && c.queued > 0 && kind == c.queue[0] {
			return b.rect
		}
	}
	return pixel.Rect{}
}

func (d deck) draw(p pen, size pixel.Point) {
	p.Rounded(pixel.Rect{Max: size}, 5, palette.Panel)
	c := &d.production
	for _, b := range d.buttons() {
		switch kind, builds := b.Action.Builds(c.kinds); {
		case builds:
			d.drawBuild(p, b, kind)
		case b.Action == input.SelectCore:
			portrait(p, c.kinds.Stats(game.Core), palette.Self.Colour(), p.tile(b, say.Text("unit.core"), d.coreSelected), 22)
		case b.Action == input.SelectArmy:
			at := p.tile(b, say.Text("order.army"), false)
			troop(p, at.X, at.Y, palette.Self.Colour())
		case b.Action == input.Cancel && d.aiming:
			p.crossSign(p.tile(b, say.Text("common.cancel"), true))
		case b.Action == input.Cancel:
			p.crossSign(p.tile(b, say.Text("order.deselect"), false))
		default:
			d.drawGroup(p, b)
		}
	}
}

func (d deck) drawGroup(p pen, b placed) {
	n := int(b.Action - input.Group1)
	word, colour := say.Text("order.group"), palette.Muted
	if d.groups[n] > 0 {
		word, colour = "×"+count(d.groups[n]), palette.Self.Colour()
	}
	at := p.tile(b, word, b.Action == d.group)
	p.TextAround(at.X, at.Y, strconv.Itoa(n+1), signText.In(colour))
}

func (d deck) drawBuild(p pen, b placed, kind game.Kind) {
	c, r := &d.production, b.rect
	colour, name, cost := c.colours(kind)
	p.face(b.seamed(), false)
	portrait(p, c.kinds.Stats(kind), colour, pixel.Pt(r.Centre().X, r.Max.Y-41), 21)
	p.TextAround(r.Centre().X, r.Max.Y-23, p.Shorten(names.Of(c.kinds.Stats(kind).Name), r.Size().X-3, small), small.In(name))
	c.drawPrice(p, kind, pixel.Pt(r.Centre().X, r.Max.Y-10), cost)
	c.drawCount(p, kind, r)
}
