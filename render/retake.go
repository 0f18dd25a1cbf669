package render

import (
	"example.com/headstart/game"
	"example.com/headstart/game/online"
)

// retake is the second or so that a match plays again once its host has died, since it goes on from
// the last stored state. The player has heard that stretch and had its alerts, so it is only drawn.
type retake struct {
	on bool

	rules *game.Rules // each connection brings its own
	drawn float64     // the tick of the last view
	until float64     // the furthest that an earlier connection had drawn
}

func (r *retake) follow(v *online.View) {
	if v.Rules != r.rules {
		r.rules, r.until = v.Rules, max(r.until, r.drawn)
	}
	r.drawn, r.on = v.RemoteTick, v.RemoteTick < r.until
}
