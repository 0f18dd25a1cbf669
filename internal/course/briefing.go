package course

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"slices"

	"example.com/headstart/assets"
	"example.com/headstart/game"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/say"
	"example.com/headstart/net/lobby"
)

// Briefing is what a host hands to each pupil. They play a lesson on a host in their own
// process, so that each has every switch, and none can spoil another's.
type Briefing struct {
	Course Course
	// Running is the lesson that the host runs, or nil. Unless it is built in, it is in the Course.
	Running *scenario.Scenario
	// Settings is what the host's flags change in that lesson, as a link's query.
	Settings string
}

const (
	// maxEntries has room for a full folder, the few faults that are no file's, and one entry of each other sort.
	maxEntries = MaxFiles + 8
	// maxUnpacked has room for the names and faults too, at four bytes a character.
	maxUnpacked = MaxBytes + game.MaxKindsFile + maxEntries*4*(maxFault+maxName)
)

// pack returns the bytes of a briefing whose lessons are played with some table of units.
func (b *Briefing) pack(kinds *game.Kinds) []byte {
	var plain []byte
	put := func(s entrySort, f scenario.Files) { plain = appendEntry(plain, s, f) }
	if kinds != game.BuiltinKinds() {
		put(unitsEntry, scenario.Files{Text: []byte(kinds.Text())})
	}
	if b.Running != nil {
		put(settingsEntry, scenario.Files{Text: []byte(b.Settings)})
		if name, ok := b.Running.BuiltIn(); ok {
			put(builtInEntry, scenario.Files{Name: name})
		}
	}
	for _, s := range b.Course.Lessons {
		if s == b.Running {
			put(runningEntry, s.Files())
		} else {
			put(lessonEntry, s.Files())
		}
	}
	for _, fault := range b.Course.Faults {
		put(faultEntry, scenario.Files{Text: []byte(fault)})
	}
	if plain == nil {
		return nil
	}
	return deflate(plain)
}

// Unpack reads a briefing that anyone may have sent. No bytes at all are one with no lessons.
func Unpack(packed []byte) (Briefing, error) {
	b := Briefing{Course: Course{Origin: FromHost}}
	if len(packed) == 0 {
		return b, nil
	}
	plain, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), maxUnpacked+1))
	if err != nil || len(plain) > maxUnpacked {
		return Briefing{}, say.Error("query.malformed")
	}
	kinds := game.BuiltinKinds()
	for entries := 0; len(plain) > 0; entries++ {
		s, f, rest, ok := cutEntry(plain)
		if plain = rest; !ok || entries == maxEntries {
			return Briefing{}, say.Error("query.malformed")
		}
		if f.Name = lobby.CleanText(f.Name, maxName); s == unitsEntry {
			kinds, err = game.ParseKinds("units", f.Text)
		} else {
			err = b.take(s, f, kinds)
		}
		if err != nil {
			return Briefing{}, say.Error("query.unplayable", lobby.CleanText(err.Error(), maxFault))
		}
	}
	return b, nil
}

func (b *Briefing) take(s entrySort, f scenario.Files, kinds *game.Kinds) (err error) {
	switch s {
	case settingsEntry:
		b.Settings = string(f.Text)
	case lessonEntry:
		b.Course.add(f.Parse(kinds))
	case runningEntry:
		if b.Running, err = f.Parse(kinds); err == nil {
			err = b.Course.admit(b.Running)
		}
		b.Course.add(b.Running, err)
	case builtInEntry:
		if !slices.Contains(assets.LessonNames(), f.Name) { // any other name would be taken for a path
			return fmt.Errorf("this build has no lesson called %.40q", f.Name)
		}
		b.Running, err = knob.LoadWith(f.Name, kinds)
	case faultEntry:
		b.Course.fault(string(f.Text))
	default:
		err = fmt.Errorf("an entry of the unknown sort %d", s)
	}
	return err
}
