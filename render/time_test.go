package render

import (
	"context"
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/course"
	"example.com/headstart/internal/launch"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/client"
	"example.com/headstart/net/link"
	"example.com/headstart/net/pace"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/screen"
	"example.com/headstart/render/internal/settings"
	"example.com/headstart/render/internal/sound"
	"example.com/headstart/render/internal/ui"
)

// pacedHost starts real matches on a clock of their own.
type pacedHost struct{ Host }

type restarter struct {
	fakeHost
	restart func()
}

func (r *restarter) Restart() { r.restart() }

func (pacedHost) Start(ctx context.Context, m Match) (*Session, error) {
	options := online.HostOptions{Scenario: m.Scenario, Setup: m.Setup, Resume: m.Resume, Bots: m.Bots}
	options.Pace, options.Live = pace.New(), new(online.Live)
	settings := knob.Default()
	if m.Knobs != nil {
		settings = *m.Knobs
	} else if m.Link != nil {
		settings.Link = *m.Link
	}
	s, err := new(launch.Launcher).Local(ctx, options, settings)
	if err != nil {
		return nil, err
	}
	return &Session{Client: s.Client, Link: s.Link, Local: &restarter{restart: s.Host.Restart}, Scenario: m.Scenario, Bots: m.Bots, Pace: options.Pace, Live: options.Live, Close: s.Close}, nil
}

// alone returns a shell that is a second into whatever begin starts. It must be called inside a synctest bubble.
func alone(t *testing.T, begin func(*shell)) *shell {
	t.Helper()
	sessions := &sessions{ctx: t.Context(), host: pacedHost{}}
	t.Cleanup(func() { _ = sessions.close() })
	s, err := newShell(Options{}, sessions, settings.Open("", slog.Default()), nil, &sound.Speaker{})
	if err != nil {
		t.Fatal(err)
	}
	begin(s)
	s.settle(input.State{})
	s.ticksAfter(input.State{})
	return s
}

// ticksAfter gives some input, and returns how many ticks of own units the next second has.
func (s *shell) ticksAfter(in input.State) float64 {
	s.update(in, designWindow, ui.Theme{Scale: 1}, time.Now())
	from := s.match.view.OwnTick
	for range 50 {
		time.Sleep(20 * time.Millisecond)
		s.update(input.State{Cursor: in.Cursor}, designWindow, ui.Theme{Scale: 1}, time.Now())
	}
	return s.match.view.OwnTick - from
}

func (s *shell) clickOn(b hud.Button) input.State {
	state := s.match.status()
	state.Arrange(designWindow)
	return leftAt(state.Layout.Find(b).Centre())
}

func TestAloneThePlayerHasTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := alone(t, func(s *shell) { s.grant(screen.Play) })
		want := func(what string, in input.State, ticks float64) {
			t.Helper()
			played := s.match.played
			if got := s.ticksAfter(in); got < ticks*0.94 || got > ticks*1.06 {
				t.Errorf("%s: %.2f ticks in a second, want %g", what, got, ticks)
			}
			if got := s.match.played.Sub(played).Seconds() * 30; got < ticks*0.99 || got > ticks*1.01 {
				t.Errorf("%s: effects ran for %.2f ticks, want %g", what, got, ticks)
			}
		}
		want("faster", keyDown(input.SpeedUp), 60)
		want("at the limit", keyDown(input.SpeedUp), 60)
		want("slower, by mouse", s.clickOn(hud.For(input.SlowDown)), 30)
		want("slower", keyDown(input.SlowDown), 15)
		want("the help", keyDown(input.ToggleHelp), 0)
		want("after the help", keyDown(input.ToggleHelp), 15)
		want("the menu", keyDown(input.Menu), 0)
		want("after the menu", keyDown(input.Menu), 15)
		want("a step", keyDown(input.StepOn), 1)
		want("a step, by mouse", s.clickOn(hud.Button{Role: hud.TickStep, Action: input.StepOn}), 1)
		want("the menu, in a pause", keyDown(input.Menu), 0)
		want("after that", keyDown(input.Menu), 0)
		want("the inspector", keyDown(input.ToggleInspector), 0)
		want("a step, while it holds nothing", keyDown(input.StepOn), 1)
		want("its own button", s.clickOn(hud.For(input.StepOn)), 0)

		s.ticksAfter(keyDown(input.SelectCore))
		corner := s.match.camera.ToMap(designWindow)
		s.update(input.State{Held: input.Actions(0).With(input.ScrollRight)}, designWindow, ui.Theme{Scale: 1}, time.Now().Add(100*time.Millisecond))
		if s.match.selection.Len() != 1 || s.match.camera.ToMap(designWindow) == corner {
			t.Error("the selection or the camera does not work in a pause")
		}
		want("play", keyDown(input.Pause), 15)

		want("pause", keyDown(input.Pause), 0)
		s.grant(screen.Resign)
		for range 10 {
			s.ticksAfter(input.State{})
		}
		if !s.match.view.Status.Result.Over() || !s.screens.Covering() {
			t.Fatal("to resign in a pause brought no result")
		}
		s.grant(screen.Rematch)
		if s.ticksAfter(input.State{}); s.match.view.Match != 2 {
			t.Error("the result's page held up the rematch")
		}
	})
}

func TestALessonWaitsForTheClockAndItsReplayEndsAPause(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := alone(t, func(s *shell) { s.startLesson(course.Standard().Lessons[0]) })
		playing := s.match.view.Match
		for range 3 {
			s.ticksAfter(press(input.SlowDown))
		}
		s.sessions.current.Link.Set(link.Conditions{RTT: 400 * time.Millisecond})
		s.ticksAfter(keyDown(input.Pause))
		for range s.bench.lesson.Length/time.Second + 1 {
			s.ticksAfter(input.State{})
		}
		if s.match.view.Match != playing {
			t.Error("the lesson started again in a pause")
		}
		if s.ticksAfter(s.clickOn(hud.Button{Role: hud.LessonStep})); s.match.view.Match != playing+1 {
			t.Error("Replay did not start it again within a second")
		}
		if ticks := s.ticksAfter(input.State{}); ticks < 3.5 || ticks > 4 {
			t.Errorf("then it played %g ticks in a second, at 1/8", ticks)
		}
	})
}

func TestWithOthersThePauseKeyAsksTheHost(t *testing.T) {
	paused := client.Pause{By: 2, Tick: 90, Left: time.Minute}
	for name, c := range map[string]struct {
		key      input.Action
		pause    client.Pause
		left     int
		watching bool
		call     string
		refusal  hud.Refusal
	}{
		"pause":         {key: input.Pause, left: 1, call: "pause"},
		"resume":        {key: input.Pause, pause: paused, call: "resume"},
		"counting down": {key: input.Pause, pause: client.Pause{By: 2, Left: time.Second}, left: 1},
		"none left":     {key: input.Pause, refusal: hud.NoPausesLeft},
		"a spectator":   {key: input.Pause, pause: paused, watching: true, refusal: hud.NotYoursToPause},
		"slower":        {key: input.SlowDown, left: 1, refusal: hud.OnlyAlone},
		"the help":      {key: input.ToggleHelp, left: 1},
	} {
		m := start(t)
		m.seat.view.Pause, m.seat.view.PausesLeft, m.seat.view.Watching = c.pause, c.left, c.watching
		m.play(keyDown(c.key))
		if want := slices.DeleteFunc([]string{c.call, "frame"}, func(s string) bool { return s == "" }); !slices.Equal(m.seat.calls, want) || m.refusal != c.refusal {
			t.Errorf("%s: calls %q, refusal %q", name, m.seat.calls, m.refusal.Notice().Headline)
		}
	}

	m := start(t)
	m.seat.view.Pause, m.seat.view.RemoteTick = paused, 90
	played := m.played
	if m.play(input.State{}); !m.played.Equal(played) || m.layout.Rect(hud.TimeStrip).Empty() {
		t.Error("effects run on in the host's pause, or it is not shown")
	}
}
