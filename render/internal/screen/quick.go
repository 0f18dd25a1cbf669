package screen

import (
	"fmt"
	"slices"

	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/palette"
)

const playABot = "Play a bot now"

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
	o.entering.begin("Finding a match", o.state, f.now)
}

// openRoom is the page that offers one.
type openRoom struct {
	room    lobby.Room
	mapName string
}

func (p openRoom) show(s *Screens, f *form) Request {
	seat := fmt.Sprintf("“%s” has a seat free, on %s.", p.room.Name, mapTitle(p.mapName))
	f.dialog(560, 228, accent, palette.Text, "Somebody is waiting", seat)
	join := f.primary(f.row(108, 48), "Join that room", false)
	back := f.button(column(f.row(164, 40), 0, 3), "Back") || f.back()
	wait := f.button(column(f.row(164, 40), 1, 3), "Wait for another")
	bot := f.button(column(f.row(164, 40), 2, 3), playABot)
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
