package launch

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/spf13/pflag"
	"go.uber.org/goleak"

	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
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
	settings, err := launcher.Settings(sandbox, set)
	launchtest.Check(t, err)
	var session *Session
	var view *client.View
	for range 2 {
		session, err = launcher.Local(t.Context(), host.Options{Scenario: sandbox}, settings)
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
