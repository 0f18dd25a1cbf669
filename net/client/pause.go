package client

import (
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// Pause is a stop that a player has asked for. It shows in frames from a moment before the match gets there, until it goes on.
type Pause struct {
	// By is who asked, or zero if there is no pause.
	By sim.Player
	// Tick is where everything stops, on every screen: own entities first, and then the others.
	Tick predict.Tick
	// Left is the time until the match goes on, unless somebody resumes it sooner.
	Left time.Duration
}

// Ending reports whether the pause is in its last three seconds, which is too late to shorten it.
func (p Pause) Ending() bool { return p.By != 0 && p.Left <= wire.Countdown }

// Pause asks the host to stop the match for everyone, as [Frame.Pause] will show. It spends one of
// the player's [Frame.PausesLeft]. Orders that are given meanwhile apply in the first step after it.
func (c *Client[S, H, O]) Pause() { c.lobby.ask(wire.Request{Action: wire.SetPaused, On: true}) }

// Resume ends a pause, whoever asked for it, after a countdown of three seconds.
func (c *Client[S, H, O]) Resume() { c.lobby.ask(wire.Request{Action: wire.SetPaused}) }

// pause returns the pause that own entities have yet to come out of.
func (t *times) pause() Pause {
	p, now := t.table.Latest(), t.own.Now()
	if t.table.Left(now) == 0 {
		return Pause{}
	}
	return Pause{By: sim.Player(p.By), Tick: p.Tick, Left: t.table.Left(max(now, t.table.Due(p.Tick)))}
}

// stopped reports whether either drawn time is in a pause.
func (t *times) stopped() bool {
	return t.table.Stopped(t.own.Now()) || t.table.Stopped(t.remote.Now())
}
