package screen

import (
	"slices"

	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/pixel"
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
		heading: say.Text("room.ask_remove", name), loss: say.Text("room.remove_loss"),
		no: say.Text("common.cancel"), yes: say.Text("room.remove"), then: doing(func() { o.Remove(name) }),
	})
}

// removal is the page on which a room's owner chooses whom to remove.
type removal struct{}

func (removal) show(s *Screens, f *form) Request {
	const width, top, pitch, buttonWidth = 420, 64, 34, 80
	o := s.online
	names := o.removable()
	if len(names) == 0 {
		s.pop()
		return Nothing
	}
	foot := top + pitch*float64(len(names)) + 10
	f.card(width, foot+40+inset, accent, middle)
	f.text(f.row(20, 34), say.Text("room.remove_title"), pageTitle, left)
	for i, name := range names {
		y := top + pitch*float64(i)
		f.text(pixel.Box(inset, y, 210, 28), name, ui.Value, left)
		if slices.Contains(o.state.Room.Watchers, name) {
			f.text(pixel.Box(inset+210, y, 72, 28), say.Text("room.is_watching"), ui.Label, right)
		}
		if f.small(pixel.Box(width-inset-buttonWidth, y, buttonWidth, 28), say.Text("room.remove")) {
			o.askToRemove(s, name)
		}
	}
	if f.primary(f.row(foot, 40), say.Text("common.close"), false) || f.back() {
		s.pop()
	}
	return Nothing
}
