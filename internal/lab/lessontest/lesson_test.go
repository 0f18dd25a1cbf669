package lessontest

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/assets"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/knob"
)

const (
	longestLesson = 20 * time.Second
	// latestPoint is by when a lesson must first have shown its point.
	latestPoint = 6 * time.Second
	// settling is how long a flip is given to take effect. The longest is a change
	// of link, which the client's clocks have to learn.
	settling = 3 * time.Second
)

// oneOfEach is a lesson with a switch of the client's, one of the host's and one of the link's.
var oneOfEach = []string{"first-move", "lag-compensation", "wind-up"}

func eachLesson(t *testing.T, test func(*session)) {
	t.Helper()
	for _, name := range assets.LessonNames() {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && !slices.Contains(oneOfEach, name) {
				t.Skip("another lesson has the same kind of switch")
			}
			synctest.Test(t, func(t *testing.T) { test(load(t, name)) })
		})
	}
}

// want fails unless a film shows what the lesson claims of its switch's present
// position, on so many occasions each, and nothing that it claims of the other.
func (s *session) want(f *film, occasions int) {
	s.t.Helper()
	now := unflipped
	if s.lever.IsFlipped(&s.settings) {
		now = flipped
	}
	for _, c := range claims[s.name] {
		switch times := f.occasions(c.seen); {
		case c.when&now == 0 && len(times) > 0:
			s.t.Errorf("%s at %v; want never", c.what, times)
		case c.when&now != 0 && len(times) < occasions:
			s.t.Errorf("%s at %v; want at least %d times", c.what, times, occasions)
		}
	}
}

func (s *session) point() sight { return claims[s.name][0].seen }

func TestEveryBuiltInLoadsAndEveryLessonIsListed(t *testing.T) {
	var lessons []string
	for _, name := range assets.ScenarioNames() {
		s, err := knob.Load(name)
		check(t, err)
		if lesson, ok := s.Lesson(); ok {
			lessons = append(lessons, name)
			if lesson.Summary == "" || lesson.Length > longestLesson {
				t.Errorf("%s has the summary %q, and lasts %v", name, lesson.Summary, lesson.Length)
			}
		}
	}
	if listed := slices.Sorted(slices.Values(assets.LessonNames())); !slices.Equal(listed, lessons) {
		t.Errorf("the list has %q; want %q", listed, lessons)
	}
	if tested := slices.Sorted(maps.Keys(claims)); !slices.Equal(tested, lessons) {
		t.Errorf("there are claims for %q; want %q", tested, lessons)
	}
}

func TestALessonShowsWhatItSaysAndAgainAfterARestart(t *testing.T) {
	eachLesson(t, func(s *session) {
		s.start()
		for range 2 {
			f := s.playTo(s.lesson.Length)
			s.want(f, 2)
			if times := f.occasions(s.point()); len(times) > 0 && times[0] > latestPoint {
				s.t.Errorf("its point first shows at %v; want by %v", times[0], latestPoint)
			}
			s.wantInView(f)
			s.restart()
		}
	})
}

// wantInView fails if a unit goes where the window's panels would cover it.
func (s *session) wantInView(f *film) {
	s.t.Helper()
	const side, above, below = 10.5, 6.5, 4.5 // tiles from where the view is centred
	look := tiles(s.lesson.Look)
	hidden := func(u online.Unit) bool {
		at := u.Pos.Sub(look)
		return at.X < -side || at.X > side || at.Y < -above || at.Y > below
	}
	for _, v := range f.frames {
		if i := slices.IndexFunc(v.Units, hidden); i >= 0 {
			s.t.Errorf("unit %d is out of view at %v, at %v", v.Units[i].ID, v.Units[i].Pos, v.Elapsed)
			return
		}
	}
}

func TestALessonThatStartsFlippedShowsWhatItSaysOfThat(t *testing.T) {
	eachLesson(t, func(s *session) {
		s.lever.Flip(&s.settings)
		s.start()
		s.want(s.playTo(s.lesson.Length), 2)
	})
}

func TestASwitchWorksBothWaysWhileItsLessonPlays(t *testing.T) {
	eachLesson(t, func(s *session) {
		s.start()
		for range 2 {
			s.playTo(s.lesson.Length / 4)
			s.flip()
			s.playTo(s.lesson.Length/4 + settling)
			s.want(s.playTo(s.lesson.Length), 1)
			s.restart()
		}
	})
}

// The lab plays a scenario for as long as it is told, on any link, and never restarts it.
func TestTheFirstLessonsKeepShowingTheirPoint(t *testing.T) {
	if testing.Short() {
		t.Skip("plays six matches of a minute")
	}
	const stretch = 10 * time.Second
	for _, name := range []string{"first-move", "blocked", "snap"} {
		for _, rtt := range []time.Duration{0, 150 * ms} {
			t.Run(fmt.Sprint(name, "/", rtt), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					s := load(t, name)
					if rtt > 0 {
						s.settings.Link.RTT = rtt
					}
					s.start()
					for end := stretch; end <= 6*stretch; end += stretch {
						s.want(s.playTo(end), 1)
					}
				})
			})
		}
	}
}
