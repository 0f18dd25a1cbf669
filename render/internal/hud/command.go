package hud

import (
	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/names"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const (
	leastCommandWidth, mostCommandWidth = game.MaxQueue * target, 424
	commandHead                         = 20
)

// commandsCore reports whether the player's Core is all that is selected.
func commandsCore(s *State) bool {
	return s.HasCore && !s.View.Watching && s.Selection.Len() > 0 && len(s.Selection.Movers(s.View)) == 0
}

// commandFor returns a finger's card for what is selected, and its height.
func commandFor(s *State, width float64) (card, float64) {
	switch m := summarise(s); {
	case m.units == 0:
		return nil, 0
	case commandsCore(s) && width >= leastCommandWidth:
		return queueCard{productionFor(s), m.ranks[game.Core], width}, 2 * target
	case m.orders:
		return commandCard{m, width}, commandHead + pickHeight
	default:
		return commandCard{m, width}, commandHead + 2
	}
}

// commandCard is a line about the selection, over a row of its orders.
type commandCard struct {
	summary summary
	width   float64
}

// commands each keep their place, whether or not the others are offered.
var commands = [...]input.Action{input.Stop, input.Hold, input.Patrol, input.Recall, input.NextAbility, input.Cast, input.AttackMove}

func (c commandCard) buttons() (buttons []placed) {
	m, pitch := &c.summary, c.width/float64(len(commands))
	for i, a := range commands {
		if m.orders && (a != input.Cast || m.ability.Units > 0) && (a != input.NextAbility || m.mixed) {
			buttons = append(buttons, keyButton(a, pitch*float64(i), commandHead, pitch, pickHeight))
		}
	}
	return buttons
}

func (c commandCard) draw(p pen, size pixel.Point) {
	m := &c.summary
	p.Rounded(pixel.Rect{Max: size}, 5, palette.Panel)
	c.drawHead(p)
	for _, b := range c.buttons() {
		switch b.Action {
		case input.Stop:
			p.stopSign(p.tile(b, say.Text("order.stop"), false))
		case input.Hold:
			p.holdSign(p.tile(b, say.Text("order.hold"), m.holding))
		case input.Patrol:
			p.patrolSign(p.tile(b, say.Text("order.patrol"), m.aim == game.Patrol))
		case input.Recall:
			m.recall.drawTile(p, b, false)
		case input.NextAbility:
			p.nextSign(p.tile(b, say.Text("order.next"), false))
		case input.Cast:
			m.ability.drawTile(p, b, m.aim == game.Cast)
		default:
			at := p.tile(b, say.Text("order.attack"), m.aim == game.AttackMove)
			p.Sprite(&p.Batch.Atlas.Reticle, at.X, at.Y, 10, palette.Hostile)
		}
	}
}

// drawHead names one unit or counts each kind of several, as far as there is room, and shows their health.
func (c commandCard) drawHead(p pen) {
	const y, healthWidth, pitch = commandHead/2 + 1, 56, 42
	m, end := &c.summary, c.width-inset-healthWidth
	have, full := 0, 0
	for _, kind := range m.kinds.All() {
		r, stats := m.ranks[kind], m.kinds.Stats(kind)
		have, full = have+r.hull+r.shield, full+r.count*int(stats.Hull+stats.Shield)
	}
	p.Gauge(pixel.Box(end, y-3, healthWidth, 6), float64(have)/float64(max(full, 1)), hullColour)
	if m.units == 1 {
		x := p.Text(inset, y, names.Of(m.kinds.Stats(m.kind).Name), smallValue) + inset
		p.Text(x, y, p.Shorten(m.owner, end-x-inset, small), small.In(m.colour))
		return
	}
	x := p.Text(inset, y, say.Count("order.units", m.units), smallValue) + inset
	for _, kind := range m.kinds.All() {
		if n := m.ranks[kind].count; n > 0 && x+pitch <= end {
			portrait(p, m.kinds.Stats(kind), m.colour, pixel.Pt(x+8, y), 16)
			p.Text(x+18, y, count(n), small.In(palette.Text))
			x += pitch
		}
	}
}

// queueCard is what a finger can do with the Core: shorten its queue, repeat it, and set the rally point.
type queueCard struct {
	production productionCard
	core       rank
	width      float64
}

const queueToolWidth = 56

func (c queueCard) slot(i int) pixel.Rect {
	pitch := c.width / game.MaxQueue
	return pixel.Box(pitch*float64(i), target, pitch, target)
}

func (c queueCard) buttons() []placed {
	return append([]placed{
		keyButton(input.Repeat, c.width-2*queueToolWidth, 0, queueToolWidth, target),
		keyButton(input.Rally, c.width-queueToolWidth, 0, queueToolWidth, target),
	}, c.production.slots(c.slot)...)
}

func (c queueCard) draw(p pen, size pixel.Point) {
	q, buttons := &c.production, c.buttons()
	room, core := buttons[0].rect.Min.X-2*inset, q.kinds.Stats(game.Core)
	p.Rounded(pixel.Rect{Max: size}, 5, palette.Panel)
	x := p.Text(inset, 13, names.Of(core.Name), smallValue) + inset
	p.Gauge(pixel.Box(x, 10, inset+room-x, 6), float64(c.core.hull+c.core.shield)/float64(core.Hull+core.Shield), hullColour)
	p.Text(inset, 32, p.Shorten(q.work.words, room, ui.Label), ui.Label.In(q.work.colour))
	p.repeatSign(p.tile(buttons[0], say.Text("order.repeat"), q.repeat))
	at := p.tile(buttons[1], say.Text("order.rally"), q.rallying)
	p.Sprite(&p.Batch.Atlas.Flag, at.X-3, at.Y+8, 16, palette.Predicted)
	q.drawQueue(p, func(i int) pixel.Rect { return c.slot(i).Grow(-2) })
}
