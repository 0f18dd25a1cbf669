// Package launch turns the flags that the window and the lab share into a connected client.
package launch

import (
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"sync/atomic"

	"github.com/spf13/pflag"

	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/launch/jsonlog"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/link"
)

// Flags are the flags of any client.
type Flags struct {
	// Connect is one host's address or join string, or several with commas between.
	Connect string
	// Name is what other players see.
	Name string
	// Set is where the flags were declared. Those that turn a knob are read from it, by [Settle].
	Set *pflag.FlagSet

	password string
	socket   bool
	frameLog string
	link     cli.LinkFlags
}

// Register declares the flags.
func (f *Flags) Register(set *pflag.FlagSet) {
	set.StringVar(&f.Connect, "connect", "", "join the host at this `address` (port 7777 unless given), join string, page or invite link; of several, with commas between, the nearest that has room")
	set.StringVar(&f.Name, "name", "", "the `name` that other players see")
	set.StringVar(&f.password, "password", "", PasswordUsage)
	set.BoolVar(&f.socket, "websocket", false, "join by WebSocket even if UDP gets through; the host must serve its page")
	f.RegisterLocal(set)
}

// RegisterLocal is [Flags.Register] for a client that joins no host but its own.
func (f *Flags) RegisterLocal(set *pflag.FlagSet) {
	f.Set = set
	set.Var(cli.OneOf("on", "off"), "prediction", "whether own units move before the host has answered")
	set.Var(cli.OneOf(knob.Remote.Words...), "remote", "how other players' units are drawn: three ways to interpolate, or dead reckoning")
	set.Var(cli.OneOf(knob.Mend.Words...), "mend", "how dead reckoning puts a wrong guess right")
	set.StringVar(&f.frameLog, "frame-log", "", "write every frame to this `file`, as JSON Lines")
	f.link.Register(set)
}

// PasswordUsage describes a client's --password.
const PasswordUsage = "the `password` of the host at --connect; also read from $" + cli.PasswordVariable

// Login returns who the flags say is joining the host at Connect.
func (f *Flags) Login() Login { return Login{f.Name, cli.Password(f.password)} }

// Launcher starts the sessions of one run, which share its flags and its frame log.
// Its methods may be called from any goroutine. The zero value serves for
// [Launcher.Local], with no log and with links that have the same luck in every run.
type Launcher struct {
	// Replays has each client ask for the replays of its matches. Set it before any is started.
	Replays bool
	// Briefings likewise has each ask a host that it joins for its lessons.
	Briefings bool

	// These stand for the flags. A field of their type would have the linker keep
	// every method of a FlagSet, which is 100 kB of the page's download.
	login  Login
	socket bool
	settle func(knob.Settings, *scenario.Scenario) (knob.Settings, error)

	conditions link.Conditions // of the link to a host in this process
	log        *jsonlog.Log    // nil for none
	seed       atomic.Uint64   // of the last link
}

// Open checks the address and creates the log that the flags name. Its links to a local
// host have the given conditions, unless the flags say otherwise.
func (f *Flags) Open(conditions link.Conditions) (l *Launcher, err error) {
	if f.Connect != "" {
		if err := CheckAddresses(f.Connect); err != nil {
			return nil, cli.BadInput(fmt.Errorf("--connect: %w", err))
		}
	}
	l = &Launcher{login: f.Login(), socket: f.socket, settle: new(*f).settle, conditions: conditions}
	l.seed.Store(rand.Uint64())
	switch {
	case f.frameLog == "":
	case runtime.GOOS != "js":
		l.log, err = jsonlog.Create("frame log", f.frameLog)
	case f.frameLog == "console":
		l.log = jsonlog.New("frame log", os.Stdout)
	default:
		err = fmt.Errorf("the setting frame-log cannot be %.40q: a page can write it only to the console", f.frameLog)
	}
	return l, cli.BadInput(err)
}

// OnFrame is to be called with every view.
func (l *Launcher) OnFrame(v *online.View) {
	if l.log != nil && v != nil {
		l.log.WriteFrame(v)
	}
}

// Close flushes the frame log.
func (l *Launcher) Close() error {
	if l.log == nil {
		return nil
	}
	return l.log.Close()
}
