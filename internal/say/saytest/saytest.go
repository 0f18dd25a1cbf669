// Package saytest runs a test in each language.
package saytest

import (
	"testing"

	"example.com/headstart/internal/say"
)

// Each runs a subtest in each language. The language is the whole process's, so the test must not be parallel.
func Each(t *testing.T, test func(*testing.T)) {
	t.Helper()
	for _, l := range say.Languages {
		t.Run(string(l), func(t *testing.T) {
			Use(t, l)
			test(t)
		})
	}
}

// Use changes the language until the test ends.
func Use(t *testing.T, l say.Language) {
	t.Helper()
	t.Setenv("LANGUAGE", string(l)) // which also refuses a parallel test
	before := say.Current()
	if err := say.Use(l); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := say.Use(before); err != nil {
			t.Error(err)
		}
	})
}
