package cli

import (
	"errors"
	"slices"
	"strings"
)

// Choice is a flag's value that is one of a few words. It starts as the first.
type Choice struct {
	Words  []string
	chosen int
}

// Set implements pflag.Value.
func (c *Choice) Set(text string) error {
	i := slices.Index(c.Words, fold(text))
	if i < 0 {
		return errors.New("want one of " + strings.Join(c.Words, ", "))
	}
	c.chosen = i
	return nil
}

func (c *Choice) String() string { return c.Words[c.chosen] }

// Type names the value in help.
func (c *Choice) Type() string { return strings.Join(c.Words, "|") }
