package scenario

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/internal/datafile"
)

// maxLessonText is the most characters in one of a lesson's texts, which must leave the game in sight.
const maxLessonText = 420

var (
	netcodeKeys = []string{
		"link", "rtt", "jitter", "loss", "tcp",
		"prediction", "replay", "guess-hits", "accept-under", "snap-from", "correction-speed", "remote", "mend",
		"tick-rate", "snapshot-rate", "send-threshold", "key-points", "lag-comp", "trust",
	}
	lessonKeys = []string{"summary", "text", "switch", "to", "then", "length", "look", "ghosts", "graph", "inspector", "sides"}
)

// Setting is a value for one of the netcode's switches. The rules know nothing of
// those, so the value is kept as text, for whoever plays the scenario to judge.
type Setting struct {
	Name, Value string // in lower case
	Where       string // "file:line: key", to begin an error with
}

// Lesson is what makes a scenario teach: a few lines of text, and one switch to flip.
type Lesson struct {
	Summary string // one line, for a list
	// Text says what to see, and Then what changes with the switch flipped.
	Text, Then string
	Switch     Setting // as flipped
	// Length is how long it plays before it starts again.
	Length time.Duration
	// Look is the place that the view starts on.
	Look game.Vec
	// Ghosts, Graph, Inspector and Sides say which instruments are open at the start.
	Ghosts, Graph, Inspector, Sides bool
}

// Netcode returns the settings that the scenario is to be played with, in the order of the file.
func (s *Scenario) Netcode() []Setting { return slices.Clone(s.netcode) }

// Lesson returns what the scenario teaches, if it is a lesson.
func (s *Scenario) Lesson() (Lesson, bool) {
	if s.lesson == nil {
		return Lesson{}, false
	}
	return *s.lesson, true
}

// readSetting returns the setting of some name whose value a key holds.
func readSetting(t *datafile.Table, name, key string) Setting {
	return Setting{Name: name, Value: datafile.Fold(t.Written(key)), Where: t.Where(key)}
}

func readLesson(t *datafile.Table, terrain *game.Terrain) *Lesson {
	l := &Lesson{
		Text: t.Prose("text", maxLessonText), Then: t.Prose("then", maxLessonText),
		Length: t.Duration("length", time.Second, maxTime), Look: readPlace(t, "look", terrain),
		Ghosts: t.Optional().Flag("ghosts"), Graph: t.Optional().Flag("graph"), Inspector: t.Optional().Flag("inspector"),
		Sides: t.Optional().Flag("sides"), Summary: t.Optional().Prose("summary", maxLessonText),
	}
	if name := netcodeKeys[t.Choice("switch", netcodeKeys)]; t.Has("to") {
		l.Switch = readSetting(t, name, "to")
	} else {
		t.Refuse("to", "the value that flipping gives the switch")
	}
	return l
}
