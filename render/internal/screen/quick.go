package screen

import (
	"slices"

	"example.com/headstart/internal/say"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/palette"
)

// quickMatch pairs the player with somebody who asked the same. If there is nobody, but somebody waits in a room, it offers that.
func (o *stay) quickMatch(s *Screens, f *form) {
	rooms := o.state.Rooms
	i := slices.IndexFunc(rooms, func(r lobby.Room) bool { return r.Free > 0 })
	if i < 0 || slices.ContainsFunc(rooms, func(r lobby.Room) bool { return r.Quick && r.Free > 0 }) {
		o.queue(f)
	} else {
		s.push(openRoom{rooms[i], o.mapOf(&rooms[i])})
	}
}

func (o *stay) queue(f *form) {
	o.QuickMatch()
	o.entering.begin(say.Text("lobby.finding_match"), o.state, f.now)
}

// openRoom is the page that offers one.
type openRoom struct {
	room    lobby.Room
	mapName string
}

func (p openRoom) show(s *Screens, f *form) Request {
	seat := say.Text("lobby.seat_free", say.Name(p.room.Name), mapTitle(p.mapName))
	c := f.prompt(560, accent, palette.Text, say.Text("lobby.somebody_waits"), seat)
	join := f.primary(c.control(48), say.Text("lobby.join_that"), false)
	others := c.cells(3, 150, 40)
	back := f.button(others[0], say.Text("common.back")) || f.back()
	wait := f.button(others[1], say.Text("lobby.wait_for_another"))
	bot := f.button(others[2], say.Text("lobby.play_a_bot"))
	switch o := s.online; {
	case join:
		o.join(f, &p.room)
	case wait:
		o.queue(f)
	case bot:
		o.queue(f)
		o.SetReady(true)
	case !back:
		return Nothing
	}
	s.pop()
	return Nothing
}
