package hud

import (
	"fmt"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/palette"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// worryingSilence is longer than any gap that loss and jitter leave between snapshots.
const worryingSilence = time.Second

// Why what the player asked for was not done.
var (
	TooManyOrders    = Notice{"Order not sent", "too many are waiting", palette.Alert}
	QueueFull        = Notice{"Queue full", fmt.Sprintf("it holds %d units", game.MaxQueue), palette.Smooth}
	TooManyWaypoints = Notice{"Waypoint refused", fmt.Sprintf("a unit holds %d", game.MaxWaypoints), palette.Smooth}
	NothingSelected  = Notice{"No units selected", "drag over some first", palette.Smooth}
	HostLocked       = Notice{"Locked", "that is the host's to choose", palette.Smooth}
	OnlyWatching     = Notice{"Spectating", "you have no units to predict", palette.Smooth}
	StillPlaying     = Notice{"Spectating", "leave the room to take command", palette.Smooth}
	NoTruth          = Notice{"Not here", "only against bots, or in a replay", palette.Smooth}
	NotReckoning     = Notice{"Nothing to mend", "only dead reckoning guesses", palette.Smooth}
)

// Notice is a line about the link or the player's last act, at the top of the screen. The zero value is none.
type Notice struct {
	Headline, Detail string
	colour           palette.Color
}

// noticeFor returns the most pressing notice, if there is one.
func noticeFor(s *State) Notice {
	cancels := "; " + s.Labels[input.Cancel] + " cancels"
	switch silence := s.View.Stats.Silence; {
	case s.Refused != Notice{}:
		return s.Refused
	case s.CutFor > 0:
		return Notice{"Link cut", fmt.Sprintf("back in %.1f s", s.CutFor.Seconds()), palette.Alert}
	case silence > worryingSilence:
		return Notice{"Host silent", fmt.Sprintf("for %.1f s", silence.Seconds()), palette.Smooth}
	case s.Aim == game.AttackMove:
		return Notice{"Attack-move", "click a place" + cancels, palette.Alert}
	case s.Aim == game.Patrol:
		return Notice{"Patrol", "click a place; Shift for more" + cancels, palette.Alert}
	case s.Aim == game.Cast:
		return Notice{s.View.Rules.Kinds.Ability(s.Ability.Kind).Name, "click to cast; Shift for more" + cancels, palette.Predicted}
	case s.Aim == game.Rally:
		return Notice{"Rally point", "click a place" + cancels, palette.Predicted}
	}
	return Notice{}
}

func (n Notice) draw(p pen, size pixel.Point) {
	lamp(p, size, n.colour)
	x := p.Text(26, size.Y/2, n.Headline, ui.Value.In(n.colour))
	p.TextBefore(size.X-ui.Padding, size.Y/2, p.Shorten(n.Detail, size.X-ui.Padding-x-4, ui.Label), ui.Label.In(palette.Text))
}
