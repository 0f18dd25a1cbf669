package render

import (
	"context"
	"log/slog"

	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/render/internal/screen"
)

// grant does what the player asked for on a page.
func (s *shell) grant(r screen.Request) {
	switch r {
	case screen.Nothing:
	case screen.Play:
		s.sessions.start(s.screens.Chosen())
	case screen.Sandbox:
		sandbox, err := scenario.LoadWith("sandbox", s.screens.Chosen().Setup.Kinds)
		if err != nil {
			s.cannotStart(err)
			return
		}
		s.sessions.start(Match{Scenario: sandbox})
	case screen.Lessons:
		s.showLessons()
	case screen.Lesson:
		s.startLesson(s.screens.ChosenLesson())
	case screen.Join:
		s.leave() // a host that was lost, if this is another try
		login := s.screens.Login()
		s.sessions.begin(func(ctx context.Context) (*Session, error) { return s.sessions.host.Join(ctx, login) })
	case screen.Share:
		login, m := s.screens.Login(), s.screens.Chosen()
		s.sessions.begin(func(ctx context.Context) (*Session, error) { return s.sessions.host.Share(ctx, login, m) })
	case screen.Abort:
		s.explored = nil
		s.sessions.abort()
	case screen.Watch, screen.Continue:
		path := s.screens.ChosenReplay()
		s.open(func() (*online.Replay, error) { return OpenReplay(path) })
		s.continuing = r == screen.Continue
	case screen.ChooseFile:
		chooseFile()
	case screen.WatchThis:
		s.watchAftermath()
	case screen.Download:
		download(s.aftermath.fileName(), s.aftermath.sent.Data)
	case screen.PlayOn:
		s.explored = s.viewer.outline.Survey
		s.sessions.start(s.screens.Commanded())
	case screen.Resign:
		s.bench.tempo.resume()
		s.sessions.current.Client.Resign()
	case screen.Rematch:
		s.bench.tempo.restart()
		s.sessions.current.Client.Rematch()
	case screen.Leave:
		if s.leave(); !s.returnToHost() {
			s.screens.ShowWayIn()
		}
	case screen.Quit:
		s.quit = true
	}
}

func (s *shell) leave() {
	s.sessions.abort()
	s.sessions.leave()
	s.match, s.broadcast, s.explored, s.dropped = nil, nil, nil, false
}

func (s *shell) cannotStart(err error) {
	slog.Error("could not start", "cause", err)
	s.screens.ShowFailure(err)
}
