package hud

import (
	"strings"

	"example.com/headstart/game"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// Role says what a [Button] is for.
type Role uint8

// The roles.
const (
	Key      Role = iota + 1 // does what its Action's key does
	Queued                   // an item of the production queue, of a Kind
	Selected                 // the selected units of a Kind

	Choice       // the word of a Knob at an Index
	Slider       // the track of a Knob
	RollbackStep // the inspector's tick at an Index
	HoldRollback
	TickStep   // plays one tick of the match
	LessonStep // so many lessons on as its Index, so that 0 plays this one again

	Enlarge    // the Part that is its Index
	SavePNG    // of that Part, or of the whole window if that is Field
	SaveCSV    // of that Part
	Explain    // the recent incident at an Index
	Freeze     // stops the panes at the incident that is shown, or lets them go
	NextPlayer // in the pane at an Index
	CopyLink   // to the match with its switches as they stand

	OpenCards // or closes them

	plot       // of the enlarged net graph, at an Index
	knobLabel  // has the panel explain its Knob
	turnPage   // of a booklet, to an Index
	nextInDock // brings up the Part that is its Index
	foldDock
)

// Button is something to click or point at. The zero value is none.
type Button struct {
	Role   Role
	Action input.Action
	Kind   game.Kind
	Knob   *knob.Knob
	Index  int
	about  *explanation // of a figure, which can only be pointed at
}

// For returns the button that stands for an action.
func For(a input.Action) Button { return Button{Role: Key, Action: a} }

func keyButton(a input.Action, x, y, width, height float64) placed {
	return placed{Button: For(a), rect: pixel.Box(x, y, width, height)}
}

var (
	tiny       = ui.Style{Size: 10.5, Colour: palette.Muted}
	caption    = ui.Style{Size: 10, Bold: true, Colour: palette.Muted}
	small      = ui.Style{Size: 12, Colour: palette.Muted}
	smallValue = ui.Style{Size: 12, Bold: true, Colour: palette.Text}

	energyColour = palette.Hex(0xffd766)
	shieldColour = palette.Hex(0x9fdcff)
	hullColour   = palette.Hex(0x7be08a)
	hollow       = palette.Panel.Mix(palette.Keycap, 0.4) // an empty slot
)

// pen draws one card, and knows which of its buttons is under the cursor.
type pen struct {
	*ui.Pen
	hover Button
}

// paragraph writes small words downward from a place, in lines of some width and pitch.
func (p pen) paragraph(x, y, width, pitch float64, words string, colour palette.Color) {
	for i, line := range p.Wrap(words, width, small) {
		p.Text(x, y+pitch*float64(i), line, small.In(colour))
	}
}

// twoLines writes words on one line or two, about a height.
func (p pen) twoLines(x, y, width float64, words string, style ui.Style) {
	const pitch = 15
	if lines := p.Wrap(words, width, style); len(lines) > 1 {
		p.Text(x, y-pitch/2.0, lines[0], style)
		y, words = y+pitch/2.0, strings.TrimSpace(strings.TrimPrefix(words, lines[0]))
	}
	p.Text(x, y, p.Shorten(words, width, style), style)
}

// naming returns a message about a name, which is shortened if the whole would not fit a width.
func (p pen) naming(id say.ID, name string, width float64, style ui.Style) string {
	return say.Text(id, p.Shorten(name, width-p.Width(say.Text(id, ""), style), style))
}

// swatch is words in a colour that means something.
type swatch struct {
	words  string
	colour palette.Color
}

// face draws the plate of a button. One that is on is lit.
func (p pen) face(b placed, on bool) {
	fill, border := palette.Keycap.Mix(palette.Panel, 0.25), palette.Border.Shade(1.25)
	if on {
		fill, border = fill.Mix(palette.Predicted, 0.22), palette.Predicted
	}
	if b.Button == p.hover {
		fill, border = fill.Mix(palette.White, 0.08), border.Mix(palette.White, 0.4)
	}
	p.Plate(b.rect, 4, fill, border)
}

// worded draws a button that has a word at its left and its key at its right. A finger has no key.
func (p pen) worded(b placed, word string, on bool) {
	if p.Touch {
		p.labelled(b, word, on)
		return
	}
	p.face(b, on)
	y := b.rect.Centre().Y
	x := p.Text(b.rect.Min.X+7, y, word, small.In(palette.Text))
	p.TextBefore(b.rect.Max.X-7, y, p.Shorten(p.Labels[b.Action], b.rect.Max.X-x-9, smallValue), smallValue.In(palette.Rim))
}

// labelled draws a button that has no key.
func (p pen) labelled(b placed, word string, on bool) {
	p.face(b, on)
	p.TextAround(b.rect.Centre().X, b.rect.Centre().Y, word, small.In(palette.Text))
}

// keyed draws a button that shows only its key.
func (p pen) keyed(b placed) {
	p.face(b, false)
	centre := b.rect.Centre()
	p.TextAround(centre.X, centre.Y, p.Shorten(p.Labels[b.Action], b.rect.Size().X-2, ui.KeyText), ui.KeyText)
}
