package bot

import (
	"fmt"
	"strings"
)

// Level is how well a bot plays. No level sees or earns more than a person would.
type Level uint8

// The levels.
const (
	Easy Level = iota
	Normal
	Hard
)

var levelNames = [...]string{Easy: "easy", Normal: "normal", Hard: "hard"}

// String returns the level's name, in lower case.
func (l Level) String() string {
	if l > Hard {
		return fmt.Sprintf("level %d", uint8(l))
	}
	return levelNames[l]
}

// ParseLevel returns the level of that name, in any letter case.
func ParseLevel(name string) (Level, error) {
	for l, known := range levelNames {
		if strings.EqualFold(strings.TrimSpace(name), known) {
			return Level(l), nil
		}
	}
	return Normal, fmt.Errorf("unknown level %q: choose from %s", name, strings.Join(levelNames[:], ", "))
}
