package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

const helpWidth = 100 // columns

func (c Command) help(path string, flags *pflag.FlagSet) string {
	usage := path + " [flags]"
	if len(c.Subcommands) > 0 {
		usage = path + " COMMAND [flags]"
	}
	var b strings.Builder
	fmt.Fprintln(&b, cmp.Or(c.Summary, path))
	section(&b, "Usage", cmp.Or(c.Usage, usage))
	section(&b, "Commands", c.commandList())
	fmt.Fprintf(&b, "\nFlags:\n%s", flags.FlagUsagesWrapped(helpWidth))
	section(&b, "Examples", c.Examples)
	if len(c.Subcommands) > 0 {
		fmt.Fprintf(&b, "\nSee '%s COMMAND --help' for the flags of a command.\n", path)
	}
	return b.String()
}

func (c Command) commandList() string {
	width := 0
	for _, sub := range c.Subcommands {
		width = max(width, len(sub.Name))
	}
	var b strings.Builder
	for _, sub := range c.Subcommands {
		fmt.Fprintf(&b, "%-*s  %s\n", width, sub.Name, sub.Summary)
	}
	return b.String()
}

// section writes text under a title, evenly indented however the source had it.
// It writes nothing if there is no text.
func section(b *strings.Builder, title, text string) {
	text = strings.TrimSpace(text)
	if text == "" {
		return
	}
	fmt.Fprintf(b, "\n%s:\n", title)
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			b.WriteString("  " + line)
		}
		b.WriteByte('\n')
	}
}
