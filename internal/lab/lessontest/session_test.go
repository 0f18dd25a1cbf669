package lessontest

import (
	"context"
	"net"
	"slices"
	"testing"
	"time"

	"github.com/quic-go/quic-go/testutils/simnet"
	"go.uber.org/goleak"

	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/lab/autoplay"
	"example.com/headstart/internal/launch"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	ms        = time.Millisecond
	frameTime = time.Second / 60
)

// session is one lesson, with the loop that a window would run around it.
type session struct {
	t        *testing.T
	name     string
	scenario *scenario.Scenario
	lesson   scenario.Lesson
	settings knob.Settings
	lever    knob.Switch

	host   *host.Host
	link   *link.Link
	client *online.Client
	truth  truth

	view   *online.View // the latest
	script *scenario.Script
}

// load readies a lesson. Its settings may be changed before it is started.
func load(t *testing.T, name string) *session {
	t.Helper()
	s := &session{t: t, name: name, settings: knob.Default()}
	var err error
	s.scenario, err = knob.Load(name)
	check(t, err)
	check(t, s.settings.Adopt(s.scenario))
	s.lesson, _ = s.scenario.Lesson()
	s.settings.Tuning.Inspect = s.lesson.Inspector
	s.lever, err = knob.NewSwitch(s.lesson, s.settings)
	check(t, err)
	return s
}

// network carries packets in memory. Like UDP, it is silent about those that go nowhere.
type network struct{ simnet.PerfectRouter }

func (n *network) SendPacket(p simnet.Packet) error {
	_ = n.PerfectRouter.SendPacket(p)
	return nil
}

func (n *network) socket(port int) net.PacketConn {
	return simnet.NewBlockingSimConn(&net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port}, n)
}

// start plays up to the first frame. It must be called inside a synctest bubble.
func (s *session) start() {
	s.t.Helper()
	var wires network
	var err error
	s.host, err = online.Listen(online.HostOptions{
		Options:  host.Options{Socket: wires.socket(7777), Sync: launch.HostSync(s.settings.TickRate, s.settings.Sync)},
		Scenario: s.scenario, OnTick: s.truth.record,
	})
	check(s.t, err)
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- s.host.Serve(ctx) }()
	s.t.Cleanup(func() {
		stop()
		check(s.t, <-served)
	})

	s.link = link.New(s.settings.Link, 1)
	s.client, err = online.Dial(ctx, client.Options{
		Address: s.host.JoinString(s.host.Addr().String()), Link: s.link,
		Socket: func() net.PacketConn { return wires.socket(1) },
	})
	check(s.t, err)
	s.t.Cleanup(s.client.Close)
	s.settings.Tune(s.client)
	s.view, s.script = s.client.Frame(), s.scenario.Script(1)
}

// flip flips the switch of a lesson that is playing.
func (s *session) flip() {
	s.t.Helper()
	s.lever.Flip(&s.settings)
	s.link.Set(s.settings.Link)
	s.settings.Tune(s.client)
	check(s.t, s.host.SetSync(launch.HostSync(s.settings.TickRate, s.settings.Sync)))
}

// restart plays up to the first frame of the next match.
func (s *session) restart() {
	s.t.Helper()
	s.host.Restart()
	for old, deadline := s.view.Match, time.Now().Add(10*time.Second); s.view.Match == old; {
		if s.frame(); time.Now().After(deadline) {
			s.t.Fatal("the match has not started again")
		}
	}
	s.script = s.scenario.Script(1)
}

func (s *session) frame() {
	time.Sleep(frameTime)
	s.view = s.client.Frame()
	check(s.t, s.client.Err())
}

// playTo plays on until some time into the match, and returns what was seen on the way.
func (s *session) playTo(end time.Duration) *film {
	f := &film{truth: &s.truth}
	for s.view.Elapsed < end {
		autoplay.Click(s.client, s.script, s.view)
		s.frame()
		v := *s.view
		v.Units, v.Casts = slices.Clone(v.Units), slices.Clone(v.Casts)
		v.Ordered, v.Events = slices.Clone(v.Ordered), slices.Clone(v.Events)
		f.frames = append(f.frames, frame{&v, s.truth.latest()})
	}
	return f
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
