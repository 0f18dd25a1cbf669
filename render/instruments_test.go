package render

import (
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
)

// fakeHost records what the instruments ask of a local host.
type fakeHost struct {
	sync     online.Sync
	restarts int
}

func (h *fakeHost) SetSync(_ game.TickRate, s online.Sync) error { h.sync = s; return nil }
func (h *fakeHost) Restart()                                     { h.restarts++ }

func keyDown(a input.Action) input.State { return input.State{Pressed: input.Actions(0).With(a)} }

func leftAt(p pixel.Point) input.State {
	return input.State{Cursor: p, Left: input.Button{Pressed: true, Released: true}}
}

func (m *table) clickOn(t *testing.T, b hud.Button) {
	t.Helper()
	r := m.layout.Find(b)
	if r.Empty() {
		t.Fatalf("%+v is not on screen", b)
	}
	m.play(leftAt(r.Centre()))
}

func TestShutInstrumentsAskNothingOfTheClient(t *testing.T) {
	m := start(t)
	m.play(keyDown(input.ToggleSplit), keyDown(input.ToggleInspector))
	if tuning := m.seat.Tuning(); !tuning.Split || !tuning.Inspect {
		t.Errorf("open: %+v", tuning)
	}
	m.play(keyDown(input.ToggleSplit), keyDown(input.ToggleInspector))
	if tuning := m.seat.Tuning(); tuning.Split || tuning.Inspect {
		t.Errorf("shut: %+v", tuning)
	}
}

func TestAClickMeansTheSamePlaceOnEitherSideOfASplit(t *testing.T) {
	m := start(t)
	m.seat.view.Unpredicted = new(m.seat.view)
	m.play(keyDown(input.ToggleSplit))
	for _, s := range m.camera.sides {
		m.selection.Clear()
		m.play(leftAt(s.camera.ToScreen(at(39, 50))), input.State{Cursor: s.camera.ToScreen(at(42, 53)), Right: input.Button{Pressed: true}})
		m.expectOrders(t, game.Order{Verb: game.Move, Units: []game.UnitID{dart}, To: game.At(42, 53)})
	}
	if len(m.camera.sides) != 2 {
		t.Errorf("%d sides", len(m.camera.sides))
	}
}

func TestASliderFollowsADragOffThePanelAndThenLetsGo(t *testing.T) {
	m := start(t)
	m.play(keyDown(input.TogglePanel))
	track := m.layout.Find(hud.Button{Role: hud.Slider, Knob: knob.RoundTrip})
	m.play(
		input.State{Cursor: track.Centre(), Left: input.Button{Pressed: true, Down: true}},
		input.State{Cursor: pixel.Pt(1279, 700), Left: input.Button{Released: true}},
		input.State{Cursor: track.Min},
	)
	if got := m.instruments.link.Conditions().RTT; got != time.Second {
		t.Errorf("a round trip of %v", got)
	}
	m.expectSelected(t)
}

func TestTheHostsSwitchesWorkOnlyInLocalPlay(t *testing.T) {
	lagCompOn := hud.Button{Role: hud.Choice, Knob: knob.LagComp, Index: 1}
	m := start(t)
	m.play(keyDown(input.TogglePanel))
	m.clickOn(t, lagCompOn)
	if s := m.status(); !s.HostLocked || s.Refused != hud.HostLocked || s.Settings.Sync.LagComp {
		t.Errorf("on another's host: locked %v, refusal %v, %+v", s.HostLocked, s.Refused, s.Settings.Sync)
	}
	host := &fakeHost{}
	m.instruments.host = host
	m.clickOn(t, lagCompOn)
	if !host.sync.LagComp || !m.status().Settings.Sync.LagComp {
		t.Errorf("on one's own: it has %+v", host.sync)
	}
}

func TestALockedSliderIsRefusedOnce(t *testing.T) {
	m := start(t)
	m.play(keyDown(input.TogglePanel))
	held := input.State{Cursor: m.layout.Find(hud.Button{Role: hud.Slider, Knob: knob.SnapshotRate}).Centre(), Left: input.Button{Pressed: true, Down: true}}
	m.play(held)
	first := len(m.cues)
	held.Left.Pressed = false
	if m.play(held); first != 1 || len(m.cues) != 0 {
		t.Errorf("%d sounds, and then %d", first, len(m.cues))
	}
}

// watcher is a spectator's client, whose views are never predicted.
type watcher struct {
	*fakeSeat
	predicting bool
}

func (w *watcher) SetPrediction(on bool) { w.predicting = on }

func TestASpectatorWhoTurnsAKnobStillHasPredictionForTheirNextMatch(t *testing.T) {
	m := start(t)
	w := &watcher{m.seat, true}
	m.instruments.client, m.seat.view.Predicting = w, false
	m.play(keyDown(input.TogglePanel))
	m.clickOn(t, hud.Button{Role: hud.Choice, Knob: knob.Remote, Index: int(online.Spline)})
	if !w.predicting || m.seat.view.Following != online.Spline {
		t.Errorf("predicting %v, following %v", w.predicting, m.seat.view.Following)
	}
}

func TestASpectatorIsToldWhyThereIsNoSplitView(t *testing.T) {
	m := start(t)
	m.play(keyDown(input.ToggleSplit))
	m.seat.view.Match, m.seat.view.Watching = 1, true
	m.play(input.State{}, keyDown(input.ToggleSplit))
	if split, why := m.seat.Tuning().Split, m.status().Refused; split || why != hud.OnlyWatching {
		t.Errorf("split %v, refusal %v", split, why)
	}
}

func TestTheWheelZoomsAboutTheCursorOnEitherSideOfASplit(t *testing.T) {
	m := start(t)
	m.seat.view.Unpredicted = new(m.seat.view)
	m.play(keyDown(input.ToggleSplit))
	for side, cursor := range []pixel.Point{{X: 500, Y: 300}, {X: 900, Y: 450}} {
		before := *m.camera.sides[side].camera
		m.play(input.State{Cursor: cursor, Wheel: 2})
		if after := m.camera.sides[side].camera; after.Scale() <= before.Scale() || after.ToScreen(before.ToMap(cursor)).Sub(cursor).Len() > 2 {
			t.Errorf("side %d: what was at %v is at %v", side, cursor, after.ToScreen(before.ToMap(cursor)))
		}
	}
}

func TestANewMatchOnTheSameConnectionLeavesTheInstrumentsNothingStale(t *testing.T) {
	m := start(t)
	v := &m.seat.view
	v.Stats, v.Rollback = client.Stats{BytesDown: 1000, LateOrders: 3}, &online.Rollback{Steps: make([]online.RollbackStep, 2)}
	m.play(keyDown(input.ToggleInspector))
	v.Match, v.Rules, v.Stats, v.Rollback = v.Match+1, new(*v.Rules), client.Stats{BytesDown: 2000}, nil
	m.play(input.State{}, input.State{})
	late := 0
	for _, s := range m.instruments.history.Recent {
		late += s.Late
	}
	if late != 3 || m.instruments.inspector.Rollback != nil {
		t.Errorf("%d late orders in the graph, and %+v in the inspector", late, m.instruments.inspector.Rollback)
	}
}

func TestWhatWasExploredOutlastsARedialButNotTheMatch(t *testing.T) {
	m := start(t)
	v := &m.seat.view
	v.Rules.Fog, v.Match = true, 1
	m.play(input.State{})
	v.Units, v.Rules = v.Units[:len(v.Units)-1], new(*v.Rules) // the far Dart has gone
	if m.play(input.State{}); !m.fog.Explored(100, 20) {
		t.Error("a redial brought the fog back")
	}
	v.Match, v.Rules = 2, new(*v.Rules)
	if m.play(input.State{}); m.fog.Explored(100, 20) {
		t.Error("a rematch began with the last one's map")
	}
}

func startLesson(t *testing.T) (*table, *fakeHost) {
	t.Helper()
	first, err := knob.Load("first-move")
	if err != nil {
		t.Fatal(err)
	}
	m, host := start(t), &fakeHost{}
	m.match = newMatch(m.seat, m.instruments.link, newBench(&Session{Local: host, Scenario: first}, new(syllabus)), nil)
	m.play(input.State{})
	return m, host
}

func TestALessonPlaysItselfAndStartsAgainOnce(t *testing.T) {
	m, host := startLesson(t)
	m.seat.view.Elapsed = m.instruments.lesson.Length - 1
	m.play(input.State{})
	m.seat.view.Elapsed++
	m.play(input.State{}, input.State{}, input.State{})
	if len(m.seat.orders) == 0 || host.restarts != 1 || m.instruments.lesson.index != 0 || m.status().Lesson.Number != 1 {
		t.Errorf("%d orders, %d restarts, lesson %d", len(m.seat.orders), host.restarts, m.instruments.lesson.index+1)
	}
}

func TestALessonThatIsTakenOverNeitherOrdersNorStartsAgain(t *testing.T) {
	m, host := startLesson(t)
	m.play(keyDown(input.SelectArmy))
	m.seat.view.Elapsed = m.instruments.lesson.Length
	m.clickOn(t, hud.For(input.FlipSwitch))
	m.expectOrders(t)
	if card := m.status().Lesson; host.restarts != 0 || m.seat.view.Predicting || card.Text != m.instruments.lesson.Then {
		t.Errorf("%d restarts, predicting %v, and the card says %q", host.restarts, m.seat.view.Predicting, card.Text)
	}
}
