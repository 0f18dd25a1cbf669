package render

import (
	"slices"

	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/course"
)

// syllabus is every lesson that the player can open. It outlasts a session, since starting a lesson leaves the host that it came from.
type syllabus struct {
	folder     course.Folder
	hosts, own course.Course // of the last host that was joined, and of the folder as it was last read
}

func (y *syllabus) courses() []course.Course {
	return []course.Course{y.hosts, y.own, course.Standard()}
}

// list reads the folder again, and returns the courses that are worth showing.
func (y *syllabus) list() []course.Course {
	y.own = y.folder.Read()
	return slices.DeleteFunc(y.courses(), func(c course.Course) bool { return len(c.Lessons)+len(c.Faults) == 0 && c.Folder == "" })
}

// place returns the lessons among which one belongs, and its index there. For one that stands alone there are none.
func (y *syllabus) place(s *scenario.Scenario) ([]*scenario.Scenario, int) {
	if y.own.Folder == "" { // it has yet to be read
		y.own = y.folder.Read()
	}
	courses := y.courses()
	for _, c := range courses { // the player's own may be a copy of the host's
		if i := slices.Index(c.Lessons, s); i >= 0 {
			return c.Lessons, i
		}
	}
	for _, c := range courses {
		if i := c.Index(s); i >= 0 {
			return c.Lessons, i
		}
	}
	return nil, 0
}

// newBench returns the instruments for a session.
func newBench(session *Session, y *syllabus) *bench {
	b := &bench{staged: session.Scenario != nil, host: session.Local, live: session.Live, shared: len(session.Invitations) > 0, tempo: tempo{clock: session.Pace}}
	if session.Lessons != nil {
		y.hosts = *session.Lessons
	}
	if session.Scenario == nil || session.Local == nil {
		return b
	}
	text, ok := session.Scenario.Lesson()
	if !ok {
		return b
	}
	b.lesson = &lesson{Lesson: text, scenario: session.Scenario, host: session.Local, tempo: &b.tempo}
	b.lesson.course, b.lesson.index = y.place(session.Scenario)
	b.Ghosts, b.Graph, b.Inspector = text.Ghosts, text.Graph, text.Inspector
	b.sides.open = text.Sides && b.live != nil
	return b
}

func (s *shell) startLesson(l *scenario.Scenario) {
	s.sessions.park()
	s.sessions.parked.lead(l)
	s.sessions.start(Match{Scenario: l, AsWritten: true})
}

func (s *Session) lead(l *scenario.Scenario) {
	if s != nil && s.Lead != nil {
		s.Lead(l)
	}
}

// returnToHost goes back to the lobby of the host that ran on behind a lesson, if one did. The lesson must have been left.
func (s *shell) returnToHost() bool {
	if !s.sessions.unpark() {
		return false
	}
	s.sessions.current.lead(nil)
	s.bench = newBench(s.sessions.current, &s.syllabus)
	s.screens.SetRecorded(s.sessions.current.Recorded)
	s.screens.ReturnToHost()
	return true
}

// stepLessons starts the lesson so many places on from the present one or, if there is none, shows the list.
func (s *shell) stepLessons(by int) {
	l := s.bench.lesson
	if i := l.index + by; 0 <= i && i < len(l.course) {
		s.startLesson(l.course[i])
	} else {
		s.showLessons()
	}
}

func (s *shell) showLessons() {
	if s.match != nil {
		if s.leave(); !s.returnToHost() {
			s.screens.ShowTitle()
		}
	}
	s.screens.ShowLessons(s.syllabus.list())
}
