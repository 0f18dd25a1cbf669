package render

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"time"

	"example.com/headstart/assets"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/course"
	"example.com/headstart/internal/launch"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/link"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/screen"
	"example.com/headstart/render/internal/settings"
	"example.com/headstart/render/internal/sound"
	"example.com/headstart/render/internal/ui"
)

// gatedHost starts a real match, or fails to, when it is told which.
type gatedHost struct {
	Host
	gate chan error
}

func (h gatedHost) Start(ctx context.Context, m Match) (*Session, error) {
	select {
	case err := <-h.gate:
		if err != nil {
			return nil, err
		}
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	launcher, err := new(launch.Flags).Open(link.Conditions{})
	if err != nil {
		return nil, err
	}
	s, err := launcher.Local(ctx, online.HostOptions{Scenario: m.Scenario, Setup: m.Setup, Resume: m.Resume, Bots: m.Bots}, knob.Default())
	if err != nil {
		return nil, err
	}
	return &Session{Client: s.Client, Link: s.Link, Local: &fakeHost{}, Scenario: m.Scenario, Close: s.Close}, nil
}

func TestTheShellLeadsThroughAFailureAMatchAndItsMenu(t *testing.T) {
	gate := make(chan error)
	sessions := &sessions{ctx: t.Context(), host: gatedHost{gate: gate}}
	s, err := newShell(Options{}, sessions, settings.Open("", slog.Default()), nil, &sound.Speaker{})
	if err != nil {
		t.Fatal(err)
	}
	frame := func(in input.State) { s.update(in, pixel.Pt(1280, 720), ui.Theme{Scale: 1}, time.Now()) }
	enter := input.State{Typing: input.Typing{Pressed: input.Submit}}
	press := func(a input.Action) input.State { return input.State{Pressed: input.Actions(0).With(a)} }
	play := func(outcome error) {
		frame(enter) // returns, though the host has yet to answer
		for gate <- outcome; sessions.starting != nil; time.Sleep(time.Millisecond) {
			frame(input.State{})
		}
	}

	if play(errors.New("no socket")); s.match != nil || s.quit {
		t.Fatal("a failure to start did not stay at the title")
	}
	frame(enter) // closes the message
	if play(nil); s.match == nil || s.screens.Covering() {
		t.Fatal("the match does not have the window")
	}

	frame(press(input.Menu))
	predicting := s.match.view.Predicting
	if frame(press(input.TogglePrediction)); !s.screens.Covering() || s.match.view.Predicting != predicting {
		t.Error("the menu did not take the input")
	}
	if frame(press(input.Menu)); s.screens.Covering() {
		t.Error("the menu's key did not close it")
	}

	s.grant(screen.Leave)
	frame(enter)
	if err := sessions.close(); err != nil || s.match != nil {
		t.Errorf("leaving, then quitting while a match starts: %v", err)
	}
}

var designWindow = pixel.Pt(ui.DesignWidth, ui.DesignHeight)

// atTitle returns a shell whose host starts every match at once.
func atTitle(t *testing.T) *shell {
	t.Helper()
	gate := make(chan error)
	close(gate)
	sessions := &sessions{ctx: t.Context(), host: gatedHost{gate: gate}}
	t.Cleanup(func() { _ = sessions.close() })
	s, err := newShell(Options{}, sessions, settings.Open("", slog.Default()), nil, &sound.Speaker{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// settle runs a frame, and then more until no session is starting.
func (s *shell) settle(in input.State) {
	for s.update(in, designWindow, ui.Theme{Scale: 1}, time.Now()); s.sessions.starting != nil; time.Sleep(time.Millisecond) {
		s.update(input.State{}, designWindow, ui.Theme{Scale: 1}, time.Now())
	}
}

func TestTheLessonsLeadToEachOtherAndEndAtTheirList(t *testing.T) {
	s := atTitle(t)
	next := func() {
		state := s.match.status()
		state.Arrange(designWindow)
		s.settle(leftAt(state.Layout.Find(hud.Button{Role: hud.LessonStep, Index: +1}).Centre()))
	}

	last := len(assets.LessonNames())
	s.startLesson(course.Standard().Lessons[last-2])
	s.settle(input.State{})
	if next(); s.bench.lesson.index != last-1 || s.screens.Covering() {
		t.Fatalf("lesson %d follows the last but one", s.bench.lesson.index+1)
	}
	if next(); s.match != nil || s.sessions.current != nil || !s.screens.Covering() {
		t.Error("the last lesson does not end at the list")
	}
}

func TestHintsThatWereClosedStayAwayUntilTheSettingBringsThemBack(t *testing.T) {
	s := atTitle(t)
	hinted := func() bool {
		s.grant(screen.Leave)
		s.settle(input.State{Typing: input.Typing{Pressed: input.Submit}})
		return s.match.hint.Showing(time.Now())
	}
	if !hinted() {
		t.Fatal("a first match has no hint")
	}
	state := s.match.status()
	state.Arrange(designWindow)
	if s.settle(leftAt(state.Layout.Rect(hud.HintStrip).Centre())); s.store.Hints || hinted() {
		t.Error("the hint came back after it was closed")
	}
	if s.store.Hints = true; !hinted() {
		t.Error("the setting did not bring the hint back")
	}
}
