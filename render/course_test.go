package render

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/headstart/assets"
	"example.com/headstart/internal/course"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/launch/launchtest"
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
