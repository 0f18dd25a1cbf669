package hud

import (
	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/dial"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/names"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// helpRow is a control: its keys or else its gesture. With neither it is a heading.
type helpRow struct {
	does    string
	keys    []input.Action
	gesture string
}

func headingRow(title say.ID) helpRow { return helpRow{does: say.Text(title)} }

func gestureRow(does, gesture say.ID) helpRow {
	return helpRow{does: say.Text(does), gesture: say.Text(gesture)}
}

func keyRow(does say.ID, keys ...input.Action) helpRow {
	return helpRow{does: say.Text(does), keys: keys}
}

func plainRow(a input.Action) helpRow { return helpRow{does: a.Label(), keys: []input.Action{a}} }

// helpCard lists every control.
type helpCard struct {
	kinds  *game.Kinds
	pauses bool // the match
}

// arrangeHelp lays the card over all else.
func (l *Layout) arrangeHelp(s *State) {
	c, room := helpCard{s.View.Rules.Kinds, s.Time.Alone}, l.room
	if !l.theme.Touch {
		top := max(room.Centre().Y-helpHeight/2-helpLift, room.Min.Y)
		l.cover(Help, c, pixel.Box(room.Centre().X-helpWidth/2, top, helpWidth, helpHeight))
		return
	}
	size := pixel.Pt(min(room.Size().X, 560), min(room.Size().Y, 500))
	b := l.bind(&l.dock.help, s, binding{docked: docked{part: Help, close: For(input.ToggleHelp)}, matter: c, size: size})
	l.cover(Help, b, pixel.Box(room.Centre().X-size.X/2, room.Centre().Y-size.Y/2, size.X, size.Y))
}

func (c helpCard) columns() [3][]helpRow {
	return [...][]helpRow{
		{
			headingRow("help.select"),
			gestureRow("help.units", "help.click_or_drag"),
			gestureRow("help.add_or_remove", "help.shift_click"),
			gestureRow("help.kind", "help.double_click"),
			keyRow("help.army", input.SelectArmy),
			keyRow("help.core", input.SelectCore),
			headingRow("help.order"),
			gestureRow("help.move", "help.right_click"),
			keyRow("help.attack_move", input.AttackMove),
			plainRow(input.Stop),
			plainRow(input.Hold),
			keyRow("help.patrol", input.Patrol),
			gestureRow("help.waypoint", "help.shift_order"),
			headingRow("help.abilities"),
			keyRow("help.cast", input.Cast),
			gestureRow("help.keep_aiming", "help.shift_click"),
			plainRow(input.NextAbility),
			plainRow(input.Recall),
		},
		append(c.buildRows(),
			gestureRow("help.unqueue", "help.right_click_button"),
			plainRow(input.Repeat),
			plainRow(input.Rally),
			headingRow("help.groups"),
			keyRow("help.low_groups", input.Group1, input.Group2, input.Group3, input.Group4, input.Group5),
			keyRow("help.high_groups", input.Group6, input.Group7, input.Group8, input.Group9, input.Group10),
			gestureRow("help.set_group", "help.ctrl_key"),
			gestureRow("help.add_to_group", "help.ctrl_shift_key"),
			gestureRow("help.look_at_group", "help.key_twice"),
			headingRow("help.instruments"),
			keyRow("help.views", input.ToggleSplit, input.ToggleGraph, input.ToggleSides),
			keyRow("help.rollback", input.ToggleInspector, input.StepBack, input.StepOn),
			keyRow("help.switches", input.TogglePanel, input.FlipSwitch),
		),
		{
			headingRow("help.camera"),
			keyRow("help.scroll", input.ScrollLeft, input.ScrollUp, input.ScrollDown, input.ScrollRight),
			gestureRow("help.pan", "help.middle_drag"),
			gestureRow("help.jump", "help.click_minimap"),
			gestureRow("help.zoom", "help.wheel"),
			plainRow(input.LastAlert),
			headingRow("help.netcode"),
			plainRow(input.TogglePrediction),
			plainRow(input.ToggleGhosts),
			plainRow(input.NextFollowing),
			plainRow(input.NextMending),
			keyRow("help.round_trip", input.LessRoundTrip, input.MoreRoundTrip),
			keyRow("help.jitter", input.LessJitter, input.MoreJitter),
			keyRow("help.loss", input.LessLoss, input.MoreLoss),
			{does: say.Text("help.cut", dial.Outage.Seconds()), keys: []input.Action{input.CutLink}},
			headingRow("help.window"),
			keyRow("help.clock", input.SlowDown, input.Pause, input.SpeedUp),
			keyRow("help.pages", input.ToggleHelp, input.Menu, input.Chat),
			keyRow("help.cancel", input.Cancel),
		},
	}
}

// buildRows lists the keys that build: one to a row, or two if that is the only way that they fit.
func (c helpCard) buildRows() []helpRow {
	const room = 5
	rows, army := []helpRow{headingRow("help.build")}, c.kinds.Army()
	name := func(i int) string { return names.Of(c.kinds.Stats(army[i]).Name) }
	for i := 0; i < len(army); i++ {
		row := helpRow{does: say.Text("help.build_a", name(i)), keys: []input.Action{input.Build(i)}}
		if len(army) > room && i+1 < len(army) {
			row = helpRow{does: say.Text("help.build_either", name(i), name(i+1)), keys: append(row.keys, input.Build(i+1))}
			i++
		}
		rows = append(rows, row)
	}
	return rows
}

// gestures is what a finger has in place of the keys.
func gestures() []helpRow {
	return []helpRow{
		headingRow("help.select"),
		gestureRow("help.units", "help.tap_or_drag"),
		gestureRow("help.kind", "help.double_tap"),
		headingRow("help.order"),
		gestureRow("help.move", "help.tap_target"),
		gestureRow("help.far", "help.hold_minimap"),
		gestureRow("help.aimed", "help.tap_button"),
		gestureRow("help.aim", "help.drag_and_lift"),
		gestureRow("help.stop_aiming", "help.tap_again"),
		headingRow("help.build"),
		gestureRow("help.unqueue", "help.tap_queued"),
		headingRow("help.camera"),
		gestureRow("help.pan", "help.two_fingers"),
		gestureRow("help.zoom", "help.pinch"),
		gestureRow("help.jump", "help.tap_minimap"),
		headingRow("help.instruments"),
		gestureRow("help.open", "help.tap_chip"),
		gestureRow("help.explain", "help.hold_button"),
	}
}

func (helpCard) bind(b *booklet) {
	b.section(say.Text("help.title"))
	indent := 0.42 * b.body.Size().X // of the gesture
	for _, row := range gestures() {
		if row.gesture == "" {
			b.keep(3 * helpPitch) // with a row under it
			r := b.row(helpPitch + 4)
			b.paint(func(p pen) { p.Text(r.Min.X, r.Centre().Y+2, row.does, ui.Heading.In(palette.Rim)) })
			continue
		}
		does := b.row(max(b.height(b.body.Size().X-indent+inset, row.does, ui.Label), b.height(indent, row.gesture, ui.Label)) + 4)
		gesture := does
		does.Max.X, gesture.Min.X = does.Min.X+indent-inset, does.Min.X+indent
		b.paint(func(p pen) {
			p.middle(does, 0, row.does, ui.Label.In(palette.Text))
			p.middle(gesture, 0, row.gesture, ui.Label)
		})
	}
}

const (
	helpInset, helpColumn, helpGutter = 20, 236, 32
	helpTop, helpPitch, helpBreak     = 46, 20, 8

	helpWidth, helpHeight = 2*helpInset + 3*helpColumn + 2*helpGutter, 452

	helpLift = 28 // above the middle, to clear the bottom row in a window of the design size
)

func (c helpCard) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	p.Text(helpInset, 26, say.Text("help.title"), ui.Title)
	behind := say.Text("help.goes_on")
	if c.pauses {
		behind = say.Text("help.paused")
	}
	p.TextBefore(size.X-helpInset, 26, behind, small)
	style := ui.Label.In(palette.Text)
	for i, column := range c.columns() {
		left, y := helpInset+float64(i)*(helpColumn+helpGutter), float64(helpTop)
		for _, row := range column {
			switch {
			case row.keys != nil:
				room := p.KeysBefore(left+helpColumn, y, row.keys...) - left - 4
				p.Text(left, y, p.Shorten(row.does, room, style), style)
			case row.gesture != "":
				p.Text(left, y, row.does, style)
				p.TextBefore(left+helpColumn, y, row.gesture, ui.Label)
			default:
				y += helpBreak
				p.Text(left, y, row.does, ui.Heading.In(palette.Rim))
			}
			y += helpPitch
		}
	}
}
