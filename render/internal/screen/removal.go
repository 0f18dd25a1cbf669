package screen

import (
	"slices"

	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/ui"
)

// removable returns those whom the player may put out of their room: anyone else before the match, and after that its spectators.
func (o *stay) removable() (names []string) {
	if !o.owns() {
		return nil
	}
	room := o.state.Room
	for _, slot := range room.Slots {
		if slot.Name != "" && !slot.Owner && !room.Playing {
			names = append(names, slot.Name)
		}
	}
	return append(names, room.Watchers...)
}

func (o *stay) askToRemove(s *Screens, name string) {
	s.ask(question{
		heading: say.Text("room.ask_remove", say.Name(name)), loss: say.Text("room.remove_loss"),
		no: say.Text("common.cancel"), yes: say.Text("room.remove"), then: doing(func() { o.Remove(name) }),
	})
}

// removal is the page on which a room's owner chooses whom to remove.
type removal struct{}

func (removal) show(s *Screens, f *form) Request {
	o := s.online
	names := o.removable()
	if len(names) == 0 {
		s.pop()
		return Nothing
	}
	c := f.page("removal", 420, accent)
	c.heading(say.Text("room.remove_title"))
	for _, name := range names {
		row := c.control(28)
		remove := cutRight(&row, 80)
		if slices.Contains(o.state.Room.Watchers, name) {
			f.text(cutRight(&row, 60), say.Text("room.is_watching"), ui.Label, right)
		}
		if f.text(row, say.Name(name), ui.Value, left); f.small(remove, say.Text("room.remove")) {
			o.askToRemove(s, name)
		}
	}
	c.foot()
	if f.primary(c.control(40), say.Text("common.close"), false) || f.back() {
		s.pop()
	}
	return Nothing
}
