package render

import (
	"cmp"

	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/course"
	"example.com/headstart/internal/launch/knob"
)

// pageOf returns where links to a session's host lead, or "" if nobody else can reach it.
func pageOf(session *Session) string {
	page := cmp.Or(session.Client.Lobby().PageURL, session.Page)
	if page == "" && len(session.Invitations) > 0 {
		return session.Invitations[0]
	}
	return page
}

// link returns one that opens what the player has now: the lesson, if there is one, with the panel's knobs as they stand.
// Where no host is known it is only a query.
func (s *shell) link() string {
	session, now := s.sessions.current, s.match.instruments.settings()
	q, base := cli.Query{Alone: session.Address == "" && len(session.Invitations) == 0}, knob.Default()
	if played := session.Scenario; played != nil {
		if name, ok := played.BuiltIn(); ok {
			q = cli.Query{Scenario: name}
		} else if s.bench.lesson != nil {
			q = cli.Query{Lesson: course.NameOf(played)}
		}
	}
	if s.bench.lesson != nil {
		base, _ = knob.AsWritten(session.Scenario) // which it was started from
	} else {
		base.Link.RTT = -1 // it depends on where a match is played, so the link always gives it
	}
	q.Turns = knob.Between(base, now)
	return q.Link(cmp.Or(pageOf(session), s.page))
}
