package hud

import (
	"slices"
	"strconv"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/names"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const productionWidth, buildColumns, buildPitch = 332, 5, 78

// productionHeight leaves room for as many rows of buttons as a table needs.
func productionHeight(kinds *game.Kinds) float64 {
	return float64(72 + buildPitch*((len(kinds.Army())+buildColumns-1)/buildColumns))
}

// buildButtons is in the order of [game.Kinds.Army].
var buildButtons = func() (buttons [game.MaxBuildable]placed) {
	for i := range buttons {
		buttons[i] = keyButton(input.Build(i), float64(inset+64*(i%buildColumns)), float64(68+buildPitch*(i/buildColumns)), 60, 74)
	}
	return buttons
}()

var (
	repeatButton = keyButton(input.Repeat, 188, 7, 72, 22)
	rallyButton  = keyButton(input.Rally, 264, 7, 60, 22)
)

func queueSlot(i int) pixel.Rect { return pixel.Box(inset+40*float64(i), 34, 36, 29) }

// productionCard shows the queue, and what can be put on it.
type productionCard struct {
	kinds      *game.Kinds
	queue      [game.MaxQueue]game.Kind
	queued     int
	confirmed  int // the first so many of the queue
	affordable [game.MaxKinds]bool
	work       swatch // what the Core is doing, or why it is not
	repeat     bool
	rallying   bool
}

func productionFor(s *State) productionCard {
	v := s.View
	c := productionCard{
		kinds: v.Rules.Kinds, queue: v.Planned.Queue, queued: int(v.Planned.Queued), confirmed: int(v.Planned.Queued) - v.Pending,
		work: workFor(v), repeat: v.Planned.Repeat, rallying: s.Aim == game.Rally,
	}
	for _, kind := range c.kinds.Army() {
		c.affordable[kind] = v.Status.Economy.Energy >= c.kinds.Stats(kind).Cost
	}
	return c
}

func workFor(v *online.View) swatch {
	next, have := v.Rules.Kinds.Stats(v.Planned.Queue[0]), &v.Status.Economy
	switch {
	case v.Planned.Queued == 0:
		return swatch{say.Text("order.nothing_queued"), palette.Muted}
	case int(v.Planned.Queued) == v.Pending:
		return swatch{say.Text("order.waiting_host"), palette.Predicted}
	case v.Planned.Ready == 0 && have.Supply+next.Supply > v.Rules.MaxSupply():
		return swatch{say.Text("order.waiting_supply"), palette.Alert}
	case v.Planned.Ready == 0 && have.Energy < next.Cost:
		return swatch{say.Text("order.waiting_energy", next.Cost-have.Energy), energyColour}
	}
	return swatch{say.Text("order.building", names.Of(next.Name)), palette.Text}
}

func (c productionCard) buttons() []placed {
	return slices.Concat([]placed{repeatButton, rallyButton}, buildButtons[:len(c.kinds.Army())], c.slots(queueSlot))
}

// slots returns a button for each item of the queue.
func (c productionCard) slots(slot func(int) pixel.Rect) (buttons []placed) {
	for i, kind := range c.queue[:c.queued] {
		buttons = append(buttons, placed{Button: Button{Role: Queued, Kind: kind}, rect: slot(i)})
	}
	return buttons
}

func (c productionCard) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	p.Text(inset+2, 18, p.Shorten(c.work.words, repeatButton.rect.Min.X-inset-4, ui.Label), ui.Label.In(c.work.colour))
	p.worded(repeatButton, say.Text("order.repeat"), c.repeat)
	p.worded(rallyButton, say.Text("order.rally"), c.rallying)
	c.drawQueue(p, queueSlot)
	for i, kind := range c.kinds.Army() {
		c.drawBuild(p, buildButtons[i], kind)
	}
}

func (c productionCard) drawQueue(p pen, slot func(int) pixel.Rect) {
	for i, kind := range c.queue {
		switch r := slot(i); {
		case i >= c.queued:
			p.Rounded(r, 4, hollow)
		case i >= c.confirmed:
			// In the colour of all that this client has worked out ahead of the host.
			p.Plate(r, 4, palette.Panel, palette.Predicted)
			portrait(p, c.kinds.Stats(kind), palette.Predicted.Fade(0.5), r.Centre(), 23)
		default:
			p.Rounded(r, 4, palette.Keycap)
			portrait(p, c.kinds.Stats(kind), palette.Self.Colour(), r.Centre(), 23)
		}
	}
}

// colours returns those of a kind's button, which is dim until it can be paid for.
func (c productionCard) colours(kind game.Kind) (picture, name, cost palette.Color) {
	if c.affordable[kind] {
		return palette.Self.Colour(), palette.Text, energyColour
	}
	return palette.Muted.Shade(0.8), palette.Muted, palette.Muted
}

func (c productionCard) drawBuild(p pen, b placed, kind game.Kind) {
	r, middle := b.rect, b.rect.Centre().X
	colour, name, cost := c.colours(kind)
	p.face(b, false)
	portrait(p, c.kinds.Stats(kind), colour, pixel.Pt(middle, r.Min.Y+25), 36)
	p.Text(r.Min.X+5, r.Min.Y+10, p.Shorten(p.Labels[b.Action], 36, smallValue), smallValue.In(palette.Rim))
	p.TextAround(middle, r.Min.Y+51, p.Shorten(names.Of(c.kinds.Stats(kind).Name), r.Size().X-2, small), small.In(name))
	c.drawPrice(p, kind, pixel.Pt(middle, r.Min.Y+65), cost)
	c.drawCount(p, kind, r)
}

func (c productionCard) drawPrice(p pen, kind game.Kind, centre pixel.Point, colour palette.Color) {
	price := strconv.Itoa(int(c.kinds.Stats(kind).Cost))
	bolt(p, centre.X-p.Width(price, smallValue)/2-2, centre.Y, 4.5, colour)
	p.TextAround(centre.X+4, centre.Y, price, smallValue.In(colour))
}

// drawCount says in the corner of a kind's button how many of it are queued.
func (c productionCard) drawCount(p pen, kind game.Kind, button pixel.Rect) {
	queued := 0
	for _, k := range c.queue[:c.queued] {
		if k == kind {
			queued++
		}
	}
	if x, y := button.Max.X-10, button.Min.Y+10; queued > 0 {
		p.Disc(x, y, 7.5, palette.Text)
		p.TextAround(x, y, strconv.Itoa(queued), smallValue.In(palette.Panel))
	}
}
