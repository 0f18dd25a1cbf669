package screen

import (
	"cmp"
	"slices"
	"strconv"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// fills is who can play an empty slot: as the room's owner chooses it, and as the others read it.
var fills = [...]struct {
	fill        lobby.Fill
	short, long say.ID
}{
	{lobby.Open, "room.open", "room.open"},
	{lobby.BotFill(lobby.Bot(bot.Easy)), "title.easy", "room.easy_bot"},
	{lobby.BotFill(lobby.Bot(bot.Normal)), "title.normal", "room.normal_bot"},
	{lobby.BotFill(lobby.Bot(bot.Hard)), "title.hard", "room.hard_bot"},
	{lobby.Closed, "room.closed", "room.is_closed"},
}

// seat is one of a room's slots, and what the player may do to it.
type seat struct {
	*lobby.Slot
	index    int
	own      bool
	unusable bool // the map has no start for it

	canSit, canFill, canTeam, canRemove bool
}

func (o *stay) seat(i int) seat {
	room, own := o.state.Room, o.ownSlot()
	slot, seated := &room.Slots[i], own != nil && !room.Playing && !o.away()
	t := seat{Slot: slot, index: i, own: slot == own, unusable: slot.Fill == lobby.Closed && sides(room) >= room.Capacity}
	t.canSit = seated && slot.Name == "" && slot.Fill == lobby.Open
	t.canFill = seated && own.Owner && slot.Name == "" && !t.unusable
	t.canTeam = seated && slot.Fill != lobby.Closed && (own.Owner || t.own)
	t.canRemove = slices.Contains(o.removable(), slot.Name)
	return t
}

// sides returns how many would play.
func sides(room *lobby.Room) (n int) {
	for _, slot := range room.Slots {
		if slot.Fill != lobby.Closed {
			n++
		}
	}
	return n
}

// occupant says who has the seat, or would play it.
func (t seat) occupant() (string, ui.Style) {
	if t.Name != "" {
		return say.Name(t.Name), ui.Value
	}
	words := say.ID("room.no_start")
	for _, c := range fills {
		if c.fill == t.Fill && !t.unusable {
			words = c.long
		}
	}
	return say.Text(words), ui.Body.In(palette.Muted)
}

// seatRow is one row of a room: who plays, and on which team.
func (o *stay) seatRow(s *Screens, c *flow, t seat, colour palette.Color) {
	f, box := c.form, c.listRow()
	hollow := widget{look: well}
	if t.own {
		hollow.colour = colour
	}
	f.put(box, hollow)
	f.dot(pixel.Pt(box.Min.X+17, box.Centre().Y), colour)
	if f.theme.Touch {
		o.seatSummary(s, f, box, t)
	} else {
		o.seatControls(s, f, box, t)
	}
}

// seatControls has all of a seat's buttons in its row.
func (o *stay) seatControls(s *Screens, f *form, box pixel.Rect, t seat) {
	const longest = 162
	cell := func(x, width float64) pixel.Rect { return pixel.Box(box.Min.X+x, box.Min.Y+7, width, rowHeight-14) }
	switch words, style := t.occupant(); {
	case t.Name != "":
		f.text(cell(32, longest), words, style, left)
		if t.Owner {
			f.text(cell(38+min(f.pen.Width(words, style), longest), 50), say.Text("room.owner"), ui.Heading, left)
		}
		f.ping(cell(260, 62), t.Ping)
		if t.Ready {
			f.text(cell(326, 48), say.Text("room.is_ready"), ui.Heading.In(accent), centred)
		}
	case t.canFill:
		o.chooseFill(t, func(options ...option) (int, bool) { return f.choice(cell(32, 294), options...) })
	default:
		f.text(cell(32, 294), words, style, left)
	}
	if t.canRemove && f.small(cell(196, 62), say.Text("room.remove")) {
		o.askToRemove(s, t.Name)
	}
	if t.canSit && f.small(cell(332, 40), say.Text("room.sit")) {
		o.TakeSlot(t.index)
	}
	if t.Fill != lobby.Closed {
		f.text(cell(374, 36), say.Text("room.team"), ui.Heading, right)
		o.chooseTeam(f, cell(416, 118), t)
	}
}

// seatSummary is for a finger. It has two lines, and leaves the choices to a [seatPage].
func (o *stay) seatSummary(s *Screens, f *form, box pixel.Rect, t seat) {
	row := box.Grow(-4)
	row.Min.X += 28
	if (t.canFill || t.canTeam) && f.small(cutRight(&row, 62), say.Text("room.change")) {
		s.push(seatPage(t.index))
	}
	if t.canSit && f.small(cutRight(&row, 48), say.Text("room.sit")) {
		o.TakeSlot(t.index)
	}
	words, style := t.occupant()
	if t.Fill == lobby.Closed {
		f.text(row, words, style, left)
		return
	}
	row.Max.X -= 2
	upper, lower := halves(row)
	if t.Ready {
		f.text(cutRight(&upper, 46), say.Text("room.is_ready"), ui.Heading.In(accent), right)
	}
	f.text(upper, words, style, left)
	if t.Name != "" {
		f.ping(cutRight(&lower, 62), t.Ping)
	}
	f.text(cutLeft(&lower, 50), say.Text("room.team_number", t.Team), ui.Label, left)
	if t.Owner {
		f.text(lower, say.Text("room.owner"), ui.Heading, left)
	}
}

func (o *stay) chooseFill(t seat, choice func(...option) (int, bool)) bool {
	var options []option
	for _, c := range fills {
		options = append(options, option{text: say.Text(c.short), chosen: c.fill == t.Fill})
	}
	which, clicked := choice(options...)
	if clicked && !options[which].chosen {
		o.SetFill(t.index, fills[which].fill)
	}
	return clicked
}

func (o *stay) chooseTeam(f *form, box pixel.Rect, t seat) bool {
	var teams []option
	for team := lobby.Team(1); team <= lobby.Team(game.MaxPlayers); team++ {
		teams = append(teams, option{text: strconv.Itoa(int(team)), chosen: team == t.Team, disabled: !t.canTeam})
	}
	which, clicked := f.choice(box, teams...)
	if clicked && !teams[which].chosen {
		o.SetTeam(t.index, lobby.Team(which+1))
	}
	return clicked
}

// seatPage has the choices for the slot that it numbers. Any one of them closes it.
type seatPage int

func (p seatPage) show(s *Screens, f *form) Request {
	o := s.online
	if room := o.state.Room; room == nil || int(p) >= len(room.Slots) {
		s.pop()
		return Nothing
	}
	t, done := o.seat(int(p)), false
	c := f.page("seat", 440, accent)
	c.heading(cmp.Or(say.Name(t.Name), say.Text("room.seat", p+1)))
	if t.own && t.canTeam { // one who came by an invite has not seen the lobby, where names are asked for
		f.focusAmong(&o.chat.draft, &o.name)
		o.rename(s, f, c.control(controlHeight))
	}
	if t.canFill {
		c.caption(say.Text("room.played_by"))
		done = o.chooseFill(t, func(options ...option) (int, bool) { return c.choice(controlHeight, options...) })
	}
	if t.Fill != lobby.Closed {
		c.caption(say.Text("room.team"))
		done = o.chooseTeam(f, c.control(controlHeight), t) || done
	}
	c.foot()
	row := c.control(40)
	remove := t.canRemove && f.button(cutRight(&row, c.width/2), say.Text("room.remove"))
	if f.button(row, say.Text("common.back")) || f.back() || done || remove {
		s.pop()
	}
	if remove {
		o.askToRemove(s, t.Name)
	}
	return Nothing
}
