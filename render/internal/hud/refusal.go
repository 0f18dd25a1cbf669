package hud

import (
	"example.com/headstart/game"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/casting"
	"example.com/headstart/render/internal/names"
	"example.com/headstart/render/internal/palette"
)

// Refusal is why what the player asked for was not done. The zero value is none.
type Refusal struct {
	headline, detail say.ID
	grave            bool

	ability string       // for the headline, as its table has it
	figure  int          // the detail's first value
	verdict game.Verdict // and its second
}

// The refusals.
var (
	TooManyOrders     = Refusal{headline: "notice.not_sent", detail: "notice.too_many_orders", grave: true}
	QueueFull         = Refusal{headline: "notice.queue_full", detail: "notice.queue_holds", figure: game.MaxQueue}
	TooManyWaypoints  = Refusal{headline: "notice.waypoint_refused", detail: "notice.unit_holds", figure: game.MaxWaypoints}
	NothingSelected   = Refusal{headline: "notice.none_selected", detail: "notice.select_first"}
	HostLocked        = Refusal{headline: "notice.locked", detail: "notice.hosts_choice"}
	OnlyWatching      = Refusal{headline: "topbar.spectating", detail: "notice.nothing_to_predict"}
	StillPlaying      = Refusal{headline: "topbar.spectating", detail: "notice.leave_first"}
	NoTruth           = Refusal{headline: "notice.not_here", detail: "notice.only_bots"}
	NotReckoning      = Refusal{headline: "notice.nothing_to_mend", detail: "notice.only_reckoning"}
	InstrumentsClosed = Refusal{headline: "notice.instruments_closed", detail: "notice.open_chip"}

	OnlyAlone       = Refusal{headline: "notice.one_speed", detail: "notice.others_play"}
	NoPausesLeft    = Refusal{headline: "notice.no_pauses", detail: "notice.in_this_match"}
	NotYoursToPause = Refusal{headline: "topbar.spectating", detail: "notice.only_players_pause"}
	NoHostToPause   = Refusal{headline: "notice.cannot_pause", detail: "notice.host_away", grave: true}
)

// Denial says why an ability was not used.
func Denial(kinds *game.Kinds, s casting.Stock, byHost bool) Refusal {
	r := Refusal{
		headline: "notice.cannot_cast", detail: "notice.verdict", grave: byHost,
		ability: kinds.Ability(s.Kind).Name, figure: wholeSeconds(s.Wait), verdict: s.Verdict,
	}
	if byHost {
		r.headline, r.detail = "notice.cast_refused", "notice.hosts_verdict"
	} else if s.Verdict == game.OnCooldown {
		r.headline, r.detail = "notice.not_ready", "notice.to_go"
	}
	return r
}

// Notice puts it into words.
func (r Refusal) Notice() Notice {
	n := Notice{say.Text(r.headline, names.Of(r.ability)), say.Text(r.detail, r.figure, names.Verdict(r.verdict)), palette.Smooth}
	if r.grave {
		n.colour = palette.Alert
	}
	return n
}
