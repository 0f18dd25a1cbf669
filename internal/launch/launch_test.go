package launch

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
	"go.uber.org/goleak"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/net/share"
)

func TestLocalPlayObeysTheFlagsAndLeavesNothingRunning(t *testing.T) {
	defer goleak.VerifyNone(t)
	log := filepath.Join(t.TempDir(), "frames.jsonl")
	var flags Flags
	set := pflag.NewFlagSet("game", pflag.ContinueOnError)
	flags.Register(set)
	launchtest.Check(t, set.Parse([]string{"--rtt", "10", "--prediction", "off", "--frame-log", log}))
	sandbox, err := scenario.Load("sandbox")
	launchtest.Check(t, err)

	launcher, err := flags.Open(link.Conditions{RTT: 150 * time.Millisecond})
	launchtest.Check(t, err)
	settings, err := launcher.Settings(sandbox)
	launchtest.Check(t, err)
	var session *Session
	var view *online.View
	for range 2 {
		session, err = launcher.Local(t.Context(), online.HostOptions{Scenario: sandbox}, settings)
		launchtest.Check(t, err)
		view = session.Client.Frame()
		launcher.OnFrame(view)
		launchtest.Check(t, session.Close())
	}
	launchtest.Check(t, launcher.Close())

	if rtt := session.Link.Conditions().RTT; rtt != 10*time.Millisecond || view.Predicting {
		t.Errorf("round trip %v, predicting %t; want what the flags say", rtt, view.Predicting)
	}
	if frames := launchtest.ReadLog(t, log); len(frames) != 2 || len(frames[0].Units) != len(view.Units) {
		t.Errorf("the log holds %+v, want a frame of each match", frames)
	}
}

func open(t *testing.T, args ...string) *Launcher {
	t.Helper()
	var flags Flags
	set := pflag.NewFlagSet("game", pflag.ContinueOnError)
	flags.Register(set)
	launchtest.Check(t, set.Parse(args))
	launcher, err := flags.Open(link.Conditions{})
	launchtest.Check(t, err)
	return launcher
}

func TestLocalPlayOpensNoSocket(t *testing.T) {
	sockets := func() (n int) {
		files, _ := filepath.Glob("/proc/self/fd/*")
		if len(files) == 0 {
			t.Skip("this system does not list a process's open files")
		}
		for _, file := range files {
			if target, _ := os.Readlink(file); strings.HasPrefix(target, "socket:") {
				n++
			}
		}
		return n
	}
	sandbox, err := scenario.Load("sandbox")
	launchtest.Check(t, err)
	before := sockets()
	session, err := open(t).Local(t.Context(), online.HostOptions{Scenario: sandbox}, knob.Default())
	launchtest.Check(t, err)
	if opened := sockets() - before; opened != 0 {
		t.Errorf("%d sockets were opened", opened)
	}
	launchtest.Check(t, session.Close())
}

// openHost hosts on loopback, and returns the host's address.
func openHost(t *testing.T, password string) string {
	t.Helper()
	board, err := scenario.LoadMap("crossroads")
	launchtest.Check(t, err)
	options := online.HostOptions{
		Options: host.Options{Address: "127.0.0.1:0"},
		Setup:   &game.Setup{Map: board, Teams: []game.Team{1, 2}},
	}
	session, _, err := open(t).Share(t.Context(), options, share.Options{}, Login{Password: password})
	launchtest.Check(t, err)
	t.Cleanup(func() { launchtest.Check(t, session.Close()) })
	return session.Host.Addr().String()
}

func keepSettingsUnder(t *testing.T, dir string) {
	t.Helper()
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, dir)
	}
}

func TestThePasswordComesFromTheFlagOrElseTheEnvironment(t *testing.T) {
	keepSettingsUnder(t, t.TempDir())
	address := openHost(t, "swordfish")
	t.Setenv(cli.PasswordVariable, "swordfish")
	join := func(l *Launcher) (*Session, error) { return l.Join(t.Context(), address, l.login) }
	session, err := join(open(t))
	launchtest.Check(t, err)
	launchtest.Check(t, session.Close())
	if _, err := join(open(t, "--password", "trout")); !errors.Is(err, client.ErrPassword) {
		t.Errorf("with the wrong password in the flag: %v", err)
	}
}

func TestHostingAndJoiningNeedNoSettingsFolder(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	launchtest.Check(t, os.WriteFile(file, nil, 0o600))
	for _, dir := range []string{file, ""} {
		keepSettingsUnder(t, dir)
		session, err := open(t).Join(t.Context(), openHost(t, ""), Login{})
		launchtest.Check(t, err)
		launchtest.Check(t, session.Close())
	}
}
