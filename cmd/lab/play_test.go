package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"

	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
)

func TestMain(m *testing.M) { launchtest.Main(m, main) }

const errand = `group = [
  { name = "scout", player = 1, kind = "dart", at = [10.5, 20.5] },
  { player = 2, kind = "dart", at = [10.5, 40.5] },
]
order = [{ time = 0.2, group = "scout", do = "move", to = [11.5, 20.5] }]`

// server is a real host of errand, on loopback.
type server struct {
	*host.Host
	scenario, frameLog string
	stop               func()
}

func serve(t *testing.T) *server {
	t.Helper()
	s := &server{scenario: launchtest.File(t, "errand.toml", errand), frameLog: filepath.Join(t.TempDir(), "frames.jsonl")}
	loaded, err := scenario.Load(s.scenario)
	launchtest.Check(t, err)
	s.Host, err = online.Listen(online.HostOptions{Options: host.Options{Address: "127.0.0.1:0"}, Scenario: loaded})
	launchtest.Check(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- s.Serve(ctx) }()
	s.stop = sync.OnceFunc(func() {
		cancel()
		launchtest.Check(t, <-served)
	})
	t.Cleanup(s.stop)
	return s
}

func (s *server) play(t *testing.T, duration string) *launchtest.Process {
	t.Helper()
	return launchtest.Start(t, "play", "--connect", s.Addr().String(), "--scenario", s.scenario,
		"--frame-log", s.frameLog, "--duration", duration, "--rtt", "20")
}

func TestBadInputExitsWithTwoAndOneMessage(t *testing.T) {
	address := serve(t).Addr().String()
	wrong := launchtest.File(t, "wrong.toml", "\ncolour = 1\n")
	badKnob := launchtest.File(t, "knob.toml", "[netcode]\nprediction = 'maybe'\n")
	for name, c := range map[string]struct{ args, words []string }{
		"no command":      {nil, []string{"play", "--help"}},
		"unknown command": {[]string{"plya"}, []string{"plya", "play"}},
		"unknown flag":    {[]string{"play", "--conect", address}, []string{"--conect", "play --help"}},
		"no host":         {[]string{"play"}, []string{"--connect"}},
		"bad address":     {[]string{"play", "--connect", "127.0.0.1:port"}, []string{"--connect", "port"}},
		"bad switch":      {[]string{"play", "--connect", address, "--prediction", "maybe"}, []string{"on or off"}},
		"wrong netcode":   {[]string{"play", "--connect", address, "--scenario", badKnob}, []string{"knob.toml:2", "prediction"}},
		"wrong scenario":  {[]string{"play", "--connect", address, "--scenario", wrong}, []string{"wrong.toml:2", "colour"}},
		"unwritable log":  {[]string{"play", "--connect", address, "--frame-log", filepath.Join(wrong, "frames")}, []string{"frame log"}},
	} {
		t.Run(name, func(t *testing.T) { launchtest.Start(t, c.args...).WantFailure(2, c.words...) })
	}
}

func TestPlayEndsByItselfWithASummaryAndAFrameLog(t *testing.T) {
	s := serve(t)
	r := s.play(t, "100ms").WantSuccess()
	launchtest.WantMention(t, r.Stdout, "round trip", "corrections")
	if r.Stderr != "" {
		t.Errorf("standard error has %q, want nothing", r.Stderr)
	}
	if first := launchtest.ReadLog(t, s.frameLog)[0]; len(first.Units) != 2 {
		t.Errorf("the first frame is %+v, want both units", first)
	}
}

func TestPlayGivesTheOrdersAndASignalEndsItWithZero(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			s := serve(t)
			p := s.play(t, "1h")
			launchtest.AwaitText(t, s.frameLog, "[1,1,11.5000,20.5000,")
			p.Signal(signal)
			launchtest.WantMention(t, p.WantSuccess().Stdout, "last response")

			var ordered []int
			for _, frame := range launchtest.ReadLog(t, s.frameLog) {
				ordered = append(ordered, frame.Ordered...)
			}
			if !slices.Equal(ordered, []int{1}) {
				t.Errorf("the log lists %v as ordered, want unit 1 once", ordered)
			}
		})
	}
}

func TestAHostThatGoesAwayExitsWithOneAndAWholeLog(t *testing.T) {
	s := serve(t)
	p := s.play(t, "1h")
	launchtest.AwaitText(t, s.frameLog, "\n")
	s.stop()
	p.WantFailure(1, s.Addr().String(), "shutting down")
	launchtest.ReadLog(t, s.frameLog)
}

func TestPlayWarnsWhenItsSeatIsNotTheOneWithTheOrders(t *testing.T) {
	s := serve(t)
	first, err := online.Dial(t.Context(), client.Options{Address: s.JoinString(s.Addr().String())})
	launchtest.Check(t, err)
	defer first.Close()
	launchtest.WantMention(t, s.play(t, "0").WantSuccess().Stderr, "seat is taken")
}
