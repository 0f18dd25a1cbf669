package render

import (
	"example.com/headstart/game"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/selection"
)

// finger turns a stroke into what a mouse would do, for a match or a replay. A mouse's button
// acts as it goes down. A finger that lands may yet drag or be joined by a second, so it does
// nothing until it moves or lifts.
type finger struct {
	down     bool // the stroke began here, and not on a page
	dragging bool
	part     hud.Part    // where it landed
	button   hud.Button  // and on what
	tapped   game.UnitID // the own unit that the last tap picked, or 0
}

// asMouse rewrites a frame's input. While an order is aimed, a drag on the field only moves the aim.
func (f *finger) asMouse(in *input.State, at *viewpoint, aiming bool) {
	if !in.Finger {
		*f = finger{}
		return
	}
	left := in.Left
	part, button := at.layout.At(in.Cursor)
	if left.Pressed {
		f.down, f.dragging, f.part, f.button = true, false, part, button
	}
	began := f.down
	f.down, in.Left, in.Focused = f.down && left.Down, input.Button{}, began && in.Stroke != input.Spoilt

	click := false
	switch {
	case !in.Focused:
	case aiming && onMap(f.part):
		click = left.Released && onMap(part)
	case f.button.Role == hud.Key || f.button.Role == hud.Queued: // these may give an order, which cannot be taken back
		click = left.Released && button == f.button && (in.Stroke != input.LongPress || button.Action.IsGroup())
	case in.Stroke == input.Drag:
		in.Left = input.Button{Pressed: !f.dragging, Released: left.Released, Down: left.Down}
		f.dragging = true
	default:
		click = left.Released && (in.Stroke != input.LongPress || f.button == hud.Button{} || f.button.Role == hud.Slider)
	}
	if click {
		in.Left = input.Button{Pressed: true, Released: true}
	}
}

func onMap(part hud.Part) bool { return part == hud.Field || part == hud.Minimap }

// resting returns where the cursor is drawn after a frame. Only a finger that is held on a panel asks for a tooltip.
func (f *finger) resting(in *input.State) pixel.Point {
	if in.Finger && (!f.down || !onMap(f.part) && in.Stroke != input.LongPress) {
		return input.Nowhere
	}
	return in.Cursor
}

// isTap reports whether a frame's input, once rewritten, is a finger's tap or long press.
func isTap(in *input.State) bool { return in.Finger && in.Left.Pressed && in.Stroke != input.Drag }

// snap moves a tap on the field onto the unit that it was near, and returns that unit or 0.
func (f *finger) snap(in *input.State, at *viewpoint) game.UnitID {
	on := at.pointed()
	unit := on.view.Find(selection.Near(on.view, on.camera.ToMap(in.Cursor), in.Reach/on.camera.Scale()))
	if first := on.view.Find(f.tapped); first != nil && in.Stroke == input.SecondTap { // it may have run on since
		unit = first
	}
	if f.tapped = 0; unit == nil {
		return 0
	}
	in.Cursor = on.camera.ToScreen(unit.Pos)
	if unit.Player == on.view.Player {
		f.tapped = unit.ID
	}
	return unit.ID
}

// tapTarget decides what a tap on the map means, which with a mouse the choice of button would
// say. One that orders the selection becomes a right click. It returns what was tapped.
func (m *match) tapTarget(in *input.State) target {
	at := m.camera.target()
	orders := m.aim.verb == noAim && m.selection.Len() > 0 && !m.view.Watching
	switch {
	case !isTap(in):
		return at
	case m.over(hud.Minimap):
		orders = orders && in.Stroke == input.LongPress
	case m.aim.verb != noAim && m.aim.verb != game.Cast: // an attack-move beside an enemy is not an attack on it
	case in.Stroke == input.SecondTap && m.finger.tapped == 0 && m.aim.verb == noAim:
		// It would replace the order that the first tap gave, perhaps an attack-move, with a move.
		in.Left, orders = input.Button{}, false
	default:
		if unit := m.finger.snap(in, &m.camera); unit != 0 {
			on := m.camera.pointed().view
			at.place = on.Find(unit).Pos
			at.enemy = selection.Enemy(on, at.place)
		}
		if orders = orders && m.finger.tapped == 0; m.aim.verb == game.Cast {
			m.finger.tapped = 0
		}
	}
	if orders {
		in.Left, in.Right = input.Button{}, input.Button{Pressed: true}
	}
	return at
}
