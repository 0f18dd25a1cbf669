package hud

import (
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
)

// cornerCard has the link card's way to the keys and the menu, while that card is closed.
type cornerCard struct{}

var cornerButtons = [...]placed{keyButton(input.ToggleHelp, 4, 4, 72, 18), keyButton(input.Menu, 79, 4, 72, 18)}

const cornerWidth = 155

func (cornerCard) buttons() []placed { return cornerButtons[:] }

func (cornerCard) draw(p pen, size pixel.Point) {
	p.Backdrop(size, palette.Border)
	p.worded(cornerButtons[0], say.Text("link.keys"), false)
	p.worded(cornerButtons[1], say.Text("link.menu"), false)
}

// tools is a finger's buttons for what is not an order. They run from the
// window's corner, downward or leftward.
type tools struct {
	actions [4]input.Action
	count   int
	down    bool

	paused, predicting bool
}

func toolsFor(s *State) tools {
	t := tools{paused: s.Time.Paused || s.View.Pause.By != 0, predicting: s.View.Predicting}
	add := func(a input.Action) { t.actions[t.count], t.count = a, t.count+1 }
	if add(input.Menu); !s.View.Watching {
		add(input.TogglePrediction)
		add(input.Pause)
	}
	if !s.Time.Alone {
		add(input.Chat)
	}
	return t
}

func (t tools) size() pixel.Point {
	if t.down {
		return pixel.Pt(target, target*float64(t.count))
	}
	return pixel.Pt(target*float64(t.count), target)
}

func (t tools) buttons() (buttons []placed) {
	for i, a := range t.actions[:t.count] {
		at := pixel.Pt(target*float64(t.count-1-i), 0)
		if t.down {
			at = pixel.Pt(0, target*float64(i))
		}
		buttons = append(buttons, keyButton(a, at.X, at.Y, target, target))
	}
	return buttons
}

func (t tools) draw(p pen, _ pixel.Point) {
	for _, b := range t.buttons() {
		switch b.Action {
		case input.Menu:
			p.menuSign(p.tile(b, say.Text("link.menu"), false))
		case input.TogglePrediction:
			p.switchSign(p.tile(b, say.Text("netcode.predict"), false), t.predicting, palette.Own(t.predicting))
		case input.Pause:
			p.pauseSign(p.tile(b, say.Text("time.pause"), t.paused))
		default:
			p.chatSign(p.tile(b, say.Text("link.chat"), false))
		}
	}
}
