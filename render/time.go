package render

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/pace"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/sound"
)

// tempo is the player's hold on the time of a session. Alone, they have its clock. With others, they can only ask the host for a pause.
type tempo struct {
	clock      *pace.Clock   // nil unless they are alone
	paused     bool          // by the player, and not by a page that lies over the match
	speed      pace.Speed    // that the player chose
	restarting bool          // a match is on its way, which in slow motion would take seconds to arrive
	lost       time.Duration // to the host's pauses
}

// hold sets the clock as the player wants it, but stops it while something covers the match.
func (t *tempo) hold(covered bool) {
	if t.clock == nil {
		return
	}
	if stop := t.paused || covered; stop != t.clock.Paused() {
		t.clock.SetPaused(stop)
	}
	speed := t.speed
	if t.restarting {
		speed = max(speed, 0)
	}
	if speed != t.clock.Speed() {
		t.clock.SetSpeed(speed)
	}
}

// resume is for a request that would otherwise wait on a stopped clock.
func (t *tempo) resume() { t.paused = false }

// restart is resume for a request to start the match again.
func (t *tempo) restart() { t.paused, t.restarting = false, true }

// played returns the time that effects and instruments run on, in a frame that came so long after the last. It keeps to the match.
func (t *tempo) played(v *online.View, now time.Time, elapsed time.Duration) time.Time {
	if t.clock != nil {
		return t.clock.Now()
	}
	if v.Pause.By != 0 && v.RemoteTick == float64(v.Pause.Tick) {
		t.lost += elapsed
	}
	return now.Add(-t.lost)
}

func (m *match) timeKeys(pressed input.Actions) {
	t, has := &m.instruments.tempo, pressed.Has
	switch {
	case t.clock == nil && has(input.Pause):
		m.askForPause()
	case t.clock == nil && (has(input.SlowDown) || has(input.SpeedUp)):
		m.refuse(hud.OnlyAlone)
	case t.clock == nil:
	case has(input.Pause):
		t.paused = !t.paused
		m.cue(sound.Click)
	case has(input.SlowDown):
		m.quicken(-1)
	case has(input.SpeedUp):
		m.quicken(+1)
	}
}

// stepKey takes the key that steps the match out of the input. The rollback inspector
// has the same key: it keeps that while the match runs, and while it holds a rollback.
func (m *match) stepKey(in *input.State) {
	t := &m.instruments
	if in.Pressed.Has(input.StepOn) && t.tempo.clock != nil && (!t.Inspector || t.tempo.paused && !t.inspector.Held) {
		in.Pressed &^= input.Actions(0).With(input.StepOn)
		m.step(in.Shift)
	}
}

func (m *match) quicken(by pace.Speed) {
	t := &m.instruments.tempo
	t.speed = min(max(t.speed+by, pace.Slowest), pace.Fastest)
	m.cue(sound.Click)
}

// step pauses, and plays one tick, or else a second's worth.
func (m *match) step(second bool) {
	t, rate, ticks := &m.instruments.tempo, m.view.Rules.TickRate, game.Tick(1)
	if second {
		ticks = game.Tick(rate)
	}
	t.paused, m.instruments.sides.frozen = true, false
	t.clock.Step(rate.Duration(ticks))
}

// askForPause asks the host for one, or for its end. What the host would refuse is answered at once.
func (m *match) askForPause() {
	switch v := m.view; {
	case v.Watching:
		m.refuse(hud.NotYoursToPause)
	case v.Status.Result.Over() || v.Pause.Ending():
	case v.Redialling:
		m.refuse(hud.NoHostToPause)
	case v.Pause.By != 0:
		m.client.Resume()
		m.cue(sound.Click)
	case v.PausesLeft == 0:
		m.refuse(hud.NoPausesLeft)
	default:
		m.client.Pause()
		m.cue(sound.Click)
	}
}

// soundPause marks the start of a host's pause, and each second of its countdown, for a player who has looked away.
func (m *match) soundPause() {
	was, is := m.pause, m.view.Pause
	if m.pause = is; is.By != 0 && was.By == 0 || is.Ending() && is.Left/time.Second != was.Left/time.Second {
		m.cue(sound.Select)
	}
}

func (t *tempo) status() hud.Time {
	return hud.Time{Alone: t.clock != nil, Paused: t.paused, Speed: t.speed}
}
