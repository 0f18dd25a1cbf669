package hud

import (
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

var helpColumns = [...][]helpRow{
	{
		{does: "UNITS"},
		{does: "Select", gesture: "Click or drag"},
		{does: "Add or remove", gesture: "Shift + click or drag"},
		keyRow("Select the army", input.SelectArmy),
		{does: "Move", gesture: "Right click"},
		keyRow("Stop", input.Stop),
		keyRow("Hold position", input.Hold),
		{does: "CAMERA"},
		keyRow("Scroll", input.ScrollLeft, input.ScrollUp, input.ScrollDown, input.ScrollRight),
		{does: "Pan", gesture: "Middle drag or screen edge"},
		{does: "Zoom", gesture: "Wheel"},
	},
	{
		{does: "NETCODE"},
		keyRow("Prediction on or off", input.TogglePrediction),
		keyRow("Ghosts at the host's positions", input.ToggleGhosts),
		keyRow("Less or more round trip", input.LessRoundTrip, input.MoreRoundTrip),
		keyRow("Less or more jitter", input.LessJitter, input.MoreJitter),
		keyRow("Less or more loss", input.LessLoss, input.MoreLoss),
		keyRow(cutWords, input.CutLink),
		{does: "WINDOW"},
		keyRow("This list", input.ToggleHelp),
		keyRow("Close a panel, or deselect", input.Cancel),
	},
}

// helpCard lists every control.
type helpCard struct{}

const (
	helpInset  = 24
	helpColumn = 264
	helpGutter = 40
)

func (helpCard) Size(*ui.Pen) pixel.Point { return pixel.Pt(2*helpInset+2*helpColumn+helpGutter, 358) }

func (helpCard) Draw(p *ui.Pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	p.Text(helpInset, 30, "Controls", ui.Title)
	for i, column := range helpColumns {
		left, y := helpInset+float64(i)*(helpColumn+helpGutter), 56.0
		for _, row := range column {
			switch {
			case row.keys != nil:
				p.Text(left, y, row.does, ui.Body)
				p.KeysBefore(left+helpColumn, y, row.keys...)
			case row.gesture != "":
				p.Text(left, y, row.does, ui.Body)
				p.TextBefore(left+helpColumn, y, row.gesture, ui.Label)
			default:
				y += 11
				p.Text(left, y, row.does, ui.Heading.In(palette.Rim))
			}
			y += 25
		}
	}
}
