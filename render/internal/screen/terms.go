package screen

import (
	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// mapSetting is the one setting that the game's rooms have.
const mapSetting = 0

func (o *stay) mapOf(room *lobby.Room) string { return o.state.Choice(room, mapSetting) }

// ground returns the map that is chosen in a room, or nil if there is none to show.
func (o *stay) ground(room *lobby.Room) *game.Map {
	if o.mapOf(room) == "" {
		return nil
	}
	return o.previews.of(&o.state.Settings[mapSetting], room.Choices[mapSetting])
}

// setsTerms reports whether the player can change the room's map and who may watch.
func (o *stay) setsTerms() bool { return o.owns() && !o.state.Room.Playing }

// terms is the map, in a picture of so many points, and the spectators.
func (o *stay) terms(s *Screens, c *flow, room *lobby.Room, picture widget, side float64) {
	f, frame := c.form, pixel.Box(c.x, c.y, side, side)
	if picture.ground = o.ground(room); picture.ground == nil {
		picture = widget{look: well}
	}
	f.put(frame, picture)

	in := &flow{f, c.x + side + splitGap, c.y, c.width - side - splitGap}
	in.caption(say.Text("room.map"))
	row := in.control(34)
	if o.setsTerms() && o.mapOf(room) != "" {
		if f.button(cutLeft(&row, min(in.width, 200)), mapTitle(o.mapOf(room))+" ›") {
			s.push(mapChoice{})
		}
	} else {
		f.text(cutLeft(&row, min(in.width, 200)), mapTitle(o.mapOf(room)), ui.Title, left)
	}
	if f.theme.Touch {
		in.space(-rowGap)
		row = in.row(linePitch)
	}
	if m := picture.ground; m != nil && sides(room) <= len(m.Starts) {
		setup := game.Setup{Map: m, Teams: picture.teams[:min(sides(room), len(picture.teams))]}
		if len(m.For(len(setup.Teams)).Wells) > 0 {
			f.text(row, say.Text("room.target", setup.WinningScore()), ui.Label, left)
		}
	}
	if f.theme.Touch {
		c.y, in = max(in.y, frame.Max.Y+rowGap), c
	} else {
		in.space(rowGap)
	}
	if o.state.Spectators {
		o.spectators(s, in, room)
	}
}

func (o *stay) spectators(s *Screens, c *flow, room *lobby.Room) {
	f, owner := c.form, o.setsTerms()
	c.caption(say.Text("room.spectators"))
	row := c.control(34)
	switches := []option{{say.Text("common.off"), !room.Watchable, !owner}, {say.Text("common.on"), room.Watchable, !owner}}
	if i, clicked := f.choice(cutLeft(&row, 126), switches...); clicked && !switches[i].chosen {
		o.SetWatchable(i == 1)
	}
	if owner && len(room.Watchers) > 0 && f.small(cutRight(&row, 78), say.Text("room.remove_some")) {
		s.push(removal{})
	}
	if f.theme.Touch {
		c.words(listed(room.Watchers), ui.Label, left)
	} else {
		row.Min.X += columnGap
		f.text(row, listed(room.Watchers), ui.Label, left)
	}
}

// mapChoice is the page on which a room's owner chooses among the host's maps.
type mapChoice struct{}

func (mapChoice) show(s *Screens, f *form) Request {
	o := s.online
	if !o.setsTerms() || o.mapOf(o.state.Room) == "" {
		s.pop()
		return Nothing
	}
	room, setting := o.state.Room, &o.state.Settings[mapSetting]
	tiles := make([]mapTile, len(setting.Choices))
	for i, name := range setting.Choices {
		m := o.previews.of(setting, i)
		tiles[i] = mapTile{name: name, ground: m, chosen: i == room.Choices[mapSetting], disabled: m != nil && len(m.Starts) < room.People}
	}
	c := f.page("room's maps", 860, accent)
	c.heading(say.Text("room.choose_map"))
	i, clicked := mapTiles(c, tiles)
	if clicked && !tiles[i].chosen {
		o.SetChoice(mapSetting, i)
	}
	c.foot()
	if f.button(c.last(160, 40), say.Text("common.back")) || f.back() || clicked {
		s.pop()
	}
	return Nothing
}
