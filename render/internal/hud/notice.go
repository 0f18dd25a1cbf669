package hud

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/names"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// worryingSilence is longer than any gap that loss and jitter leave between snapshots.
const worryingSilence = time.Second

// Notice is a line about the link or the player's last act, at the top of the screen. The zero value is none.
type Notice struct {
	Headline, Detail string
	colour           palette.Color
}

// noticeFor returns the most pressing notice, if there is one.
func noticeFor(s *State, touch bool) Notice {
	aim := func(headline string, click say.ID, colour palette.Color) Notice {
		if touch {
			return Notice{headline, say.Text("notice.tap_place"), colour}
		}
		return Notice{headline, say.Text(click, s.Labels[input.Cancel]), colour}
	}
	switch silence := s.View.Stats.Silence; {
	case s.Refused != Refusal{}:
		return s.Refused.Notice()
	case s.CutFor > 0:
		return Notice{say.Text("notice.link_cut"), say.Text("notice.back_in", s.CutFor.Seconds()), palette.Alert}
	case silence > worryingSilence:
		return Notice{say.Text("notice.host_silent"), say.Text("notice.silent_for", silence.Seconds()), palette.Smooth}
	case s.Aim == game.AttackMove:
		return aim(say.Text("tip.attack_move"), "notice.click_place", palette.Alert)
	case s.Aim == game.Patrol:
		return aim(say.Text("tip.patrol"), "notice.click_places", palette.Alert)
	case s.Aim == game.Cast:
		return aim(names.Of(s.View.Rules.Kinds.Ability(s.Ability.Kind).Name), "notice.click_cast", palette.Predicted)
	case s.Aim == game.Rally:
		return aim(say.Text("tip.rally"), "notice.click_place", palette.Predicted)
	}
	return Notice{}
}

func (n Notice) draw(p pen, size pixel.Point) {
	const left = 26
	lamp(p, size, n.colour)
	if size.Y > stripHeight { // it is narrow, and has a line for each
		p.Text(left, size.Y/2-8, p.Shorten(n.Headline, size.X-left-inset, ui.Value), ui.Value.In(n.colour))
		p.Text(left, size.Y/2+9, p.Shorten(n.Detail, size.X-left-inset, small), small.In(palette.Text))
		return
	}
	x := p.Text(left, size.Y/2, n.Headline, ui.Value.In(n.colour))
	p.TextBefore(size.X-ui.Padding, size.Y/2, p.Shorten(n.Detail, size.X-ui.Padding-x-4, ui.Label), ui.Label.In(palette.Text))
}
