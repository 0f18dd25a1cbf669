package render

import (
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"example.com/headstart/assets"
	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/course"
	"example.com/headstart/internal/launch"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/host"
	"example.com/headstart/render/internal/hud"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/screen"
)

// withOwnLessons returns a shell whose folder has a copy of one lesson under each name.
func withOwnLessons(t *testing.T, names ...string) *shell {
	t.Helper()
	s := atTitle(t)
	s.syllabus.folder.Path = t.TempDir()
	text, _ := assets.Scenario("first-move")
	for _, name := range names {
		launchtest.Check(t, os.WriteFile(filepath.Join(s.syllabus.folder.Path, name+".toml"), text, 0o600))
	}
	return s
}

func TestNextAndBackStayWithinATeachersLessons(t *testing.T) {
	s := withOwnLessons(t, "10", "2", "1")
	s.startLesson(s.syllabus.list()[0].Lessons[0])
	s.settle(input.State{})
	for _, step := range []struct {
		by, number int
		name       string
	}{{+1, 2, "2"}, {+1, 3, "10"}, {-1, 2, "2"}} {
		s.stepLessons(step.by)
		s.settle(input.State{})
		if card, name := s.match.status().Lesson, course.NameOf(s.bench.lesson.scenario); name != step.name || card.Number != step.number || card.Of != 3 {
			t.Fatalf("%s is %d of %d; want %+v", name, card.Number, card.Of, step)
		}
	}
}

func TestACopiedLinkHasTheLessonAndWhatDiffersFromIt(t *testing.T) {
	s := withOwnLessons(t, "第 1 课")
	want := func(link string, turn func(*knob.Settings)) {
		t.Helper()
		s.settle(input.State{})
		s.match.instruments.apply(turn)
		if s.settle(input.State{}); s.link() != link {
			t.Errorf("the link is %s, want %s", s.link(), link)
		}
	}
	s.grant(screen.Play)
	want("?join=off&rtt=0&remote=spline", func(to *knob.Settings) { knob.Remote.Set(to, 2) })

	s.match.instruments.Panel = true
	s.settle(input.State{})
	state := s.match.status()
	state.Arrange(designWindow)
	if s.match.update(new(leftAt(state.Layout.Find(hud.Button{Role: hud.CopyLink}).Centre())), pixel.Rect{Max: designWindow}, time.Now()); !s.match.instruments.wantsLink {
		t.Error("the panel's button asks for no link")
	}
	s.match.instruments.wantsLink = false // which spares the clipboard of whoever runs the test

	s.page = "http://example.com/"
	s.startLesson(course.Standard().Lessons[0])
	want("http://example.com/?scenario=first-move&prediction=off", func(to *knob.Settings) { to.Link.RTT, to.Predicting = 400*time.Millisecond, false })
	s.startLesson(s.syllabus.list()[0].Lessons[0])
	want("http://example.com/?lesson=%E7%AC%AC+1+%E8%AF%BE&link=wifi", func(to *knob.Settings) { knob.Preset.Set(to, 2) })
}

func TestASwitchThatALinkHasFlippedCanBeFlippedBack(t *testing.T) {
	first := course.Standard().Lessons[0]
	l := newBench(&Session{Local: &fakeHost{}, Scenario: first}, new(syllabus)).lesson
	s := atTitle(t)
	s.startLesson(first)
	s.settle(input.State{})

	settings := knob.Default()
	settings.Predicting = false
	if !l.begin(&s.match.camera, settings) || !l.card(&settings).Flipped {
		t.Fatal("the lesson did not begin flipped")
	}
	if l.knob.Flip(&settings); !settings.Predicting {
		t.Error("the switch is stuck")
	}
}

func TestATeachersHostRunsOnBehindALessonAndIsReturnedTo(t *testing.T) {
	board, err := scenario.LoadMap("crossroads")
	launchtest.Check(t, err)
	own, err := new(launch.Launcher).Local(t.Context(), online.HostOptions{Options: host.Options{Lobby: true}, Setup: &game.Setup{Map: board, Teams: []game.Team{1, 2}}}, knob.Default())
	launchtest.Check(t, err)
	var closed atomic.Bool
	shared := &Session{Client: own.Client, Link: own.Link, Invitations: []string{"192.0.2.1"}, Close: func() error { closed.Store(true); return own.Close() }}
	var led *scenario.Scenario
	shared.Lead = func(l *scenario.Scenario) { led = l }
	s := atTitle(t)
	s.sessions.current = shared
	s.enter(shared)

	all := course.Standard().Lessons
	for _, end := range []func(){func() { s.grant(screen.Leave) }, func() { s.stepLessons(len(all)) }} {
		s.startLesson(all[0])
		s.settle(input.State{})
		s.stepLessons(+1)
		if s.settle(input.State{}); s.screens.Covering() || led != all[1] || !strings.HasPrefix(s.link(), "192.0.2.1?scenario=blocked") {
			t.Fatalf("the lesson is covered, or not led, or its link is %s", s.link())
		}
		end()
		if s.settle(input.State{}); closed.Load() || led != nil || s.sessions.current != shared || !s.screens.Covering() {
			t.Fatal("the lesson did not end at the host's lobby")
		}
	}
	s.startLesson(all[0])
	if launchtest.Check(t, s.sessions.close()); !closed.Load() {
		t.Error("the host outlived the window")
	}
}
