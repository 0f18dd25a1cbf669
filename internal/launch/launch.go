// Package launch turns the flags that the window and the lab share into a connected client.
package launch

import (
	"fmt"

	"github.com/spf13/pflag"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/launch/jsonlog"
	"example.com/headstart/net/link"
	"example.com/headstart/predict"
)

// Flags are the flags of any client.
type Flags struct {
	// Connect is one host's address or join string, or several with commas between.
	Connect string
	// Name is what other players see.
	Name       string
	password   string
	prediction cli.Switch
	following  cli.Choice[online.Following]
	mending    cli.Choice[predict.Mending]
	frameLog   string
	link       cli.LinkFlags
}

// Register declares the flags.
func (f *Flags) Register(set *pflag.FlagSet) {
	f.prediction = true
	set.StringVar(&f.Connect, "connect", "", "join the host at this `address` or join string (port 7777 unless given); of several, with commas between, the nearest that has room")
	set.StringVar(&f.Name, "name", "", "the `name` that other players see")
	set.StringVar(&f.password, "password", "", PasswordUsage)
	set.Var(&f.prediction, "prediction", "whether own units move before the host has answered")
	f.following.Words = []string{online.Linear: "linear", online.Spline: "spline", online.Route: "route", online.Reckon: "reckon"}
	set.Var(&f.following, "remote", "how other players' units are drawn: three ways to interpolate, or dead reckoning")
	f.mending.Words = []string{
		predict.MendAuto: "auto", predict.MendJump: "jump", predict.MendSpline: "spline", predict.MendSecondOrder: "second-order",
	}
	set.Var(&f.mending, "mend", "how dead reckoning puts a wrong guess right")
	set.StringVar(&f.frameLog, "frame-log", "", "write every frame to this `file`, as JSON Lines")
	f.link.Register(set)
}

// PasswordUsage describes a client's --password.
const PasswordUsage = "the `password` of the host at --connect; also read from $" + cli.PasswordVariable

// Login returns who the flags say is joining the host at Connect.
func (f *Flags) Login() Login { return Login{f.Name, cli.Password(f.password)} }

// Launcher starts the sessions of one run, which share its flags and its frame log.
// Its methods may be called from any goroutine.
type Launcher struct {
	flags      *Flags
	conditions link.Conditions   // of the link to a host in this process
	remote     link.Conditions   // of any other: clean, unless the flags say otherwise
	log        *jsonlog.FrameLog // nil for none
}

// Open reads and creates the files that the flags name. Its links to a local
// host have the given conditions, unless the flags say otherwise.
func (f *Flags) Open(conditions link.Conditions) (l *Launcher, err error) {
	if f.Connect != "" {
		if err := CheckAddresses(f.Connect); err != nil {
			return nil, cli.BadInput(fmt.Errorf("--connect: %w", err))
		}
	}
	l = &Launcher{flags: f}
	if l.conditions, err = f.link.Conditions(conditions); err != nil {
		return nil, err
	}
	if l.remote, err = f.link.Conditions(link.Conditions{}); err != nil {
		return nil, err
	}
	if f.frameLog != "" {
		if l.log, err = createFrameLog(f.frameLog); err != nil {
			return nil, cli.BadInput(err)
		}
	}
	return l, nil
}

// OnFrame is to be called with every view.
func (l *Launcher) OnFrame(v *online.View) {
	if l.log != nil && v != nil {
		l.log.Write(v)
	}
}

// Close flushes the frame log.
func (l *Launcher) Close() error {
	if l.log == nil {
		return nil
	}
	return l.log.Close()
}
