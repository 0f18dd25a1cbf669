package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/pflag"
)

const helpWidth = 100 // columns

func (c Command) help(path string, flags *pflag.FlagSet) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n\nUsage:\n  %s ", c.Summary, strings.TrimSpace(path+" "+c.Argument))
	if c.Needs != "" {
		value, _ := pflag.UnquoteUsage(flags.Lookup(c.Needs))
		fmt.Fprintf(&b, "--%s %s ", c.Needs, strings.ToUpper(value))
	}
	if len(c.Subcommands) == 0 {
		b.WriteString("[flags]\n")
	} else {
		b.WriteString("COMMAND [flags]\n\nCommands:\n")
		table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
		for _, sub := range c.Subcommands {
			fmt.Fprintf(table, "  %s\t%s\n", sub.Name, sub.Summary)
		}
		_ = table.Flush() // a Builder cannot fail
	}

	fmt.Fprintf(&b, "\nFlags:\n%s\nExamples:\n", flags.FlagUsagesWrapped(helpWidth))
	program, _, _ := strings.Cut(path, " ")
	for line := range strings.Lines(strings.TrimSpace(c.Examples)) {
		_, args, _ := strings.Cut(strings.TrimSpace(line), " ")
		fmt.Fprintf(&b, "  %s\n", strings.TrimSpace(program+" "+args))
	}
	if len(c.Subcommands) > 0 {
		fmt.Fprintf(&b, "\nSee '%s COMMAND --help' for the flags of a command.\n", path)
	}
	return b.String()
}
