package screen

import (
	"fmt"
	"math"
	"slices"

	"example.com/headstart/internal/say"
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

func (o *options) show(s *Screens, f *form) Request {
	set, width := &s.store.Settings, 1040.0
	if o.listening {
		o.listen(f, set)
	}
	if f.theme.Touch {
		width = 640
	}
	c := f.page("options", width, accent)
	share := 0.5
	if f.theme.Touch {
		share = 0.3
	}
	heading, beside := c.split(share, 540)
	heading.heading(say.Text("options.title"))
	named(beside, "options.language", true, func(in *flow) { s.languages(in, settingHeight) })
	c.join(heading, beside)
	general(c, set)
	note, style := say.Text("options.saved"), ui.Label
	if s.store.Err() != nil {
		note, style = say.Text("options.unsaved"), ui.Label.In(palette.Smooth)
	}
	notes := func(in *flow) {
		in.words(note, style, left)
		in.space(-rowGap)
		in.words(say.Text("options.translation"), ui.Label, left)
	}
	loss, buttons := say.Text("options.reset_loss"), c
	if f.theme.Touch {
		notes(c)
		c.foot()
	} else {
		o.keys(c)
		c.foot()
		beside, buttons = c.split(0.68, 0)
		notes(beside)
		loss = say.Text("options.reset_keys_loss")
	}
	row := buttons.control(40)
	c.join(c, buttons)
	if f.button(column(row, 0, 2), say.Text("options.reset")) {
		s.ask(question{
			heading: say.Text("options.ask_reset"), loss: loss, no: say.Text("options.keep"), yes: say.Text("options.do_reset"),
			then: doing(set.Reset),
		})
	}
	if f.primary(column(row, 1, 2), say.Text("options.done"), false) || f.back() {
		s.pop()
	}
	return Nothing
}

const settingHeight = 34

// named lays out a setting after its name or, if it is wide and the page is not, under it.
func named(c *flow, name say.ID, wide bool, setting func(*flow)) {
	if wide && c.width < 380 {
		c.words(say.Text(name), ui.Body, left)
		c.space(-4)
		setting(c)
	} else {
		c.beside(say.Text(name), ui.Body, 100, settingHeight, setting)
	}
}

func general(c *flow, set *settings.Settings) {
	f := c.form
	first, second := c.split(0.5, 900)
	if first != second {
		first.width -= 2 * splitGap
	}
	named(first, "options.volume", false, func(in *flow) {
		track := in.control(settingHeight)
		track.Max.X -= 54
		set.Volume = settings.Percent(math.Round(100 * f.slider(track, set.Volume.Share())))
		f.text(pixel.Box(track.Max.X, track.Min.Y, 54, track.Size().Y), fmt.Sprintf("%d%%", set.Volume), ui.Value, right)
	})
	named(first, "options.scale", true, func(in *flow) {
		offered := uiScales[:]
		if f.theme.Touch { // nothing is made smaller than a finger needs
			offered = offered[slices.Index(offered, 100):]
		}
		var scales []option
		for _, scale := range offered {
			scales = append(scales, option{text: fmt.Sprintf("%d%%", scale), chosen: scale == max(set.UIScale, offered[0])})
		}
		if i, clicked := in.choice(settingHeight, scales...); clicked {
			set.UIScale = offered[i]
		}
	})
	toggle := func(in *flow, name say.ID, on *bool) {
		named(in, name, false, func(in *flow) {
			box := in.control(settingHeight)
			if !f.theme.Touch {
				box.Max.X = box.Min.X + 120
			}
			if i, clicked := f.choice(box, option{text: say.Text("common.off"), chosen: !*on}, option{text: say.Text("common.on"), chosen: *on}); clicked {
				*on = i == 1
			}
		})
	}
	a, b := second.split(0.5, 460)
	if a != b && f.theme.Touch {
		a.width -= splitGap
	}
	toggle(a, "options.full_screen", &set.FullScreen)
	if !f.theme.Touch {
		toggle(a, "options.edge_scroll", &set.EdgeScroll)
	}
	toggle(b, "options.hints", &set.Hints)
	second.join(a, b)
	c.join(first, second)
}

func (o *options) keys(c *flow) {
	const columns, gap, capWidth, rowPitch = 4, 24, 80, 31
	const rows = (int(input.Count) + columns - 1) / columns
	f, pitch := c.form, (c.width+gap)/columns
	hint := say.Text("options.keys_hint")
	if o.listening {
		hint = say.Text("options.listening", o.action.Label(), f.theme.Labels[o.action])
	}
	c.space(rowGap)
	c.beside(say.Text("options.keys"), ui.Heading, 50, 24, func(in *flow) { f.text(in.row(24), hint, ui.Label, left) })
	top := c.row(float64(rowPitch*rows) - 5).Min.Y
	for a := range input.Count {
		x, y := c.x+pitch*float64(int(a)/rows), top+rowPitch*float64(int(a)%rows)
		f.text(pixel.Box(x, y, pitch-gap-capWidth, rowPitch-5), a.Label(), ui.Label.In(palette.Text), left)
		keycap := widget{look: button, text: f.theme.Labels[a], style: ui.KeyText}
		if o.listening && o.action == a {
			keycap.text, keycap.chosen = say.Text("options.press"), true
		}
		if f.press(pixel.Box(x+pitch-gap-capWidth, y, capWidth, rowPitch-5), keycap) {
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
