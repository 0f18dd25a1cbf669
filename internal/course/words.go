package course

import (
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/lobby"
)

// maxTitle is the most characters of a lesson's name that are shown.
const maxTitle = 60

// Words returns a lesson as the player is to read it.
func Words(s *scenario.Scenario) (title string, l scenario.Lesson) {
	l, _ = s.Lesson()
	return lobby.CleanText(s.Name(), maxTitle), l
}
