// Package cli is what the commands share: flags, help, signals and exit codes.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"
)

// Command is a program or one of its subcommands. It takes flags and, if it names one, an argument.
type Command struct {
	Name     string // a program's gives way to that of its file, in Examples too
	Summary  string // one line
	Examples string // lines to type, each from the program's name on
	Needs    string // the flag that it cannot run without, if any
	Argument string // what that is, such as FILE. It is the flag set's Arg(0)

	// Flags, if not nil, declares the command's flags.
	Flags func(*pflag.FlagSet)
	// Run does the work, and winds it up when ctx is cancelled. It may be nil if
	// there are subcommands.
	Run         func(ctx context.Context) error
	Subcommands []Command
}

// Execute is [Main] without the process: args follow the program's name, and
// cancelling ctx stands for a signal.
func Execute(ctx context.Context, cmd Command, args []string, stdout, stderr io.Writer) ExitCode {
	err := cmd.execute(ctx, cmd.Name, args, stdout)
	interrupted := ctx.Err() != nil
	if err == nil || interrupted && (errors.Is(err, ctx.Err()) || errors.Is(err, context.Cause(ctx))) {
		return ExitOK
	}
	fmt.Fprintf(stderr, "%s: %v\n", cmd.Name, err)
	if interrupted {
		return ExitOK // it stopped as asked, though what went wrong on the way is worth saying
	}
	return exitCodeOf(err)
}

// execute parses args and acts on them. path is the words that led here, such as "lab run".
func (c Command) execute(ctx context.Context, path string, args []string, stdout io.Writer) error {
	flags := pflag.NewFlagSet(path, pflag.ContinueOnError)
	flags.SortFlags = false
	flags.SetInterspersed(len(c.Subcommands) == 0) // what follows a subcommand is its own
	if c.Flags != nil {
		c.Flags(flags)
	}
	wantHelp := flags.BoolP("help", "h", false, "show this help")
	wantVersion := flags.Bool("version", false, "show the version")
	arguments := len(strings.Fields(c.Argument))

	switch err := flags.Parse(args); {
	case err != nil:
		return misuse(path, err)
	case *wantHelp:
		_, err := io.WriteString(stdout, c.help(path, flags))
		return err
	case *wantVersion:
		program, _, _ := strings.Cut(path, " ")
		_, err := fmt.Fprintln(stdout, program, buildVersion())
		return err
	case flags.NArg() < arguments:
		return misuse(path, fmt.Errorf("a %s is needed", c.Argument))
	case flags.NArg() == arguments && c.Needs != "" && flags.Lookup(c.Needs).Value.String() == "":
		_, purpose := pflag.UnquoteUsage(flags.Lookup(c.Needs))
		return BadInput(fmt.Errorf("--%s is needed: %s", c.Needs, purpose))
	case flags.NArg() == arguments && c.Run != nil:
		return c.Run(ctx)
	case flags.NArg() == 0:
		return misuse(path, fmt.Errorf("a command is needed: choose from %s", c.choices()))
	case len(c.Subcommands) == 0:
		return misuse(path, fmt.Errorf("unexpected argument %q", flags.Arg(arguments)))
	}
	for _, sub := range c.Subcommands {
		if sub.Name == flags.Arg(0) {
			return sub.execute(ctx, path+" "+sub.Name, flags.Args()[1:], stdout)
		}
	}
	return misuse(path, fmt.Errorf("unknown command %q: choose from %s", flags.Arg(0), c.choices()))
}

func (c Command) choices() string {
	names := make([]string, len(c.Subcommands))
	for i, sub := range c.Subcommands {
		names[i] = sub.Name
	}
	return strings.Join(names, ", ")
}

// misuse points to the help and does not print it, which would bury the cause.
func misuse(path string, cause error) error {
	return BadInput(fmt.Errorf("%w (see '%s --help')", cause, path))
}
