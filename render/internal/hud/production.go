package hud

import (
	"fmt"
	"strconv"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const productionWidth, productionHeight = 332, 150

// productionButtons is one for each kind that can be built, then repeat and rally.
var productionButtons = func() (buttons []placed) {
	for kind := range buildable {
		buttons = append(buttons, keyButton(input.BuildDart+input.Action(kind), inset+64*float64(kind), 68, 60, 74))
	}
	return append(buttons, keyButton(input.Repeat, 188, 7, 72, 22), keyButton(input.Rally, 264, 7, 60, 22))
}()

func queueSlot(i int) pixel.Rect { return pixel.Box(inset+40*float64(i), 34, 36, 29) }

// productionCard shows the queue, and what can be put on it.
type productionCard struct {
	player     game.Player
	queue      [game.MaxQueue]game.Kind
	queued     int
	confirmed  int // the first so many of the queue
	affordable [buildable]bool
	work       work
	repeat     bool
	rallying   bool
	hover      Button
}

// work is what the Core is doing, or why it is not.
type work struct {
	words  string
	colour palette.Color
}

func productionFor(s *State, hover Button) productionCard {
	v := s.View
	c := productionCard{
		player: v.Player, queue: v.Planned.Queue, queued: int(v.Planned.Queued), confirmed: int(v.Planned.Queued) - v.Pending,
		work: workFor(v), repeat: v.Planned.Repeat, rallying: s.Aim == game.Rally, hover: hover,
	}
	for kind := range buildable {
		c.affordable[kind] = v.Status.Economy.Energy >= kind.Stats().Cost
	}
	return c
}

func workFor(v *client.View) work {
	next, have := v.Planned.Queue[0].Stats(), &v.Status.Economy
	switch {
	case v.Planned.Queued == 0:
		return work{"Nothing queued", palette.Muted}
	case int(v.Planned.Queued) == v.Pending:
		return work{"Waiting for the host", palette.Predicted}
	case v.Planned.Ready == 0 && have.Supply+next.Supply > v.Rules.MaxSupply():
		return work{"Waiting for supply", palette.Alert}
	case v.Planned.Ready == 0 && have.Energy < next.Cost:
		return work{fmt.Sprintf("Waiting for %d energy", next.Cost-have.Energy), energyColour}
	}
	return work{"Building a " + next.Name, palette.Text}
}

// progress returns how much of the first unit in the queue is built, from 0 to 1.
func progress(v *client.View) float64 {
	if v.Planned.Queued == 0 || v.Planned.Ready == 0 {
		return 0
	}
	whole := float64(v.Rules.TickRate.Ticks(v.Planned.Queue[0].Stats().BuildTime))
	return min(max(1-(float64(v.Planned.Ready)-v.RemoteTick)/whole, 0), 1)
}

func (productionCard) Size(*ui.Pen) pixel.Point { return pixel.Pt(productionWidth, productionHeight) }

func (c productionCard) Draw(p *ui.Pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	p.Text(inset+2, 18, c.work.words, ui.Label.In(c.work.colour))
	worded(p, productionButtons[buildable], "Repeat", c.hover, c.repeat)
	worded(p, productionButtons[buildable+1], "Rally", c.hover, c.rallying)

	var counts [kinds]int
	for i, kind := range c.queue {
		slot := queueSlot(i)
		switch {
		case i >= c.queued:
			p.Rounded(slot, 4, hollow)
			continue
		case i >= c.confirmed:
			// In the colour of all that this client has worked out ahead of the host.
			p.Plate(slot, 4, palette.Panel, palette.Predicted)
			portrait(p, kind, palette.Predicted.Fade(0.5), slot.Centre(), 23)
		default:
			p.Rounded(slot, 4, palette.Keycap)
			portrait(p, kind, palette.Team(c.player), slot.Centre(), 23)
		}
		counts[kind]++
	}
	for kind := range buildable {
		c.drawBuild(p, kind, counts[kind])
	}
}

func (c productionCard) drawBuild(p *ui.Pen, kind game.Kind, queued int) {
	b := productionButtons[kind]
	r, middle := b.rect, b.rect.Centre().X
	colour, name, cost := palette.Team(c.player), palette.Text, energyColour
	if !c.affordable[kind] {
		colour, name, cost = palette.Muted.Shade(0.8), palette.Muted, palette.Muted
	}
	face(p, b, c.hover, false)
	portrait(p, kind, colour, pixel.Pt(middle, r.Min.Y+25), 36)
	p.Text(r.Min.X+5, r.Min.Y+10, p.Shorten(p.Labels[b.Action], 36, smallValue), smallValue.In(palette.Rim))
	p.TextAround(middle, r.Min.Y+51, kind.String(), small.In(name))
	price := strconv.Itoa(int(kind.Stats().Cost))
	bolt(p, middle-p.Width(price, smallValue)/2-2, r.Min.Y+65, 4.5, cost)
	p.TextAround(middle+4, r.Min.Y+65, price, smallValue.In(cost))
	if queued > 0 {
		p.Sprite(&p.Batch.Atlas.Disc, r.Max.X-10, r.Min.Y+10, 7.5, palette.Text)
		p.TextAround(r.Max.X-10, r.Min.Y+10, strconv.Itoa(queued), smallValue.In(palette.Panel))
	}
}
