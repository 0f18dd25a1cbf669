package screen

import (
	"fmt"
	"slices"

	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

const playABot = "Play a bot now"

// quickMatch pairs the player with somebody who asked the same. If there is nobody, but somebody waits in a room, it offers that.
func (o *stay) quickMatch(s *Screens) {
	rooms := o.state.Rooms
	i := slices.IndexFunc(rooms, func(r lobby.Room) bool { return r.Free > 0 })
	if i < 0 || slices.ContainsFunc(rooms, func(r lobby.Room) bool { return r.Quick && r.Free > 0 }) {
		o.QuickMatch()
	} else {
		s.push(openRoom{rooms[i], o.mapOf(&rooms[i])})
	}
}

// openRoom is the page that offers one.
type openRoom struct {
	room    lobby.Room
	mapName string
}

func (p openRoom) show(s *Screens, f *form) Request {
	const width = 560
	row := func(y, height float64) pixel.Rect { return pixel.Box(inset, y, width-2*inset, height) }
	f.card(width, 228, accent, middle)
	f.text(row(24, 34), "Somebody is waiting", pageTitle, centred)
	f.text(row(62, 22), fmt.Sprintf("“%s” has a seat free, on %s.", p.room.Name, mapTitle(p.mapName)), ui.Body, centred)
	join := f.primary(row(108, 48), "Join that room", false)
	back := f.button(column(row(164, 40), 0, 3), "Back") || f.back()
	wait := f.button(column(row(164, 40), 1, 3), "Wait for another")
	bot := f.button(column(row(164, 40), 2, 3), playABot)
	switch o := s.online; {
	case join:
		o.JoinRoom(p.room.ID)
	case wait:
		o.QuickMatch()
	case bot:
		o.QuickMatch()
		o.SetReady(true)
	case !back:
		return Nothing
	}
	s.pop()
	return Nothing
}
