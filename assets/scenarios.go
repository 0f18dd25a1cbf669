// Package assets holds the data that is built into the programs.
package assets

import (
	"embed"
	"strings"
)

//go:embed scenarios/*.toml
var scenarios embed.FS

// Scenario returns the file of the built-in scenario with exactly this name.
func Scenario(name string) (file []byte, ok bool) {
	file, err := scenarios.ReadFile("scenarios/" + name + ".toml")
	return file, err == nil
}

// ScenarioNames returns the names of the built-in scenarios, in lower case and in order.
func ScenarioNames() []string {
	files, _ := scenarios.ReadDir("scenarios") // without the folder, the build would have failed
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = strings.TrimSuffix(file.Name(), ".toml")
	}
	return names
}

// LessonNames returns the built-in scenarios that are lessons, in the order in which they build on each other.
func LessonNames() []string {
	return []string{
		"first-move", "blocked", "snap", "rollback", "shield", // own units
		"interpolation", "dead-reckoning", "send-threshold", "key-points", // other players'
		"lag-compensation", "behind-cover", "wind-up", "monsters", // shots and casts
		"websocket",
		"terrible-link",
	}
}
