// Package course gathers lessons into lists: the built-in ones, those in a teacher's
// folder, and those that a host hands to whoever joins it. docs/lessons.md describes all three.
package course

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.com/headstart/assets"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/lobby"
)

// The limits of one course.
const (
	// MaxFiles counts faulty files too.
	MaxFiles = 100
	// MaxBytes counts a map's file once for each lesson that uses it.
	MaxBytes = 3 << 20

	maxFault = 400 // characters
	maxName  = 255 // characters in a file's name
)

// Origin says whose lessons a course holds.
type Origin uint8

// The origins.
const (
	BuiltIn Origin = iota
	Own
	FromHost
)

// Course is some lessons, in the order that Next and Back follow.
type Course struct {
	Origin Origin
	// Folder is where the player's own are kept.
	Folder  string
	Lessons []*scenario.Scenario
	// Faults has a line for each file that is left out, with its name and the cause.
	Faults []string

	size int // in bytes
}

// Standard returns the built-in lessons.
var Standard = sync.OnceValue(func() (c Course) {
	for _, name := range assets.LessonNames() {
		c.add(knob.Load(name))
	}
	return c
})

// add takes in what came of reading a file.
func (c *Course) add(s *scenario.Scenario, err error) {
	if err == nil {
		err = c.admit(s)
	}
	if err != nil {
		c.fault(err.Error())
		return
	}
	c.Lessons, c.size = append(c.Lessons, s), c.size+sizeOf(s)
}

func (c *Course) admit(s *scenario.Scenario) error {
	name := s.Files().Name
	if _, ok := s.Lesson(); !ok {
		return fmt.Errorf("%s: has no [lesson] table", name)
	}
	if c.size+sizeOf(s) > MaxBytes {
		return fmt.Errorf("%s: would take these lessons and their maps over the limit of %d MiB", name, MaxBytes>>20)
	}
	return knob.Check(s)
}

func (c *Course) fault(line string) { c.Faults = append(c.Faults, lobby.CleanText(line, maxFault)) }

func sizeOf(s *scenario.Scenario) int { return len(s.Files().Text) + len(s.Files().Map) }

// Index returns the place of the lesson that was read from the same files as s, or -1.
func (c Course) Index(s *scenario.Scenario) int {
	_, builtIn := s.BuiltIn()
	return slices.IndexFunc(c.Lessons, func(other *scenario.Scenario) bool {
		return builtIn == (c.Origin == BuiltIn) && strings.EqualFold(NameOf(other), NameOf(s)) && bytes.Equal(other.Files().Text, s.Files().Text)
	})
}

// NameOf returns what a link calls a lesson: its file's name, without the extension.
func NameOf(s *scenario.Scenario) string {
	if name, ok := s.BuiltIn(); ok {
		return name
	}
	return lobby.CleanText(s.Files().Stem(), maxName)
}

// Find returns the first lesson in some courses that has a name, in any letter case and with or without its extension; or nil.
func Find(name string, courses ...Course) *scenario.Scenario {
	name = lobby.CleanText(name, maxName)
	for _, c := range courses {
		for _, s := range c.Lessons {
			if strings.EqualFold(name, NameOf(s)) || strings.EqualFold(name, NameOf(s)+extension) {
				return s
			}
		}
	}
	return nil
}

// FaultOf returns why the lesson of some name was left out, or "" if no such file was.
func (c Course) FaultOf(name string) string {
	file := strings.TrimSuffix(strings.ToLower(name), extension) + extension + ":"
	if i := slices.IndexFunc(c.Faults, func(fault string) bool { return strings.HasPrefix(strings.ToLower(fault), file) }); i >= 0 {
		return c.Faults[i]
	}
	return ""
}
