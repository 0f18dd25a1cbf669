package scenario

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"example.com/headstart/game"
)

// maxLessonText is the most characters in one of a lesson's texts, which must leave the game in sight.
const maxLessonText = 420

var (
	netcodeKeys = []string{
		"link", "rtt", "jitter", "loss",
		"prediction", "replay", "guess-hits", "accept-under", "snap-from", "correction-speed", "remote", "mend",
		"tick-rate", "snapshot-rate", "send-threshold", "key-points", "lag-comp", "trust",
	}
	lessonKeys = []string{"summary", "text", "switch", "to", "then", "length", "look", "ghosts", "graph", "inspector"}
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
	// Ghosts, Graph and Inspector say which instruments are open at the start.
	Ghosts, Graph, Inspector bool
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

func readNetcode(t *table) (settings []Setting) {
	if t == nil {
		return nil
	}
	for i := range t.fields {
		settings = append(settings, t.setting(t.fields[i].key, &t.fields[i]))
	}
	return settings
}

func (t *table) setting(name string, f *field) Setting {
	value := excerpt(f.written)
	if f.kind != unstable.Array && f.kind != unstable.InlineTable {
		value = excerpt([]byte(f.text))
	}
	return Setting{Name: name, Value: fold(value), Where: fmt.Sprintf("%s:%d: %s", t.source.path, t.source.line(f.at), f.key)}
}

func readLesson(t *table, terrain *game.Terrain) (*Lesson, error) {
	if t == nil {
		return nil, nil
	}
	l := &Lesson{
		Text: t.prose("text"), Then: t.prose("then"),
		Length: t.duration("length", time.Second, maxTime), Look: t.place("look", terrain),
		Ghosts: t.has("ghosts") && t.flag("ghosts"), Graph: t.has("graph") && t.flag("graph"), Inspector: t.has("inspector") && t.flag("inspector"),
	}
	if t.has("summary") {
		l.Summary = t.prose("summary")
	}
	if name := netcodeKeys[t.choice("switch", netcodeKeys)]; t.has("to") {
		l.Switch = t.setting(name, t.find("to"))
	} else {
		t.refuse("to", "the value that flipping gives the switch")
	}
	return l, t.err
}

// prose reads a paragraph. How the file breaks its lines does not matter.
func (t *table) prose(key string) string {
	f := t.find(key)
	if f == nil || f.kind != unstable.String || fold(f.text) == "" {
		t.refuse(key, fmt.Sprintf("text in quotes, of at most %d characters", maxLessonText))
		return ""
	}
	text := strings.Join(strings.FieldsFunc(f.text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) }), " ")
	if n := utf8.RuneCountInString(text); n > maxLessonText {
		t.fail(key, fmt.Sprintf("has %d characters; the limit is %d", n, maxLessonText))
	}
	return text
}
