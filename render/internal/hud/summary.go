package hud

import (
	"cmp"
	"math"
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

// The orders and the abilities lie under the summary or, where there is room, beside it.
const (
	summaryWidth, summaryHeight = 308, 66
	ordersHeight                = 72
	wideSummaryWidth            = 2*summaryWidth - inset
)

var nextButton = keyButton(input.NextAbility, inset+98, 4, 114, 17)

// summary shows what is selected or inspected, and the orders that it can be given.
type summary struct {
	kinds  *game.Kinds
	colour palette.Color
	owner  string // empty for the player's own
	group  string
	units  int
	kind   game.Kind // of one of them
	ranks  [game.MaxKinds]rank

	orders, holding bool
	aim             game.Verb

	ability, recall abilityFace
	mixed           bool // there are other abilities to choose

	wide bool
}

// rank is the units of one kind, taken together.
type rank struct {
	count        int
	hull, shield int
}

func summarise(s *State) summary {
	v := s.View
	m := summary{kinds: v.Rules.Kinds, colour: palette.Self.Colour(), aim: s.Aim, holding: true}
	m.ability, m.recall = faceFor(m.kinds, s.Ability), faceFor(m.kinds, s.Recall)
	add := func(u *online.Unit) {
		r := &m.ranks[u.Kind]
		r.count, r.hull, r.shield = r.count+1, r.hull+int(u.Hull), r.shield+int(u.Shield)
		m.units, m.kind = m.units+1, u.Kind
	}
	if u := v.Find(s.Selection.Inspected); u != nil {
		m.colour, m.owner = s.Teams().Of(u.Player), name(v, u.Player)
		add(u)
	}
	for i := range v.Units {
		if u := &v.Units[i]; s.Selection.Has(u.ID) {
			add(u)
			if v.Watching {
				m.owner = name(v, u.Player)
			} else if u.Kind != game.Core {
				m.orders, m.holding = true, m.holding && u.Task == game.Hold
				m.mixed = m.mixed || m.kinds.Casts(u.Kind) && u.Kind != s.Ability.Kind
			}
		}
	}
	if n, found := s.Groups.Find(s.Selection, v); found {
		m.group = say.Text("order.group_number", n+1)
	}
	return m
}

// name returns what to call a player.
func name(v *online.View, p game.Player) string {
	if p == game.Neutral {
		return say.Text("order.neutral")
	}
	return cmp.Or(say.Name(v.Seats[p].Name), say.Text("order.player", p))
}

// tileWidth is that of a kind's button, unless there are so many that they must be narrower.
const tileWidth = 47

// tiles returns a button for each kind among several units.
func (m summary) tiles() (tiles []placed) {
	for _, kind := range m.kinds.All() {
		if m.ranks[kind].count > 0 && m.units > 1 {
			tiles = append(tiles, placed{Button: Button{Role: Selected, Kind: kind}})
		}
	}
	pitch := min(tileWidth, math.Floor((summaryWidth-2*inset+2)/float64(len(tiles)))-2) + 2
	for i := range tiles {
		tiles[i].rect = pixel.Box(inset+pitch*float64(i), 24, pitch-2, 35)
	}
	return tiles
}

func (m summary) buttons() []placed {
	buttons := m.tiles()
	if m.units == 1 {
		buttons = []placed{{Button: Button{Role: Selected, Kind: m.kind}, rect: pixel.Box(inset, inset, 50, 50)}}
	}
	if m.orders {
		orders, _, recall := m.orderButtons()
		buttons = append(append(buttons, orders[:]...), recall)
	}
	if _, cast, _ := m.orderButtons(); m.orders && m.ability.Units > 0 {
		buttons = append(buttons, cast)
	}
	if m.mixed {
		buttons = append(buttons, nextButton)
	}
	return buttons
}

func (m summary) orderButtons() (orders [4]placed, cast, recall placed) {
	x, y := float64(inset), float64(summaryHeight-2)
	if m.wide {
		x, y = summaryWidth, 5
	}
	for i, a := range [...]input.Action{input.AttackMove, input.Stop, input.Hold, input.Patrol} {
		orders[i] = keyButton(a, x+74*float64(i), y, 70, 24)
	}
	return orders, keyButton(input.Cast, x, y+28, 144, 38), keyButton(input.Recall, x+148, y+28, 144, 38)
}

func (m summary) size() pixel.Point {
	switch {
	case !m.orders:
		return pixel.Pt(summaryWidth, summaryHeight)
	case m.wide:
		return pixel.Pt(wideSummaryWidth, ordersHeight+4)
	}
	return pixel.Pt(summaryWidth, summaryHeight+ordersHeight)
}

func (m summary) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	if m.units == 1 {
		m.drawOne(p)
	} else {
		m.drawMany(p)
	}
	if !m.orders {
		return
	}
	orders, cast, recall := m.orderButtons()
	p.worded(orders[0], say.Text("order.attack"), m.aim == game.AttackMove)
	p.worded(orders[1], say.Text("order.stop"), false)
	p.worded(orders[2], say.Text("order.hold"), m.holding)
	p.worded(orders[3], say.Text("order.patrol"), m.aim == game.Patrol)
	if m.mixed {
		p.worded(nextButton, say.Text("tip.next_ability"), false)
	}
	if m.ability.Units > 0 {
		m.ability.draw(p, cast, m.aim == game.Cast)
	} else {
		p.Rounded(cast.rect, 4, hollow)
	}
	m.recall.draw(p, recall, false)
}

func (m summary) drawOne(p pen) {
	const left, right = 68, summaryWidth - inset - 2
	frame, stats, r := m.buttons()[0], m.kinds.Stats(m.kind), m.ranks[m.kind]
	p.face(frame, false)
	portrait(p, stats, m.colour, frame.rect.Centre(), 42)
	x := p.Text(left, 16, names.Of(stats.Name), ui.Value)
	p.TextBefore(right, 16, p.Shorten(m.owner+m.group, right-x-inset, small), small.In(m.colour))
	for i, row := range [...]struct {
		name       string
		have, full int
		colour     palette.Color
	}{
		{say.Text("tip.shield"), r.shield, int(stats.Shield), shieldColour},
		{say.Text("tip.hull"), r.hull, int(stats.Hull), hullColour},
	} {
		y := 35 + 16*float64(i)
		p.Text(left, y, row.name, small)
		p.Gauge(pixel.Box(left+42, y-3, 136, 6), float64(row.have)/float64(max(row.full, 1)), row.colour)
		p.TextBefore(right, y, strconv.Itoa(row.have), smallValue)
	}
}

func (m summary) drawMany(p pen) {
	p.Text(inset+2, 13, say.Count("order.units", m.units), smallValue)
	p.TextBefore(summaryWidth-inset-2, 13, m.group, small.In(m.colour))
	for _, tile := range m.tiles() {
		r, stats, corner := m.ranks[tile.Kind], m.kinds.Stats(tile.Kind), tile.rect.Min
		p.face(tile, m.mixed && tile.Kind == m.ability.Kind)
		width := tile.rect.Size().X
		if width >= tileWidth {
			portrait(p, stats, m.colour, corner.Add(pixel.Pt(14, 15)), 22)
			p.TextBefore(tile.rect.Max.X-4, corner.Y+15, count(r.count), smallValue)
		} else {
			portrait(p, stats, m.colour, corner.Add(pixel.Pt(width/2, 10)), 16)
			p.TextAround(corner.X+width/2, corner.Y+22, count(r.count), caption.In(palette.Text))
		}
		health := float64(r.hull+r.shield) / float64(r.count*int(stats.Hull+stats.Shield))
		p.Gauge(pixel.Box(corner.X+4, corner.Y+28, width-8, 3), health, hullColour)
	}
}
