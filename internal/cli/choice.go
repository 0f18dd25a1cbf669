package cli

import (
	"errors"
	"slices"
	"strings"
)

// Choice is a flag's value that is one of a few words. The words are indexed by value.
type Choice[T ~uint8] struct {
	Value T
	Words []string
}

// Set implements pflag.Value.
func (c *Choice[T]) Set(text string) error {
	i := slices.Index(c.Words, strings.ToLower(strings.TrimSpace(text)))
	if i < 0 {
		return errors.New("want one of " + strings.Join(c.Words, ", "))
	}
	c.Value = T(i)
	return nil
}

func (c *Choice[T]) String() string { return c.Words[c.Value] }

// Type names the value in help.
func (c *Choice[T]) Type() string { return strings.Join(c.Words, "|") }
