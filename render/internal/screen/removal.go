package screen

import (
	"slices"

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
		heading: "Remove " + name + "?", loss: "The room gets a new code, and its old link stops working.",
		no: "Cancel", yes: "Remove", then: doing(func() { o.Remove(name) }),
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
	f.text(f.row(20, 34), "Remove somebody", pageTitle, left)
	for i, name := range names {
		y := top + pitch*float64(i)
		f.text(pixel.Box(inset, y, 210, 28), name, ui.Value, left)
		if slices.Contains(o.state.Room.Watchers, name) {
			f.text(pixel.Box(inset+210, y, 72, 28), "watching", ui.Label, right)
		}
		if f.small(pixel.Box(width-inset-buttonWidth, y, buttonWidth, 28), "Remove") {
			o.askToRemove(s, name)
		}
	}
	if f.primary(f.row(foot, 40), "Close", false) || f.back() {
		s.pop()
	}
	return Nothing
}
