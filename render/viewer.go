package render

import (
	"cmp"
	"math"
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/predict"
	"example.com/headstart/render/internal/camera"
	"example.com/headstart/render/internal/field"
	"example.com/headstart/render/internal/fog"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/paint"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/playback"
	"example.com/headstart/render/internal/screen"
	"example.com/headstart/render/internal/ui"
)

// viewer shows a replay on the same field and HUD as a match. Like a match, it reads no device and no clock.
type viewer struct {
	*feedback
	replay  *online.Replay
	screen  *online.Screen
	outline *playback.Outline

	clock playback.Clock
	from  online.Viewpoint
	shown predict.Moment
	// jumped says that the next view does not follow from the last, so that its fog and effects start afresh.
	jumped bool

	transport *screen.Transport
	camera    viewpoint
	selection selector
	fog       *fog.Map
	surveyed  int // how many of the outline's samples the fog knows of
	owed      input.Taps
	finger    finger
	sides     sides
	desk      hud.Desk
	repeat    input.Repeater

	live       *spectator // nil unless the replay is a broadcast
	spectating bool       // and the player is still in its room

	wants      input.Actions // of the shell, in this frame: the pages that keys put up
	continuing bool          // it is to offer command as soon as it has a view
}

func newViewer(r *online.Replay, batch *paint.Batch) (*viewer, error) {
	f := &feedback{frame: &frame{}}
	v := &viewer{feedback: f, replay: r, screen: r.NewScreen(), from: online.Viewpoint{Player: 1}, transport: screen.NewTransport(batch), jumped: true}
	v.camera = viewpoint{frame: f.frame, Camera: camera.New(), dragging: v.selection.gesture.Down}
	v.selection = selector{feedback: f, changed: func() {}}
	v.clock.Rate, v.played = r.Rules.TickRate, r.Started
	v.clock.First, v.clock.Last = r.Ticks()
	var err error
	v.outline, err = playback.NewOutline(r)
	return v, err
}

// update runs one frame. While it is held, as by a page that lies over it, its clock stands still.
func (v *viewer) update(in input.State, held bool, window pixel.Point, theme ui.Theme, now time.Time) error {
	elapsed := now.Sub(v.now)
	v.now, v.cursor, v.cues, v.wants = now, in.Cursor, v.cues[:0], 0
	if v.desk.Export = (hud.Button{}); v.live != nil {
		v.live.pace(&v.clock, now)
	}
	if v.view != nil {
		if (!held || v.following()) && !v.transport.Scrubbing {
			v.clock.Advance(elapsed)
		}
		if v.view.Status.Result.Over() { // the clock has stopped, but the last blow plays out
			v.played = v.played.Add(elapsed)
		}
		v.control(&in, window, theme)
	}
	jumped := v.jumped
	if err := v.show(); err != nil {
		return err
	}
	if v.continuing {
		v.wants, v.continuing = v.wants.With(input.TakeCommand), false
	}
	v.follow()
	if v.camera.sides == nil && !v.camera.centred {
		v.camera.Fit(pixel.Rect{Max: window}, mapSize(v.view))
		v.camera.LookAt(mapSize(v.view).Scale(0.5))
	}
	v.camera.steer(in, pixel.Rect{Max: window}, elapsed)
	v.camera.divide(v.sides.open)
	v.selection.follow(v.camera.pointed())
	_, err := v.outline.Extend()
	return cmp.Or(err, v.sides.followReplay(v.replay, v.clock.At(), v.from.Player, jumped, v.played, &v.camera))
}

// offerToContinue goes to the end, to take command there.
func (v *viewer) offerToContinue() {
	v.seek(v.clock.Last)
	v.clock.Paused, v.continuing = true, true
}

// following reports whether it is keeping up with a broadcast.
func (v *viewer) following() bool { return v.live != nil && v.live.following }

// playing returns what the transport and the pages show.
func (v *viewer) playing() screen.Playing {
	p := screen.Playing{Replay: v.replay, Clock: &v.clock, Outline: v.outline, View: v.view, From: v.from, Following: v.following(), Bare: v.sides.open}
	if v.spectating {
		p.Behind = v.live.status(&v.clock, v.now)
	}
	return p
}

// control applies a frame's input, and takes out of it what the transport has had.
func (v *viewer) control(in *input.State, window pixel.Point, theme ui.Theme) {
	v.owed.Spread(in)
	v.repeat.Apply(in, input.Actions(0).With(input.StepBack, input.StepOn), v.now)
	in.Pressed |= v.transport.Update(*in, window, theme, v.now, new(v.playing()))
	before := v.clock
	if v.transport.Scrubbing {
		v.seek(v.transport.To)
	}
	if v.transport.Scrubbing || v.transport.Covers(in.Cursor) {
		in.Left.Pressed, in.Wheel, in.Focused, v.cursor = false, 0, in.Focused && v.selection.gesture.Down(), noInput.Cursor
	}
	v.finger.asMouse(in, &v.layout, false)
	if v.timeKeys(in); v.live != nil {
		v.live.steer(&v.clock, v.clock != before, in, v.now)
	}
	v.sideKeys(in, v.clock != before)
	v.sightKeys(in.Pressed)
	v.wants = in.Pressed & input.Actions(0).With(input.Menu, input.ToggleHelp, input.ToggleGraph, input.TakeCommand, input.Chat)
	if in.Pressed.Has(input.Cancel) && (v.selection.Len() > 0 || v.selection.Inspected != 0) {
		v.selection.Clear()
	} else if in.Pressed.Has(input.Cancel) {
		v.wants = v.wants.With(input.Menu)
	}

	v.camera.pan(in)
	in.Left.Pressed = in.Left.Pressed && v.over(hud.Field)
	if isTap(in) {
		v.finger.snap(in, &v.camera)
	}
	if v.selection.drag(in, v.camera.pointed()); !v.finger.points(in) {
		v.cursor = input.Nowhere
	}
}

func (v *viewer) timeKeys(in *input.State) {
	c, has := &v.clock, in.Pressed.Has
	stride := game.Tick(1)
	if in.Shift {
		stride = game.Tick(c.Rate)
	}
	if has(input.PlayOrPause) || has(input.Pause) {
		c.Toggle()
	}
	if has(input.Reverse) {
		c.Play(c.Paused || !c.Backward)
	}
	if has(input.Slower) || has(input.SlowDown) {
		c.Quicken(-1)
	}
	if has(input.Faster) || has(input.SpeedUp) {
		c.Quicken(+1)
	}
	if has(input.StepBack) {
		c.Step(-stride)
	}
	if has(input.StepOn) {
		c.Step(stride)
	}
	if has(input.NextMark) {
		v.jumpTo(v.outline.Next(c.Tick()))
	}
	if has(input.PreviousMark) {
		v.jumpTo(v.outline.Previous(c.Tick()))
	}
	if in.Typing.Pressed.Has(input.CaretHome) {
		v.seek(c.First)
	}
	if in.Typing.Pressed.Has(input.CaretEnd) {
		v.seek(c.Last)
	}
}

// jumpTo goes to just before a mark, if there is one, and looks at it.
func (v *viewer) jumpTo(m playback.Mark, found bool) {
	if !found {
		return
	}
	v.seek(v.outline.Start(m))
	if place, known := v.outline.Place(m); known {
		v.camera.LookAt(camera.Tiles(place))
	}
}

// sideKeys works the view side by side. Its panes stand at an incident until the clock is next touched.
func (v *viewer) sideKeys(in *input.State, clockTouched bool) {
	v.sides.frozen = v.sides.frozen && !clockTouched
	if !v.sides.control(in, &v.camera, true, &v.clock.Paused) {
		useDesk(&v.desk, in, &v.layout)
	}
	if _, b := v.layout.At(in.Cursor); in.Pressed.Has(input.ToggleSides) || in.Left.Pressed && b == hud.For(input.ToggleSides) {
		v.sides = sides{open: !v.sides.open}
	}
	if p := v.sides.players[hud.OwnPane]; v.sides.open && p != game.Neutral && p != v.from.Player {
		v.from.Player, v.jumped = p, true
	}
}

func (v *viewer) seek(to game.Tick) {
	v.clock.Seek(predict.Moment(to))
	v.jumped = v.jumped || v.clock.At() != v.shown
}

// sightKeys chooses whose fog is shown. A player's key, a second time, looks at their units.
func (v *viewer) sightKeys(pressed input.Actions) {
	from := v.from
	if pressed.Has(input.SeeAll) {
		from.Fog = false
	}
	for _, p := range screen.Seated(v.view) {
		if pressed.Has(input.SeeAs1 + input.Action(p-1)) {
			from.Player, from.Fog = p, true
			v.camera.centred = from != v.from
		}
	}
	if pressed.Has(input.SelectCore) {
		v.camera.centred = false
	}
	if from != v.from {
		v.from, v.jumped = from, true
		v.selection.Clear()
	}
}

// show makes the view of the clock's moment, and brings the fog and the effects up to it.
func (v *viewer) show() (err error) {
	at := v.clock.At()
	if v.view, err = v.screen.Show(at, v.from); err != nil {
		return err
	}
	effects := &v.camera.effects[0]
	if v.jumped = v.jumped || at-v.shown > predict.Moment(5*v.clock.Rate); v.jumped || at < v.shown {
		*effects, v.view.Events = field.Effects{}, nil
	}
	changed := at != v.shown || v.surveyed != len(v.outline.Samples)
	if v.surveyed = len(v.outline.Samples); v.jumped || v.clock.Paused && changed { // a fog that stands still would never finish fading
		v.fog = fog.New(v.view.Rules)
	}
	v.played = v.played.Add(time.Duration(math.Abs(float64(at-v.shown)) / float64(v.clock.Rate) * float64(time.Second)))
	v.shown, v.jumped = at, false

	seated := *v.view
	seated.Watching = false // or the fog would lift
	v.fog.Update(&seated)
	v.fog.Recall(v.outline.Survey, v.from.Player, v.clock.Tick())
	effects.Update(v.view, v.played)
	v.hasCore = v.from.Fog && slices.ContainsFunc(v.view.Units, func(u online.Unit) bool { return u.Kind == game.Core && u.Player == v.from.Player })
	return nil
}

// audible reports whether the replay plays slowly enough for its sounds to be told apart.
func (v *viewer) audible() bool { return v.clock.Speed <= 1 }

// status returns what the HUD shows.
func (v *viewer) status() hud.State {
	return hud.State{
		Replay: true, Spectating: v.spectating, Layout: &v.layout, View: v.view, HasCore: v.hasCore, Fog: v.fog, Camera: v.camera.sides[0].camera,
		Instruments: hud.Instruments{Sides: v.sides.status(&v.camera), Desk: v.desk},
		Selection:   &v.selection.Selection, Groups: &v.selection.groups, Cursor: v.cursor, Refused: v.refusal, Now: v.now,
	}
}

func (v *viewer) drawField(target paint.Target, painter *field.Painter) {
	if v.camera.panes != nil {
		v.sides.draw(target, painter, v.camera.panes, v.played)
		return
	}
	painter.Draw(target, field.Scene{
		View: v.view, Camera: v.camera.Camera, Effects: &v.camera.effects[0], Fog: v.fog, Now: v.played,
		Selection: &v.selection.Selection, Gesture: &v.selection.gesture, Hovered: v.selection.hovered,
	})
}
