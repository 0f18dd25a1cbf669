package render

import (
	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/link"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/dial"
	"example.com/headstart/render/internal/fog"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/instrument"
	"example.com/headstart/render/internal/sound"
)

// LocalHost is the controls of a host that runs in this process.
type LocalHost interface {
	// SetSync changes how it keeps its client in step. A new tick rate starts every match again.
	SetSync(game.TickRate, online.Sync) error
	// Restart plays the match again from its start.
	Restart()
}

// bench is what the instruments keep for a whole session, so that a match that starts again finds them as they were.
type bench struct {
	hud.Open
	hud.Desk
	cards     bool // the chip has opened them
	staged    bool // the session plays a scenario, and so is no ordinary match
	sides     sides
	live      *online.Live // nil unless the host's truth may be shown
	explored  *fog.Survey  // nil unless the match goes on from a replay
	history   instrument.History
	inspector instrument.Inspector

	host   LocalHost // nil if the host is anyone else's
	shared bool      // others play on it too
	// asked is what the host was last asked for. Its own word of that is half a round trip late, and a slider cannot wait.
	asked   *knob.Settings
	sliding *knob.Knob // whose handle the left button holds

	tempo  tempo
	lesson *lesson // nil outside one
}

// instruments is the netcode's overlays and switches, at work on one match.
type instruments struct {
	*feedback
	*bench
	client seat
	link   *link.Link

	rules        *game.Rules // of the last view; a new match or a new connection brings its own
	trails       instrument.Trails
	wantsLink    bool                 // the player has asked to copy one
	wantsRestart func(*knob.Settings) // a change asked for in this frame, which starts the match again
}

var (
	// linkKeys can wreck a match, and lie where a hand may stray.
	linkKeys = input.Actions(0).With(input.LessRoundTrip, input.MoreRoundTrip, input.LessJitter, input.MoreJitter, input.LessLoss, input.MoreLoss, input.CutLink)
	// openingKeys each bring up something that a phone has no room for beside the cards.
	openingKeys = input.Actions(0).With(input.ToggleSplit, input.ToggleGhosts, input.ToggleGraph, input.ToggleInspector, input.TogglePanel, input.ToggleSides, input.ToggleHelp)
)

// calm reports whether this is an ordinary match, which keeps the instruments behind a chip.
func (t *instruments) calm() bool {
	return !t.staged && t.lesson == nil && len(t.view.Rules.Starts) > 0
}

// anyOpen reports whether the player has opened the cards or any instrument.
func (t *instruments) anyOpen() bool { return t.cards || t.Open != hud.Open{} || t.sides.open }

// toggleCards answers the chip. With a mouse the cards stay while any instrument is open, so it closes them all.
func (t *instruments) toggleCards() {
	if t.layout.Touch() || !t.anyOpen() {
		t.cards = !t.cards
	} else {
		t.cards, t.Open = false, hud.Open{}
	}
	t.cue(sound.Click)
}

// switchKeys works the switches of the client and the link.
func (t *instruments) switchKeys(pressed input.Actions) {
	if pressed&linkKeys != 0 && pressed&openingKeys == 0 && t.calm() && !t.anyOpen() {
		pressed &^= linkKeys
		t.refuse(hud.InstrumentsClosed)
	}
	t.apply(func(s *knob.Settings) {
		s.Link = dial.Turn(s.Link, pressed)
		if pressed.Has(input.TogglePrediction) {
			s.Predicting = !s.Predicting
		}
		if pressed.Has(input.NextFollowing) {
			s.Following = (s.Following + 1) % (online.Reckon + 1)
		}
		if pressed.Has(input.NextMending) && s.Following == online.Reckon {
			s.Mending = (s.Mending + 1) % (predict.MendSecondOrder + 1)
		} else if pressed.Has(input.NextMending) {
			t.refuse(hud.NotReckoning)
		}
	})
	if pressed.Has(input.CutLink) {
		t.link.Cut(dial.Outage)
	}
}

// settings returns where every knob stands.
func (t *instruments) settings() knob.Settings {
	s := knob.Of(t.view, t.link.Conditions())
	if t.asked != nil {
		s.TickRate, s.Sync = t.asked.TickRate, t.asked.Sync
	}
	return s
}

// turn applies a change of settings or, if that would cost the match, has the player asked first.
func (t *instruments) turn(change func(*knob.Settings)) {
	after := t.settings()
	if change(&after); after.TickRate != t.settings().TickRate && t.host != nil && t.lesson == nil {
		t.wantsRestart = change
	} else {
		t.apply(change)
	}
}

// apply puts a change of settings into effect, wherever they belong.
func (t *instruments) apply(change func(*knob.Settings)) {
	before := t.settings()
	after := before
	if change(&after); after == before {
		return
	}
	if t.view.Watching && after.Predicting {
		t.refuse(hud.OnlyWatching)
		return
	}
	if after.TickRate != before.TickRate || after.Sync != before.Sync {
		if t.host == nil || t.host.SetSync(after.TickRate, after.Sync) != nil {
			t.refuse(hud.HostLocked)
			t.sliding = nil // or it would be refused again in every frame
			return
		}
		if t.asked = &after; after.TickRate != before.TickRate {
			t.tempo.restart()
		}
	}
	t.link.Set(after.Link)
	after.Retune(t.client, &before)
	t.cue(sound.Click)
}

// overlayKeys opens and closes the instruments, and works those that are open.
func (t *instruments) overlayKeys(pressed input.Actions) {
	if pressed&openingKeys != 0 && t.layout.Touch() {
		t.cards = false
	}
	for action, open := range map[input.Action]*bool{
		input.ToggleSplit: &t.Split, input.ToggleGhosts: &t.Ghosts, input.ToggleGraph: &t.Graph,
		input.ToggleInspector: &t.Inspector, input.TogglePanel: &t.Panel,
	} {
		if pressed.Has(action) {
			*open = !*open
			t.cue(sound.Click)
		}
	}
	if pressed.Has(input.ToggleSides) && t.live == nil {
		t.refuse(hud.NoTruth)
	} else if pressed.Has(input.ToggleSides) {
		t.sides, t.Split = sides{open: !t.sides.open}, false
		t.cue(sound.Click)
	}
	if pressed.Has(input.ToggleSplit) && t.Split {
		t.sides = sides{}
		t.client.SetPrediction(true) // or the two sides would be the same
	}
	if t.Inspector && pressed.Has(input.StepBack) {
		t.inspector.Go(t.inspector.Step - 1)
	}
	if t.Inspector && pressed.Has(input.StepOn) {
		step := t.inspector.Step + 1
		if !t.inspector.Held {
			step = 0
		}
		t.inspector.Go(step)
	}
}

// click acts on a left click on one of the instruments' own buttons.
func (t *instruments) click(b hud.Button) {
	switch b.Role {
	case hud.Choice:
		t.turn(func(s *knob.Settings) { b.Knob.Set(s, knob.Value(b.Index)) })
	case hud.Slider:
		t.sliding = b.Knob
	case hud.RollbackStep:
		t.inspector.Go(b.Index)
	case hud.CopyLink:
		t.wantsLink = true
		t.cue(sound.Click)
	case hud.HoldRollback:
		t.inspector.Toggle()
	default:
	}
}

// slide moves the handle that is held. It follows the cursor even off the panel.
func (t *instruments) slide(in *input.State) {
	if k := t.sliding; k != nil && !t.layout.Find(hud.Button{Role: hud.Slider, Knob: k}).Empty() && (in.Focused || in.Left.Down) {
		t.turn(func(s *knob.Settings) { k.Set(s, t.layout.Slide(k, in.Cursor)) })
	}
	if !in.Left.Down {
		t.sliding = nil
	}
}

// requestViews has the client work out what the open instruments show, and nothing for those that are shut.
func (t *instruments) requestViews() {
	tuning := t.client.Tuning()
	tuning.Split, tuning.Inspect = t.Split, t.Inspector
	t.client.SetTuning(tuning)
}

// follow brings them up to date with a new view.
func (t *instruments) follow(picked func(*online.Unit) bool, c *camera.Camera) {
	if t.view.Rules != t.rules {
		t.rules = t.view.Rules
		t.history.Recount()
	}
	t.history.Add(&t.view.Stats, t.played)
	if t.Inspector {
		t.inspector.Update(t.view, t.played)
	}
	if !t.Ghosts {
		t.trails = instrument.Trails{}
		return
	}
	t.trails.Update(t.view, picked, func(u *online.Unit) bool { return c.Shows(u.Pos) }, t.played)
}

func (t *instruments) status() hud.Instruments {
	in := hud.Instruments{
		Open: t.Open, Desk: t.Desk, History: &t.history, Rollback: t.inspector,
		Settings: t.settings(), HostLocked: t.host == nil, HostShared: t.shared,
	}
	if in.Split = t.view.Unpredicted != nil; t.lesson != nil {
		in.Lesson = t.lesson.card(&in.Settings)
	}
	return in
}
