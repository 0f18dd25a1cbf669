package course

import (
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/lobby"
)

// maxTitle is the most characters of a lesson's name that are shown.
const maxTitle = 60

// Words returns a lesson as the player is to read it: a built-in one in their language, and any other as it was written.
func Words(s *scenario.Scenario) (title string, l scenario.Lesson) {
	l, _ = s.Lesson()
	if name, ok := s.BuiltIn(); ok {
		l.Summary, l.Text, l.Then = say.BuiltIn(name+"/summary", l.Summary), say.BuiltIn(name+"/text", l.Text), say.BuiltIn(name+"/then", l.Then)
		return say.Title(s.Name()), l
	}
	return lobby.CleanText(s.Name(), maxTitle), l
}
