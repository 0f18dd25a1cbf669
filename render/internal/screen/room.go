package screen

import (
	"slices"
	"strconv"
	"time"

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
	{lobby.BotFill(lobby.Bot(bot.Easy)), "room.easy", "room.easy_bot"},
	{lobby.BotFill(lobby.Bot(bot.Normal)), "room.normal", "room.normal_bot"},
	{lobby.BotFill(lobby.Bot(bot.Hard)), "room.hard", "room.hard_bot"},
	{lobby.Closed, "room.closed", "room.closed"},
}

// readingTime is how long a player sees that the room may be watched before they can get ready.
const readingTime = time.Second

// room is the page of the room that the player is in.
func (o *stay) room(s *Screens, f *form, room *lobby.Room) (r Request) {
	var own *lobby.Slot // nil for a spectator
	if i := slices.IndexFunc(room.Slots, func(slot lobby.Slot) bool { return slot.Name == o.state.Name }); i >= 0 {
		own = &room.Slots[i]
	}
	f.text(pixel.Box(inset, 18, 440, 34), say.Text("room.title", room.Name), pageTitle, left)
	words, colour := outlook(room, own), palette.Muted
	if room.Fault.Code != 0 {
		words, colour = fullStop(room.Fault.String()), palette.Alert
	}
	f.text(pixel.Box(480, 18, wideWidth-inset-480, 34), words, ui.Body.In(colour), right)
	f.focusAmong(&o.chat.draft)
	o.code.set("")
	o.chat.panel(f, o, o.invitePanel(s, f, room), say.Text("room.chat_hint"))

	player := game.Neutral
	picture := widget{look: preview}
	for i := range min(len(room.Slots), int(game.MaxPlayers)) {
		colour := palette.Keycap
		if slot := &room.Slots[i]; slot.Fill != lobby.Closed {
			player++ // as the host will number them
			colour, picture.teams[player-1] = palette.Team(player), game.Team(slot.Team)
		}
		o.slot(s, f, i, room, own, colour)
	}
	if own != nil {
		picture.own = game.Team(own.Team)
	}
	o.terms(s, f, room, picture)

	switch box := pixel.Box(inset, footTop, 140, footHeight); {
	case o.state.Redialling: // no host would hear a request to leave the room
		if f.button(box, say.Text("lobby.disconnect")) {
			r = s.askToEnd(Leave, say.Text("lobby.ask_disconnect"), say.Text("lobby.disconnect"))
		}
	case f.button(box, say.Text("room.leave")) || f.back():
		s.ask(question{heading: say.Text("room.ask_leave"), loss: roomLoss(room, own), no: say.Text("lobby.stay"), yes: say.Text("lobby.leave"), then: doing(o.LeaveRoom)})
	}
	words, style := say.Text("room.unwatchable"), ui.Label
	if room.Watchable && room.Private {
		words, style = say.Text("room.watchable_if_invited"), ui.Value.In(palette.Smooth)
	} else if room.Watchable {
		words, style = say.Text("room.watchable"), ui.Value.In(palette.Smooth)
	}
	f.text(pixel.Box(inset+150, footTop, listWidth-150, footHeight), words, style, right)

	switch box := pixel.Box(sideLeft, footTop, sideWidth, footHeight); {
	case room.Playing:
		f.primary(box, say.Text("room.starting"), true)
	case own == nil:
		f.primary(box, say.Text("room.watching"), true)
	case o.away():
		f.primary(box, say.Text("room.waiting"), true)
	case room.Quick:
		if f.primary(box, say.Text("lobby.play_a_bot"), false) {
			o.SetReady(true)
		}
	case own.Ready && f.button(box, say.Text("room.unready")):
		o.SetReady(false)
	case !own.Ready && f.primary(box, say.Text("room.ready"), room.Fault.Code != 0 || room.Watchable && !own.Owner && f.now.Sub(o.unwatched) < readingTime):
		o.SetReady(true)
	}
	return r
}

// roomLoss says what it would cost to leave a room, or nothing if it would cost nothing.
func roomLoss(room *lobby.Room, own *lobby.Slot) string {
	switch {
	case own == nil || room.Quick:
		return ""
	case room.People == 1:
		return say.Text("room.loss_closes")
	default:
		return say.Text("room.loss_seat")
	}
}

// venue says which host of a fleet the room's match is for, and why.
func venue(room *lobby.Room) string {
	if room.Playing {
		return fullStop(room.Venue.String())
	}
	return say.Text("room.venue", room.Venue.String())
}

// outlook says what the room is waiting for.
func outlook(room *lobby.Room, own *lobby.Slot) string {
	var late []string
	for _, slot := range room.Slots {
		if slot.Name != "" && !slot.Ready {
			late = append(late, slot.Name)
		}
	}
	switch {
	case room.Playing:
		return say.Text("room.is_starting")
	case len(late) == 0:
		return say.Text("room.no_opponent")
	case own != nil && !own.Ready && room.Free > 0:
		return say.Text("room.bots_fill")
	case own != nil && !own.Ready:
		return say.Text("room.once_ready")
	}
	return say.Text("room.waiting_for", listed(late))
}

// slot is one row: who plays, and on which team.
func (o *stay) slot(s *Screens, f *form, i int, room *lobby.Room, own *lobby.Slot, colour palette.Color) {
	slot, y := &room.Slots[i], listTop+rowsPitch*float64(i)
	cell := func(x, width float64) pixel.Rect { return pixel.Box(inset+x, y+7, width, rowHeight-14) }
	seated := own != nil && !room.Playing && !o.away()
	hollow := widget{look: well}
	if slot == own {
		hollow.colour = colour
	}
	f.put(pixel.Box(inset, y, listWidth, rowHeight), hollow)
	f.dot(cell(12, 10).Centre(), colour)

	if slot.Name != "" {
		if person(f, slot, cell); slices.Contains(o.removable(), slot.Name) && f.small(cell(196, 62), say.Text("room.remove")) {
			o.askToRemove(s, slot.Name)
		}
	} else if slot.Fill == lobby.Closed && sides(room) >= room.Capacity {
		f.text(cell(32, 400), say.Text("room.no_start"), ui.Body.In(palette.Muted), left)
	} else if o.vacancy(f, i, slot, cell(32, 294), seated && own.Owner); seated && slot.Fill == lobby.Open && f.small(cell(332, 36), say.Text("room.sit")) {
		o.TakeSlot(i)
	}
	if slot.Fill == lobby.Closed {
		return
	}
	var teams []option
	for team := lobby.Team(1); team <= lobby.Team(game.MaxPlayers); team++ {
		teams = append(teams, option{text: strconv.Itoa(int(team)), chosen: team == slot.Team, disabled: !seated || !own.Owner && slot != own})
	}
	f.text(cell(374, 36), say.Text("room.team"), ui.Heading, right)
	if which, clicked := f.choice(cell(416, 118), teams...); clicked && !teams[which].chosen {
		o.SetTeam(i, lobby.Team(which+1))
	}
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

func person(f *form, slot *lobby.Slot, cell func(x, width float64) pixel.Rect) {
	const nameWidth = 162
	f.text(cell(32, nameWidth), slot.Name, ui.Value, left)
	if slot.Owner {
		f.text(cell(38+min(f.pen.Width(slot.Name, ui.Value), nameWidth), 50), say.Text("room.owner"), ui.Heading, left)
	}
	f.ping(cell(250, 56), slot.Ping)
	if slot.Ready {
		f.text(cell(320, 48), say.Text("room.is_ready"), ui.Heading.In(accent), centred)
	}
}

func (o *stay) vacancy(f *form, i int, slot *lobby.Slot, box pixel.Rect, owner bool) {
	var options []option
	for _, c := range fills {
		options = append(options, option{text: say.Text(c.short), chosen: c.fill == slot.Fill})
		if c.fill == slot.Fill && !owner {
			f.text(box, say.Text(c.long), ui.Body.In(palette.Muted), left)
		}
	}
	if !owner {
		return
	}
	if which, clicked := f.choice(box, options...); clicked && !options[which].chosen {
		o.SetFill(i, fills[which].fill)
	}
}

// terms is the map and the spectators, which are for the room's owner to choose.
func (o *stay) terms(s *Screens, f *form, room *lobby.Room, picture widget) {
	owner, known := o.owns() && !room.Playing, s.title.maps
	const top = listTop + rowsPitch*float64(game.MaxPlayers) + 6
	const side = listBottom - top
	const x, width = inset + side + 16, listWidth - side - 16
	// Only the host has a map from a file, until the match starts.
	if i := slices.IndexFunc(known, func(m *game.Map) bool { return m.Name == o.mapOf(room) }); i >= 0 {
		picture.ground = known[i]
		f.put(pixel.Box(inset, top, side, side), picture)
	} else {
		f.put(pixel.Box(inset, top, side, side), widget{look: well})
		f.text(pixel.Box(inset, top, side, side), say.Text("room.hosts_map"), ui.Label, centred)
	}

	var names []string
	if len(o.state.Settings) > mapSetting {
		names = o.state.Settings[mapSetting].Choices
	}
	var maps []option
	for _, name := range names {
		tooSmall := slices.ContainsFunc(known, func(m *game.Map) bool { return m.Name == name && len(m.Starts) < room.People })
		maps = append(maps, option{text: mapTitle(name), chosen: name == o.mapOf(room), disabled: !owner || tooSmall})
	}
	f.text(pixel.Box(x, top, width, 20), say.Text("room.map"), ui.Heading, left)
	if i, clicked := f.choice(pixel.Box(x, top+22, width, 34), maps...); clicked && !maps[i].chosen {
		o.SetChoice(mapSetting, i)
	}
	if !o.state.Spectators {
		return
	}
	f.text(pixel.Box(x, top+72, width, 20), say.Text("room.spectators"), ui.Heading, left)
	switches := []option{{say.Text("common.off"), !room.Watchable, !owner}, {say.Text("common.on"), room.Watchable, !owner}}
	if i, clicked := f.choice(pixel.Box(x, top+94, 126, 34), switches...); clicked && !switches[i].chosen {
		o.SetWatchable(i == 1)
	}
	watchers := pixel.Box(x+138, top+94, width-138, 34)
	if owner && len(room.Watchers) > 0 {
		if watchers.Max.X -= 84; f.small(pixel.Box(x+width-78, top+97, 78, 28), say.Text("room.remove_some")) {
			s.push(removal{})
		}
	}
	f.text(watchers, listed(room.Watchers), ui.Label, left)
}
