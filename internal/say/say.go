// Package say gives the game's words in the player's language. They are kept in
// assets/messages, in a folder for each language and a file for each area of the game.
package say

import (
	"fmt"
	"path"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/pelletier/go-toml/v2"

	"example.com/headstart/assets"
)

// ID names a message by its file and its key: "common.back". Write one out whole,
// so that the tests can tell which messages are used.
type ID string

// Catalog is all of one language's messages. Each is a format for package fmt.
type Catalog struct {
	language Language
	Messages map[ID]string
}

var (
	english = sync.OnceValue(func() *Catalog {
		c, err := read(English)
		if err != nil {
			panic(err) // the files are part of the program
		}
		return c
	})
	chosen atomic.Pointer[Catalog]
)

func current() *Catalog {
	if c := chosen.Load(); c != nil {
		return c
	}
	return english()
}

// Current returns the language in use. A process has one window, and so one language.
func Current() Language { return current().language }

// Use makes this the language.
func (c *Catalog) Use() { chosen.Store(c) }

// Use changes the language.
func Use(l Language) error {
	c, err := Load(l)
	if err == nil {
		c.Use()
	}
	return err
}

// format returns a message. English stands in where a page has messages from another build.
func format(id ID) (string, bool) {
	message, ok := current().Messages[id]
	if !ok {
		message, ok = english().Messages[id]
	}
	return message, ok
}

// Text returns a message, filled in as by [fmt.Sprintf].
func Text(id ID, values ...any) string {
	message, ok := format(id)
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
	if _, ok := current().Messages[id+"_one"]; ok && n == 1 {
		id += "_one"
	}
	return Text(id, append([]any{n}, values...)...)
}

// read returns the messages of a language that is built in.
func read(l Language) (*Catalog, error) {
	dir := path.Join("messages", string(l))
	areas, err := assets.Messages.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("there are no messages for the language %q: %w", l, err)
	}
	c := &Catalog{l, map[ID]string{}}
	for _, area := range areas {
		name := path.Join(dir, area.Name())
		text, err := assets.Messages.ReadFile(name)
		if err != nil {
			return nil, err
		}
		var messages map[string]string
		if err := toml.Unmarshal(text, &messages); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for key, message := range messages {
			c.Messages[ID(strings.TrimSuffix(area.Name(), "toml")+key)] = message
		}
	}
	return c, nil
}
