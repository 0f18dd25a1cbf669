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

// Refusal says why what the player asked for was not done. Zero is none.
type Refusal uint8

// The refusals.
const (
	TooManyOrders Refusal = iota + 1
	QueueFull
	TooManyWaypoints
	NothingSelected
	NotReckoning
	HostLocked
	OnlyWatching
	NotReady    // an ability, as this client can tell
	HostRefused // an ability, for a reason that only the host knew
)

var refusals = [...]notice{
	TooManyOrders:    {"Order not sent", "too many are waiting", palette.Alert},
	QueueFull:        {"Queue full", fmt.Sprintf("it holds %d units", game.MaxQueue), palette.Smooth},
	TooManyWaypoints: {"Waypoint refused", fmt.Sprintf("a unit holds %d", game.MaxWaypoints), palette.Smooth},
	NothingSelected:  {"No units selected", "drag over some first", palette.Smooth},
	HostLocked:       {"Locked", "that is the host's to choose", palette.Smooth},
	OnlyWatching:     {"Spectating", "you have no units to predict", palette.Smooth},
	NotReckoning:     {"Nothing to mend", "only dead reckoning guesses", palette.Smooth},
}

// notice is a line about the link or the player's last act, at the top of the screen.
type notice struct {
	headline, detail string
	colour           palette.Color
}

// noticeFor returns the most pressing notice, if there is one.
func noticeFor(s *State) (notice, bool) {
	switch silence := s.View.Stats.Silence; {
	case s.Refused == NotReady || s.Refused == HostRefused:
		return denial(s.View.Rules.Kinds, s.Denied, s.Refused == HostRefused), true
	case s.Refused != 0:
		return refusals[s.Refused], true
	case s.CutFor > 0:
		return notice{"Link cut", fmt.Sprintf("back in %.1f s", s.CutFor.Seconds()), palette.Alert}, true
	case silence > worryingSilence:
		return notice{"Host silent", fmt.Sprintf("for %.1f s", silence.Seconds()), palette.Smooth}, true
	case s.Aim == game.AttackMove:
		return notice{"Attack-move", "click a place; " + s.Labels[input.Cancel] + " cancels", palette.Alert}, true
	case s.Aim == game.Patrol:
		return notice{"Patrol", "click a place; Shift for more; " + s.Labels[input.Cancel] + " cancels", palette.Alert}, true
	case s.Aim == game.Cast:
		return notice{s.View.Rules.Kinds.Ability(s.Ability.Kind).Name, "click to cast; Shift for more; " + s.Labels[input.Cancel] + " cancels", palette.Predicted}, true
	case s.Aim == game.Rally:
		return notice{"Rally point", "click a place; " + s.Labels[input.Cancel] + " cancels", palette.Predicted}, true
	}
	return notice{}, false
}

func (n notice) draw(p pen, size pixel.Point) {
	lamp(p, size, n.colour)
	x := p.Text(26, size.Y/2, n.headline, ui.Value.In(n.colour))
	p.TextBefore(size.X-ui.Padding, size.Y/2, p.Shorten(n.detail, size.X-ui.Padding-x-4, ui.Label), ui.Label.In(palette.Text))
}
