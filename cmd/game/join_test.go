package main

import (
	"errors"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"example.com/headstart/assets"
	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/cli"
	"example.com/headstart/internal/course"
	"example.com/headstart/internal/launch"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/render"
)

// lessonHost returns the address of a host that runs a built-in lesson.
func lessonHost(t *testing.T, name string, turns knob.Turns) string {
	t.Helper()
	lesson, err := knob.Load(name)
	launchtest.Check(t, err)
	options := online.HostOptions{Options: host.Options{Address: "127.0.0.1:0"}, Scenario: lesson}
	launchtest.Check(t, (&course.Teacher{Running: lesson, Override: turns.Apply, Logger: slog.Default()}).Serve(&options.Options))
	h, err := online.Listen(options)
	launchtest.Check(t, err)
	served := make(chan error)
	go func() { served <- h.Serve(t.Context()) }()
	t.Cleanup(func() { launchtest.Check(t, <-served) })
	return h.Addr().String()
}

func follow(t *testing.T, address string, flags ...string) *render.Session {
	t.Helper()
	s, err := starterWith(t, flags...).Join(t.Context(), render.Login{Address: address})
	launchtest.Check(t, err)
	closeAtEnd(t, s)
	return s
}

func TestEachPupilGetsTheLessonItsLinkAndASwitchOfTheirOwn(t *testing.T) {
	address := lessonHost(t, "lag-compensation", nil)
	ada, bo := follow(t, address), follow(t, address)
	for _, s := range []*render.Session{ada, bo} {
		if course.NameOf(s.Scenario) != "lag-compensation" || s.Link.Conditions() != (link.Conditions{RTT: 350 * time.Millisecond}) || s.Client.Frame().Player != 1 {
			t.Fatalf("player %d has %s, on %+v", s.Client.Frame().Player, s.Scenario.Name(), s.Link.Conditions())
		}
	}
	flipped := knob.Default().Sync
	flipped.LagComp = false
	launchtest.Check(t, ada.Local.SetSync(game.DefaultTickRate, flipped))
	for deadline := time.Now().Add(time.Minute); ada.Client.Frame().Sync.LagComp; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the switch did nothing")
		}
	}
	if !bo.Client.Frame().Sync.LagComp {
		t.Error("one pupil flipped another's switch")
	}

	var unset launch.Flags
	unset.Register(pflag.NewFlagSet("lab", pflag.ContinueOnError))
	lab, err := unset.Open(link.Conditions{})
	launchtest.Check(t, err)
	s, err := lab.Join(t.Context(), address, launch.Login{})
	launchtest.Check(t, err)
	defer s.Close()
	if s.Client.Frame().Player != 1 || s.Link.Conditions() != (link.Conditions{}) {
		t.Errorf("the lab is player %d, on %+v", s.Client.Frame().Player, s.Link.Conditions())
	}
}

func TestTheHostThenTheLinkThenTheFlagsHaveTheirSayOverALesson(t *testing.T) {
	address := lessonHost(t, "first-move", knob.Turns{knob.RoundTrip: 10, knob.Jitter: 1, knob.Loss: 1})
	s := follow(t, address+"?rtt=20&jitter=2&snapshot-rate=5", "--rtt", "30")
	want := link.Conditions{RTT: 30 * time.Millisecond, Jitter: 2 * time.Millisecond, Loss: 0.01}
	if got := s.Link.Conditions(); got != want || s.Client.Frame().Sync.SnapshotRate != 5 {
		t.Errorf("the link is %+v, and the host has %+v", got, s.Client.Frame().Sync)
	}
}

func TestOpenToOthersHandsOutTheFolderAndALinkNamesALesson(t *testing.T) {
	text, _ := assets.Scenario("send-threshold")
	folder := filepath.Dir(launchtest.File(t, "2 Fewer bytes.toml", string(text)))
	board, err := scenario.LoadMap("crossroads")
	launchtest.Check(t, err)
	teacher, err := starterWith(t, "--lessons", folder).Share(t.Context(), render.Login{Address: "127.0.0.1:0"}, render.Match{Setup: &game.Setup{Map: board, Teams: []game.Team{1, 2}}})
	launchtest.Check(t, err)
	closeAtEnd(t, teacher)
	address := teacher.Invitations[0]

	if s := follow(t, address+"?rtt=5"); !s.Client.Lobby().Open || len(s.Lessons.Lessons) != 1 || s.Link.Conditions().RTT != 5*time.Millisecond {
		t.Errorf("in the lobby there are %+v, on %+v", s.Lessons, s.Link.Conditions())
	}
	if s := follow(t, address+"?lesson=2+fewer+bytes"); s.Scenario != s.Lessons.Lessons[0] || s.Page == "" {
		t.Errorf("the link led to %s, at %q", s.Scenario.Name(), s.Page)
	}
	_, err = starterWith(t).Join(t.Context(), render.Login{Address: address + "?lesson=3"})
	if !errors.As(err, new(noLessonError)) {
		t.Fatalf("a link to no lesson: %v", err)
	}
	launchtest.WantMention(t, err.Error(), `"3"`, "2 Fewer bytes, first-move")

	for _, open := range []*scenario.Scenario{course.Folder{Path: folder}.Read().Lessons[0], course.Standard().Lessons[1]} {
		teacher.Lead(open)
		if s := follow(t, address); s.Scenario == nil || course.NameOf(s.Scenario) != course.NameOf(open) {
			t.Errorf("a pupil did not get %s, which the teacher has open", open.Name())
		}
	}
	if teacher.Lead(nil); follow(t, address).Scenario != nil {
		t.Error("a pupil got a lesson that the teacher has left")
	}
}

func TestALinkToABuiltInLessonNeedsNoHost(t *testing.T) {
	if s := follow(t, "?scenario=snap&rtt=10"); course.NameOf(s.Scenario) != "snap" || s.Link.Conditions().RTT != 10*time.Millisecond {
		t.Errorf("the link led to %s, on %+v", s.Scenario.Name(), s.Link.Conditions())
	}
}

func TestThePagesLinkToALessonSetsNoLaterMatch(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	f := flags{query: cli.Query{Scenario: "snap", Turns: knob.Turns{knob.RoundTrip: 10}}}
	f.register(pflag.NewFlagSet("page", pflag.ContinueOnError))
	options, _, err := f.open(link.Conditions{})
	launchtest.Check(t, err)
	lesson, err := options.Host.Join(t.Context(), render.Login{})
	launchtest.Check(t, err)
	closeAtEnd(t, lesson)
	later, err := options.Host.Join(t.Context(), render.Login{Address: "?scenario=sandbox"})
	launchtest.Check(t, err)
	closeAtEnd(t, later)
	if first, then := lesson.Link.Conditions().RTT, later.Link.Conditions().RTT; first != 10*time.Millisecond || then == first {
		t.Errorf("the lesson has %v, and the next match %v", first, then)
	}
}

func TestALinkThatSaysNotToJoinJoinsNothing(t *testing.T) {
	for _, address := range []string{"?rtt=200", lessonHost(t, "snap", nil) + "?join=off"} {
		if _, err := starterWith(t).Join(t.Context(), render.Login{Address: address}); err == nil || !strings.Contains(err.Error(), "joins no host") {
			t.Errorf("%s: %v", address, err)
		}
	}
}
