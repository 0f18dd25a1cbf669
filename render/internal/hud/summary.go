package hud

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const summaryWidth, summaryHeight, ordersHeight = 308, 66, 30

var orderButtons = [...]placed{orderButton(input.AttackMove, 0), orderButton(input.Stop, 1), orderButton(input.Hold, 2), orderButton(input.Patrol, 3)}

func orderButton(a input.Action, i float64) placed {
	return keyButton(a, inset+74*i, summaryHeight-2, 70, 24)
}

// summary shows what is selected or inspected, and the orders that it can be given.
type summary struct {
	kinds  *game.Kinds
	player game.Player
	owner  string // empty for the player's own
	group  string
	units  int
	kind   game.Kind // of one of them
	ranks  [game.MaxKinds]rank

	orders, holding bool
	aim             game.Verb

	ability, recall abilityFace
	mixed           bool // there are other abilities to choose
}

// rank is the units of one kind, taken together.
type rank struct {
	count        int
	hull, shield int
}

func summarise(s *State) summary {
	v := s.View
	m := summary{kinds: v.Rules.Kinds, player: v.Player, aim: s.Aim, holding: true}
	m.ability, m.recall = faceFor(m.kinds, s.Ability), faceFor(m.kinds, s.Recall)
	add := func(u *online.Unit) {
		r := &m.ranks[u.Kind]
		r.count, r.hull, r.shield = r.count+1, r.hull+int(u.Hull), r.shield+int(u.Shield)
		m.units, m.kind = m.units+1, u.Kind
	}
	if u := v.Find(s.Selection.Inspected); u != nil {
		m.player, m.owner = u.Player, name(v, u.Player)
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
		m.group = (input.Group1 + input.Action(n)).Label()
	}
	return m
}

// name returns what to call a player.
func name(v *online.View, p game.Player) string {
	if p == game.Neutral {
		return "Neutral"
	}
	return cmp.Or(v.Seats[p].Name, fmt.Sprintf("Player %d", p))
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
		buttons = append(buttons, orderButtons[:]...)
		buttons = append(buttons, recallButton)
	}
	if m.orders && m.ability.Units > 0 {
		buttons = append(buttons, castButton)
	}
	if m.mixed {
		buttons = append(buttons, nextButton)
	}
	return buttons
}

func (m summary) height() float64 {
	if m.orders {
		return summaryHeight + ordersHeight + abilitiesHeight
	}
	return summaryHeight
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
	p.worded(orderButtons[0], "Attack", m.aim == game.AttackMove)
	p.worded(orderButtons[1], "Stop", false)
	p.worded(orderButtons[2], "Hold", m.holding)
	p.worded(orderButtons[3], "Patrol", m.aim == game.Patrol)
	if m.mixed {
		p.worded(nextButton, "Next ability", false)
	}
	if m.ability.Units > 0 {
		m.ability.draw(p, castButton, m.player, m.aim == game.Cast)
	} else {
		p.Rounded(castButton.rect, 4, hollow)
	}
	m.recall.draw(p, recallButton, m.player, false)
}

func (m summary) drawOne(p pen) {
	const left, right = 68, summaryWidth - inset - 2
	frame, stats, r := m.buttons()[0], m.kinds.Stats(m.kind), m.ranks[m.kind]
	p.face(frame, false)
	portrait(p, stats, palette.Team(m.player), frame.rect.Centre(), 42)
	x := p.Text(left, 16, stats.Name, ui.Value)
	p.TextBefore(right, 16, p.Shorten(m.owner+m.group, right-x-inset, small), small.In(palette.Team(m.player)))
	for i, row := range [...]struct {
		name       string
		have, full int
		colour     palette.Color
	}{
		{"Shield", r.shield, int(stats.Shield), shieldColour},
		{"Hull", r.hull, int(stats.Hull), hullColour},
	} {
		y := 35 + 16*float64(i)
		p.Text(left, y, row.name, small)
		p.Gauge(pixel.Box(left+42, y-3, 136, 6), float64(row.have)/float64(max(row.full, 1)), row.colour)
		p.TextBefore(right, y, strconv.Itoa(row.have), smallValue)
	}
}

func (m summary) drawMany(p pen) {
	p.Text(inset+2, 13, fmt.Sprintf("%d units", m.units), smallValue)
	p.TextBefore(summaryWidth-inset-2, 13, m.group, small.In(palette.Team(m.player)))
	for _, tile := range m.tiles() {
		r, stats, corner := m.ranks[tile.Kind], m.kinds.Stats(tile.Kind), tile.rect.Min
		p.face(tile, m.mixed && tile.Kind == m.ability.Kind)
		width := tile.rect.Size().X
		if width >= tileWidth {
			portrait(p, stats, palette.Team(m.player), corner.Add(pixel.Pt(14, 15)), 22)
			p.TextBefore(tile.rect.Max.X-4, corner.Y+15, count(r.count), smallValue)
		} else {
			portrait(p, stats, palette.Team(m.player), corner.Add(pixel.Pt(width/2, 10)), 16)
			p.TextAround(corner.X+width/2, corner.Y+22, count(r.count), caption.In(palette.Text))
		}
		health := float64(r.hull+r.shield) / float64(r.count*int(stats.Hull+stats.Shield))
		p.Gauge(pixel.Box(corner.X+4, corner.Y+28, width-8, 3), health, hullColour)
	}
}
