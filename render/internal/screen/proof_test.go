package screen

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// display is a window on a device.
type display struct {
	window pixel.Point
	device ui.Device
}

var (
	phone     = display{pixel.Pt(360, 640), ui.Device{Finger: true}}
	widePhone = display{pixel.Pt(640, 360), ui.Device{Finger: true}}
	displays  = []display{
		{window: pixel.Pt(1280, 720)}, {window: pixel.Pt(720, 480)}, phone, widePhone,
		{pixel.Pt(820, 1180), ui.Device{Finger: true}}, {pixel.Pt(2532, 1170), ui.Device{Scale: 3, Finger: true}},
	}
)

func (u *user) use(d display) { u.window, u.device = d.window, d.device }

// wantSound checks the page that is up on every display. Only text that contains one of own, which players wrote, may be cut.
func (u *user) wantSound(own ...string) {
	u.t.Helper()
	defer u.use(display{u.window, u.device})
	for _, d := range displays {
		u.use(d)
		u.frame(input.State{}) // in which it settles on a scale
		page := u.page()
		for _, fault := range faultsOf(&u.form, own...) {
			u.t.Errorf("at %v, %s, in: %.50s", d.window, fault, page)
		}
	}
}

func (p placed) area() pixel.Rect { return pixel.Rect{Max: p.size.Scale(p.scale)}.Add(p.corner) }

func within(inner, outer pixel.Rect) bool {
	return outer.Grow(1).Contains(inner.Min) && outer.Grow(1).Contains(inner.Max)
}

// faultsOf lists what is wrong with a form's last frame: text that is cut or lies over something,
// widgets that no scrolling brings into sight, and targets that overlap or are too small for a finger.
func faultsOf(f *form, own ...string) (faults []string) {
	fault := func(format string, values ...any) { faults = append(faults, fmt.Sprintf(format, values...)) }
	type mark struct {
		words     string
		box, clip pixel.Rect
		target    bool
	}
	var marks []mark
	add := func(m mark) {
		for _, other := range marks {
			labels := m.target != other.target && (other.target && within(m.box, other.box) || m.target && within(other.box, m.box))
			if m.clip == other.clip && m.box.Grow(-0.5).Overlaps(other.box) && !labels {
				fault("%q lies over %q", m.words, other.words)
			}
		}
		marks = append(marks, m)
	}
	for _, p := range f.placed {
		if !within(p.area(), reachable(f, p.clip)) {
			fault("%q, at %.0f, is out of reach", p.text, p.area())
		}
		if p.target || p.look == entry {
			if add(mark{p.text, p.area(), p.clip, true}); f.theme.Touch && min(p.size.X, p.size.Y)*p.scale < (ui.LeastTarget-0.01)*f.theme.Scale {
				fault("%q, of %.0f, is too small for a finger", p.text, p.size)
			}
		}
		if p.look == logo || p.look == preview {
			continue
		}
		theme := f.theme
		theme.Scale = p.scale
		proof := ui.Prove(p.widget, p.size, theme)
		proof.Cut = slices.DeleteFunc(proof.Cut, func(cut string) bool {
			return slices.ContainsFunc(own, func(words string) bool { return strings.Contains(cut, words) })
		})
		faults = append(faults, proof.Faults()...)
		for _, l := range proof.Lines {
			add(mark{l.Words, pixel.Rect{Min: l.Box.Min.Scale(p.scale), Max: l.Box.Max.Scale(p.scale)}.Add(p.corner), p.clip, false})
		}
	}
	return faults
}

// reachable returns the pixels that can be brought into a clip, or are in the window if there is none.
func reachable(f *form, clip pixel.Rect) pixel.Rect {
	if clip.Empty() {
		return pixel.Rect{Max: f.window}
	}
	for _, l := range f.leaves {
		if _, body, _ := l.place(f); body.clip == clip {
			clip.Min.Y -= l.offset * body.scale
			clip.Max.Y += (l.hidden(f) - l.offset) * body.scale
			break
		}
	}
	return clip
}

// touch runs a frame of a finger's, a sixtieth of a second after the last.
func (u *user) touch(at pixel.Point, b input.Button) Request {
	u.clock = u.clock.Add(time.Second / 60)
	return u.frame(input.State{Finger: true, Cursor: at, Left: b})
}

// tap scrolls to some words, and touches them.
func (u *user) tap(text string) Request {
	u.t.Helper()
	at := u.at(text)
	u.touch(at, input.Button{Pressed: true, Down: true})
	return u.touch(at, input.Button{Released: true})
}

// swipe draws a finger from a place, in ten frames, and holds it still for so many more before lifting it.
func (u *user) swipe(from, by pixel.Point, still int) {
	u.touch(from, input.Button{Pressed: true, Down: true})
	for i := range 10 + still {
		u.touch(from.Add(by.Scale(min(float64(i+1)/10, 1))), input.Button{Down: true})
	}
	u.touch(from.Add(by), input.Button{Released: true})
}
