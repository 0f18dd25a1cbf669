package hud

import (
	"example.com/headstart/game"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/render/internal/input"
)

// Desk says what is being done with the instruments themselves. It outlasts a match, since a lesson starts again while it is being read.
type Desk struct {
	Large  Part   // the one that is enlarged, or Field
	Export Button // SavePNG or SaveCSV, if it was clicked in this frame
	Saved  Notice // how the last of those went, for a while

	// The rest is for the dock.
	Folded    bool
	front     Part
	frontAt   game.Tick // the incident that the panes stood at when front was chosen
	bookmarks [parts]bookmark
	touched   *knob.Knob // last
}

// bookmark is the page that a booklet is open at, for as long as it is about the same thing.
type bookmark struct {
	topic string
	page  int
}

// Browse follows a frame's input in the dock, and reports whether it was a tap for the dock alone.
func (d *Desk) Browse(in *input.State, l *Layout) bool {
	part, button := l.At(in.Cursor)
	if !in.Left.Pressed {
		button = Button{}
	}
	bringUp := func(part Part) { d.front, d.frontAt, d.Folded = part, l.dock.frozenAt, false }
	for _, other := range dockable {
		if toggle := other.close; toggle.Role == Key && (button == toggle || in.Pressed.Has(toggle.Action)) {
			bringUp(other.part)
		}
	}
	if button.Knob != nil {
		d.touched = button.Knob
	}
	switch b, _ := l.cards[part].(*booklet); button.Role {
	case turnPage:
		d.bookmarks[part] = bookmark{b.topic, button.Index}
	case nextInDock:
		bringUp(Part(button.Index))
	case foldDock:
		d.Folded = !d.Folded
	default:
		return false
	}
	return true
}
