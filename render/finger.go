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

	// How things stood when it landed. If they have changed by its lift, it was meant for something else.
	at     pixel.Point
	part   hud.Part
	button hud.Button
	aiming bool

	tapped game.UnitID // the own unit that the first of two taps picked, or 0
}

// asMouse rewrites a frame's input. While an order is aimed, a drag on the map only moves the aim.
func (f *finger) asMouse(in *input.State, layout *hud.Layout, aiming bool) {
	if !in.Finger {
		*f = finger{}
		return
	}
	left := in.Left
	part, button := layout.At(in.Cursor)
	if left.Pressed {
		if in.Stroke != input.SecondTap {
			f.tapped = 0
		}
		*f = finger{down: true, at: in.Cursor, part: part, button: button, aiming: aiming, tapped: f.tapped}
	}
	live := f.down && in.Stroke != input.Spoilt && aiming == f.aiming
	f.down, in.Left, in.Focused = live && left.Down, input.Button{}, live

	click := false
	switch {
	case !live:
	case aiming && onMap(f.part):
		click = left.Released && onMap(part)
	case in.Stroke == input.Drag && (f.dragging || onMap(f.part) || f.button.Role == hud.Slider && in.Sideways):
		in.Left = input.Button{Pressed: !f.dragging, Released: left.Released, Down: left.Down}
		f.dragging = true
	case in.Stroke == input.LongPress && f.button != hud.Button{} && f.button.Role != hud.Slider: // which asked for the tooltip
		click = left.Released && button == f.button && button.Action.IsGroup()
	default: // a tap that slips still counts, but not a swipe
		click = left.Released && part == f.part && button == f.button && in.Cursor.Sub(f.at).Len() <= 2*in.Reach
	}
	if click {
		in.Left = input.Button{Pressed: true, Released: true}
	}
}

func onMap(part hud.Part) bool { return part == hud.Field || part == hud.Minimap }

// points reports whether there is a cursor to draw after a frame. On a panel, only a long press asks for a tooltip.
func (f *finger) points(in *input.State) bool {
	return !in.Finger || f.down && (onMap(f.part) || in.Stroke == input.LongPress)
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
	if m.aim.verb != noAim {
		m.helpAim(in)
		return m.camera.target()
	}
	at, orders := m.camera.target(), m.selection.Len() > 0 && !m.view.Watching
	switch {
	case !isTap(in):
		return at
	case m.over(hud.Minimap):
		orders = orders && in.Stroke == input.LongPress
	case in.Stroke == input.SecondTap && m.finger.tapped == 0:
		// It would replace the order that the first tap gave, perhaps an attack-move, with a move.
		in.Left, orders = input.Button{}, false
	default:
		if unit := m.finger.snap(in, &m.camera); unit != 0 {
			on := m.camera.pointed().view
			at.place = on.Find(unit).Pos
			at.enemy = selection.Enemy(on, at.place)
		}
		orders = orders && m.finger.tapped == 0
	}
	if orders {
		in.Left, in.Right = input.Button{}, input.Button{Pressed: true}
	}
	return at
}

// helpAim moves the aim of a Rail, which is narrower than a finger, onto an enemy that it is near.
// A drag aims exactly, and every other order is for a place.
func (m *match) helpAim(in *input.State) {
	if !in.Finger || in.Stroke == input.Drag || !m.over(hud.Field) || m.aim.verb != game.Cast || m.view.Rules.Kinds.Ability(m.aim.kind).Effect != game.Rail {
		return
	}
	on := m.camera.pointed()
	enemy := on.view.Find(selection.EnemyNear(on.view, on.camera.ToMap(in.Cursor), in.Reach/on.camera.Scale()))
	if enemy != nil && m.camera.inSight(enemy.Pos) {
		m.cursor = on.camera.ToScreen(enemy.Pos)
	}
}
