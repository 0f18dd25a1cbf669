package cli

import (
	"path/filepath"
	"strings"
)

// installedAt returns c under the name of the file that it was started from, so
// that its help and its errors say what the user would have to type.
func (c Command) installedAt(file string) Command {
	if file == "" {
		return c
	}
	name := filepath.Base(file)
	if ext := filepath.Ext(name); strings.EqualFold(ext, ".exe") {
		name = strings.TrimSuffix(name, ext)
	}
	c = c.reworded(c.Name, name)
	c.Name = name
	return c
}

// reworded changes the first word of each line of usage and examples, in c and its subcommands.
func (c Command) reworded(from, to string) Command {
	reword := func(text string) string {
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			line = strings.TrimSpace(line)
			if first, _, _ := strings.Cut(line, " "); first == from {
				lines[i] = to + line[len(from):]
			}
		}
		return strings.Join(lines, "\n")
	}
	c.Usage, c.Examples = reword(c.Usage), reword(c.Examples)
	subcommands := make([]Command, len(c.Subcommands))
	for i, sub := range c.Subcommands {
		subcommands[i] = sub.reworded(from, to)
	}
	c.Subcommands = subcommands
	return c
}
