package render

import (
	"slices"
	"sync"

	"example.com/headstart/assets"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/launch/knob"
)

// course returns the built-in lessons, in their order.
var course = sync.OnceValues(func() (all []*scenario.Scenario, err error) {
	for _, name := range assets.LessonNames() {
		s, err := knob.Load(name)
		if err != nil {
			return nil, err
		}
		all = append(all, s)
	}
	return all, nil
})

// newBench returns the instruments for a session.
func newBench(session *Session) *bench {
	b := &bench{host: session.Local, live: session.Live, shared: len(session.Invitations) > 0, tempo: tempo{clock: session.Pace}}
	if session.Scenario == nil || session.Local == nil {
		return b
	}
	text, ok := session.Scenario.Lesson()
	if !ok {
		return b
	}
	b.lesson = &lesson{Lesson: text, scenario: session.Scenario, host: session.Local, tempo: &b.tempo}
	b.Ghosts, b.Graph, b.Inspector = text.Ghosts, text.Graph, text.Inspector
	b.sides.open = text.Sides && b.live != nil
	all, _ := course() // without them, it is a lesson that stands alone
	if i := slices.IndexFunc(all, func(s *scenario.Scenario) bool { builtIn, _ := s.Lesson(); return builtIn == text }); i >= 0 {
		b.lesson.number, b.lesson.of = i+1, len(all)
	}
	return b
}

// goToLesson starts the lesson with an index or, if there is none, shows the list.
func (s *shell) goToLesson(i int) {
	switch all, err := course(); {
	case err != nil:
		s.cannotStart(err)
	case 0 <= i && i < len(all):
		s.sessions.start(Match{Scenario: all[i], AsWritten: true})
	default:
		if s.match != nil {
			s.leave()
			s.screens.ShowTitle()
		}
		s.screens.ShowLessons(all)
	}
}
