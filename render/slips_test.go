package render

import (
	"testing"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/screen"
	"example.com/headstart/render/internal/ui"
)

// The buttons of a question, and the lobby's Lessons, in a window of the design size.
var yesButton, lessonsButton = pixel.Pt(750, 402), pixel.Pt(484, 570)

func (s *shell) find(b hud.Button) pixel.Point {
	state := s.match.status()
	state.Arrange(designWindow)
	return state.Layout.Find(b).Centre()
}

func TestTheRestOfADoubleClickOnAPageDoesNotReachTheMatch(t *testing.T) {
	s := atTitle(t)
	s.grant(screen.Play)
	s.settle(input.State{})
	s.settle(keyDown(input.SelectArmy))
	s.settle(keyDown(input.Menu))
	resume, now := leftAt(pixel.Pt(520, 298)), time.Now()
	for range 2 {
		s.update(resume, designWindow, ui.Theme{Scale: 1}, now)
	}
	if s.screens.Covering() || s.match.selection.Len() == 0 {
		t.Errorf("covering %t, with %d selected", s.screens.Covering(), s.match.selection.Len())
	}
}

func TestClosingTheWindowInAMatchAsksFirst(t *testing.T) {
	s := atTitle(t)
	s.grant(screen.Play)
	s.settle(input.State{})
	if s.closeWindow(); s.quit {
		t.Fatal("quit with no question")
	}
	s.settle(input.State{}) // in which the question is drawn
	if s.settle(leftAt(yesButton)); !s.quit {
		t.Error("the answer did not quit")
	}
}

func TestANewTickRateWaitsForAnAnswer(t *testing.T) {
	s := atTitle(t)
	s.grant(screen.Play)
	s.settle(input.State{})
	s.settle(keyDown(input.TogglePanel))
	host := s.bench.host.(*fakeHost)
	if s.settle(leftAt(s.find(hud.Button{Role: hud.Choice, Knob: knob.TickRate, Index: 1}))); host.sync != (online.Sync{}) {
		t.Fatal("the host was changed with no question")
	}
	if s.settle(leftAt(yesButton)); host.sync == (online.Sync{}) || s.match.instruments.settings().TickRate != 60 {
		t.Errorf("the tick rate is %d", s.match.instruments.settings().TickRate)
	}
}

func TestReplayBringsBackASceneThatWasScrolledAway(t *testing.T) {
	m, host := startLesson(t)
	scene := *m.camera.Camera
	m.play(input.State{Cursor: pixel.Pt(640, 360), Wheel: 3})
	m.camera.LookAt(at(100, 100))
	if m.clickOn(t, hud.Button{Role: hud.LessonStep}); host.restarts != 1 || m.camera.ToMap(pixel.Point{}) != scene.ToMap(pixel.Point{}) {
		t.Errorf("%d restarts, with the corner at %v", host.restarts, m.camera.ToMap(pixel.Point{}))
	}
}

func TestTheLobbyLeadsToTheLessonsAndStaysUntilOneIsChosen(t *testing.T) {
	ada, _ := newParty(t).arrive("Ada")
	gate := make(chan error)
	close(gate)
	ada.sessions.host = gatedHost{gate: gate}
	joined := ada.sessions.current
	if ada.settle(leftAt(lessonsButton)); ada.sessions.current != joined {
		t.Fatal("looking at the list left the host")
	}
	ada.settle(input.State{Typing: input.Typing{Pressed: input.Submit}})
	if ada.match == nil || ada.bench.lesson == nil || ada.screens.Chatting(keyDown(input.Chat)) {
		t.Error("there is no lesson, or it has the host's chat")
	}
}
