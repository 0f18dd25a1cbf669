// Package say gives the game's words in the player's language. They are kept in
// assets/messages, in a folder for each language and a file for each area of the game.
package say

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/pelletier/go-toml/v2"

	"example.com/headstart/assets"
)

// Language is the name of a folder of messages.
type Language string

// The languages.
const (
	English Language = "en"
	Chinese Language = "zh" // Simplified
)

// Languages lists them all.
var Languages = []Language{English, Chinese}

// ID names a message by its file and its key: "common.back". Write one out whole,
// so that the tests can tell which messages are used.
type ID string

// catalog is all of one language's messages. Each is a format for package fmt.
type catalog struct {
	language Language
	messages map[ID]string
}

var (
	english = sync.OnceValue(func() *catalog {
		c, err := read(assets.Messages, English)
		if err != nil {
			panic(err) // the files are part of the program
		}
		return c
	})
	chosen atomic.Pointer[catalog]
)

func current() *catalog {
	if c := chosen.Load(); c != nil {
		return c
	}
	return english()
}

// Current returns the language in use. A process has one window, and so one language.
func Current() Language { return current().language }

// Use changes the language.
func Use(l Language) error {
	c, err := read(assets.Messages, l)
	if err == nil {
		chosen.Store(c)
	}
	return err
}

// Text returns a message, filled in as by [fmt.Sprintf].
func Text(id ID, values ...any) string {
	message, ok := current().messages[id]
	if !ok {
		return string(id)
	}
	if !strings.Contains(message, "%") {
		return message
	}
	return fmt.Sprintf(message, values...)
}

// Count is [Text] for a message whose first value is a number of things. A language
// that has another form for one thing keeps it under the same key with "_one" added.
func Count(id ID, n int, values ...any) string {
	if _, ok := current().messages[id+"_one"]; ok && n == 1 {
		id += "_one"
	}
	return Text(id, append([]any{n}, values...)...)
}

func read(files fs.FS, l Language) (*catalog, error) {
	dir := path.Join("messages", string(l))
	areas, err := fs.ReadDir(files, dir)
	if err != nil {
		return nil, fmt.Errorf("there are no messages for the language %q: %w", l, err)
	}
	c := &catalog{l, map[ID]string{}}
	for _, area := range areas {
		name := path.Join(dir, area.Name())
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		var messages map[string]string
		if err := toml.Unmarshal(text, &messages); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for key, message := range messages {
			c.messages[ID(strings.TrimSuffix(area.Name(), "toml")+key)] = message
		}
	}
	return c, nil
}
