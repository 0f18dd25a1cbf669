package screen

import (
	"fmt"
	"math"

	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/settings"
	"example.com/headstart/render/internal/ui"
)

// options is the page of settings. Each applies as it is changed.
type options struct {
	listening bool // for the new key of action
	action    input.Action
}

var uiScales = [...]settings.Percent{80, 90, 100, 115, 130, 150}

const (
	optionsWidth = 1040
	keyColumns   = 4
	keyRows      = (int(input.Count) + keyColumns - 1) / keyColumns
	keyPitch     = 31
	keysTop      = 204
	keysBottom   = keysTop + keyPitch*float64(keyRows)
)

func (o *options) show(s *Screens, f *form) Request {
	set := &s.store.Settings
	if o.listening {
		o.listen(f, set)
	}
	f.card(optionsWidth, keysBottom+78, accent, middle)
	f.text(pixel.Box(inset, 18, 300, 34), "Settings", pageTitle, left)
	general(f, set)
	o.keys(f)

	footer := pixel.Box(optionsWidth-inset-300, keysBottom+14, 300, 40)
	note, style := "Changes apply at once, and are saved.", ui.Label
	if s.store.Err() != nil {
		note, style = "Changes apply at once, but the settings file has a fault, so they are not saved.", ui.Label.In(palette.Smooth)
	}
	f.text(pixel.Box(inset, footer.Min.Y, footer.Min.X-2*inset, 40), note, style, left)
	if f.button(column(footer, 0, 2), "Reset to defaults") {
		s.ask(question{
			heading: "Reset the settings?", loss: "Your keys and all else on this page are set back.", no: "Keep them", yes: "Reset",
			then: doing(set.Reset),
		})
	}
	if f.primary(column(footer, 1, 2), "Done", false) || f.back() {
		s.pop()
	}
	return Nothing
}

func general(f *form, set *settings.Settings) {
	const indent, width, toggleWidth = 100, 372, 120
	row := func(x, y float64, name string) pixel.Rect {
		f.text(pixel.Box(x, y, indent, 34), name, ui.Body, left)
		return pixel.Box(x+indent, y, width, 34)
	}
	track := row(inset, 68, "Volume")
	track.Max.X -= 54
	set.Volume = settings.Percent(math.Round(100 * f.slider(track, set.Volume.Share())))
	f.text(pixel.Box(track.Max.X, track.Min.Y, 54, 34), fmt.Sprintf("%d%%", set.Volume), ui.Value, right)

	var scales []option
	for _, scale := range uiScales {
		scales = append(scales, option{text: fmt.Sprintf("%d%%", scale), chosen: scale == set.UIScale})
	}
	if i, clicked := f.choice(row(inset, 112, "UI scale"), scales...); clicked {
		set.UIScale = uiScales[i]
	}
	const second = optionsWidth - inset - indent - width
	toggle := func(x, y float64, name string, on *bool) {
		box := row(x, y, name)
		box.Max.X = box.Min.X + toggleWidth
		if i, clicked := f.choice(box, option{text: "Off", chosen: !*on}, option{text: "On", chosen: *on}); clicked {
			*on = i == 1
		}
	}
	toggle(second, 68, "Full screen", &set.FullScreen)
	toggle(second, 112, "Edge scroll", &set.EdgeScroll)
	toggle(second+width-toggleWidth, 68, "Hints", &set.Hints)
}

func (o *options) keys(f *form) {
	const gap, capWidth = 24, 80
	const pitch = (optionsWidth - 2*inset + gap) / keyColumns
	hint := "Click one, then press its new key. If that is taken, the two swap."
	if o.listening {
		hint = fmt.Sprintf("Press a key for “%s”, or click to keep %s.", o.action.Label(), f.theme.Labels[o.action])
	}
	f.text(pixel.Box(inset, keysTop-34, 50, 24), "KEYS", ui.Heading, left)
	f.text(pixel.Box(inset+50, keysTop-34, 700, 24), hint, ui.Label, left)
	for a := range input.Count {
		x, y := inset+pitch*float64(int(a)/keyRows), keysTop+keyPitch*float64(int(a)%keyRows)
		f.text(pixel.Box(x, y, pitch-gap-capWidth, keyPitch-5), a.Label(), ui.Label.In(palette.Text), left)
		keycap := widget{look: button, text: f.theme.Labels[a], style: ui.KeyText}
		if o.listening && o.action == a {
			keycap.text, keycap.chosen = "press…", true
		}
		if f.press(pixel.Box(x+pitch-gap-capWidth, y, capWidth, keyPitch-5), keycap) {
			o.listening, o.action = true, a
		}
	}
}

// listen takes the next key for itself, so that it does nothing else on the page.
func (o *options) listen(f *form, set *settings.Settings) {
	// Cancel's key keeps its meaning, but any key can be given to Cancel.
	if chord := f.in.AnyChord; chord != nil && (o.action == input.Cancel || !f.in.Pressed.Has(input.Cancel)) {
		set.Bind(o.action, *chord)
		f.clicked = true
	}
	o.listening = f.in.AnyChord == nil && !f.in.Left.Pressed
	f.takeKeys()
}
