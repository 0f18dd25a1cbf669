package hud

import (
	"fmt"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/dial"
	"example.com/headstart/render/internal/input"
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

func keyRow(does string, keys ...input.Action) helpRow { return helpRow{does: does, keys: keys} }

func plainRow(a input.Action) helpRow { return keyRow(a.Label(), a) }

var helpColumns = [...][]helpRow{
	{
		{does: "SELECT"},
		{does: "Units", gesture: "Click or drag"},
		{does: "Add or remove", gesture: "Shift + click"},
		{does: "A kind on screen", gesture: "Double click"},
		keyRow("The army", input.SelectArmy),
		keyRow("The Core", input.SelectCore),
		{does: "ORDER"},
		{does: "Move or attack", gesture: "Right click"},
		keyRow("Attack-move, then click", input.AttackMove),
		plainRow(input.Stop),
		plainRow(input.Hold),
		keyRow("Patrol, then click", input.Patrol),
		{does: "Queue a waypoint", gesture: "Shift + order"},
		{does: "ABILITIES"},
		keyRow("Aim one, then click", input.Cast),
		{does: "Keep aiming", gesture: "Shift + click"},
		plainRow(input.NextAbility),
		plainRow(input.Recall),
	},
	{
		// The keys that build come first here.
		{does: "Cancel one", gesture: "Right click its button"},
		plainRow(input.Repeat),
		plainRow(input.Rally),
		{does: "GROUPS"},
		keyRow("Select 1 to 5", input.Group1, input.Group2, input.Group3, input.Group4, input.Group5),
		keyRow("Select 6 to 10", input.Group6, input.Group7, input.Group8, input.Group9, input.Group10),
		{does: "Set", gesture: "Ctrl + its key"},
		{does: "Add to it", gesture: "Ctrl + Shift + its key"},
		{does: "Look at it, or the Core", gesture: "Its key twice"},
		{does: "INSTRUMENTS"},
		keyRow("Split; graph; each side", input.ToggleSplit, input.ToggleGraph, input.ToggleSides),
		keyRow("Rollback; step", input.ToggleInspector, input.StepBack, input.StepOn),
		keyRow("All switches; a lesson's", input.TogglePanel, input.FlipSwitch),
	},
	{
		{does: "CAMERA"},
		keyRow("Scroll", input.ScrollLeft, input.ScrollUp, input.ScrollDown, input.ScrollRight),
		{does: "Pan", gesture: "Middle drag or screen edge"},
		{does: "Jump", gesture: "Click the minimap"},
		{does: "Zoom", gesture: "Wheel"},
		plainRow(input.LastAlert),
		{does: "NETCODE"},
		plainRow(input.TogglePrediction),
		plainRow(input.ToggleGhosts),
		plainRow(input.NextFollowing),
		plainRow(input.NextMending),
		keyRow("Less or more round trip", input.LessRoundTrip, input.MoreRoundTrip),
		keyRow("Less or more jitter", input.LessJitter, input.MoreJitter),
		keyRow("Less or more loss", input.LessLoss, input.MoreLoss),
		keyRow(fmt.Sprintf("Cut the link for %g s", dial.Outage.Seconds()), input.CutLink),
		{does: "WINDOW"},
		keyRow("Slower; pause; faster", input.SlowDown, input.Pause, input.SpeedUp),
		keyRow("This list; menu; chat", input.ToggleHelp, input.Menu, input.Chat),
		keyRow("Cancel or deselect", input.Cancel),
	},
}

// helpCard lists every control.
type helpCard struct {
	kinds  *game.Kinds
	pauses bool // the match
}

func (c helpCard) columns() [len(helpColumns)][]helpRow {
	columns := helpColumns
	columns[1] = append(c.buildRows(), columns[1]...)
	return columns
}

// buildRows lists the keys that build: one to a row, or two if that is the only way that they fit.
func (c helpCard) buildRows() []helpRow {
	const room = 5
	rows, army := []helpRow{{does: "BUILD"}}, c.kinds.Army()
	each := (len(army) + room - 1) / room
	for i, kind := range army {
		name := c.kinds.Stats(kind).Name
		if i%each == 0 {
			rows = append(rows, keyRow("Build "+withArticle(name), input.Build(i)))
			continue
		}
		row := &rows[len(rows)-1]
		row.does, row.keys = row.does+", "+withArticle(name), append(row.keys, input.Build(i))
	}
	return rows
}

const (
	helpInset, helpColumn, helpGutter = 20, 236, 32
	helpTop, helpPitch, helpBreak     = 46, 20, 8

	helpWidth, helpHeight = 2*helpInset + 3*helpColumn + 2*helpGutter, 452

	helpLift = 28 // above the middle, to clear the bottom row in a window of the design size
)

func (c helpCard) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	p.Text(helpInset, 26, "Controls", ui.Title)
	behind := "The match goes on."
	if c.pauses {
		behind = "The match is paused."
	}
	p.TextBefore(size.X-helpInset, 26, behind+" Click to close.", small)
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
