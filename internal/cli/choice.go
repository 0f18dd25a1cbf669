package cli

import (
	"errors"
	"slices"
	"strings"
)

// Choice is a flag's value that is one of a few words. Unlike a boolean flag, a choice
// of on or off always takes a word, so "--prediction off" means what it says.
type Choice struct {
	words  []string
	chosen string
}

// OneOf returns a choice whose default is the first word.
func OneOf(words ...string) *Choice { return &Choice{words, words[0]} }

// Set implements pflag.Value.
func (c *Choice) Set(text string) error {
	if !slices.Contains(c.words, fold(text)) {
		return errors.New("want " + strings.Join(c.words, " or "))
	}
	c.chosen = fold(text)
	return nil
}

func (c *Choice) String() string { return c.chosen }

// Type names the value in help.
func (c *Choice) Type() string { return strings.Join(c.words, "|") }
