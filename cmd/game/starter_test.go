package main

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/launch/knob"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/render"
)

func starterWith(t *testing.T, args ...string) render.Host {
	t.Helper()
	for _, variable := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(variable, t.TempDir())
	}
	var f flags
	f.register(pflag.NewFlagSet("game", pflag.ContinueOnError))
	if err := f.Set.Parse(args); err != nil {
		t.Fatal(err)
	}
	options, _, err := f.open(link.Conditions{})
	if err != nil {
		t.Fatal(err)
	}
	return options.Host
}

func closeAtEnd(t *testing.T, s *render.Session) {
	t.Helper()
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
}

func TestALessonPlaysWithItsOwnSettingsWhateverTheFlags(t *testing.T) {
	lesson, err := knob.Load("first-move")
	if err != nil {
		t.Fatal(err)
	}
	s, err := starterWith(t, "--rtt", "30", "--jitter", "20", "--prediction", "off").Start(t.Context(), render.Match{Scenario: lesson, AsWritten: true})
	if err != nil {
		t.Fatal(err)
	}
	closeAtEnd(t, s)
	if got := s.Link.Conditions(); got.RTT != 400*time.Millisecond || got.Jitter != 0 || !s.Client.Frame().Predicting {
		t.Errorf("the link is %+v, and predicting %t", got, s.Client.Frame().Predicting)
	}
}

func TestWhoeverHostsHasTheHostsSwitchesAndNoSpectators(t *testing.T) {
	board, err := scenario.LoadMap("crossroads")
	if err != nil {
		t.Fatal(err)
	}
	s, err := starterWith(t).Share(t.Context(), render.Login{Address: "127.0.0.1:0"}, render.Match{Setup: &game.Setup{Map: board, Teams: []game.Team{1, 2}}})
	if err != nil {
		t.Fatal(err)
	}
	closeAtEnd(t, s)
	if s.Local == nil {
		t.Fatal("the host's switches are locked")
	}
	want := knob.Default().Sync
	want.LagComp = false
	if err := s.Local.SetSync(game.DefaultTickRate, want); err != nil {
		t.Fatal(err)
	}
	s.Client.Lobby().QuickMatch()
	s.Client.Lobby().SetReady(true)
	var view *online.View
	for deadline := time.Now().Add(time.Minute); view == nil || s.Client.Lobby().Room == nil; view = s.Client.Frame() {
		if time.Sleep(5 * time.Millisecond); time.Now().After(deadline) {
			t.Fatal("no match started")
		}
	}
	if room := s.Client.Lobby().Room; view.Sync != want || room.Watchable {
		t.Errorf("the host has %+v, and the room is %+v", view.Sync, room)
	}
}

func TestAMatchIsRecordedButNotALessonAndAFolderThatCannotBeMadeLosesNoGame(t *testing.T) {
	lesson, err := knob.Load("first-move")
	launchtest.Check(t, err)
	st := starterWith(t).(starter)
	play := func(m render.Match) (*render.Session, int) {
		s, err := st.Start(t.Context(), m)
		launchtest.Check(t, err)
		launchtest.Check(t, s.Close())
		files, _ := os.ReadDir(st.replays) // none, if it is missing
		return s, len(files)
	}
	if s, files := play(render.Match{Scenario: lesson, AsWritten: true}); s.Recorded || len(s.Unrecorded) > 0 || files != 0 {
		t.Errorf("a lesson left %d files: %+v", files, s)
	}
	if s, files := play(render.Match{Scenario: lesson}); !s.Recorded || files != 1 {
		t.Errorf("a match left %d files: %+v", files, s)
	}
	st.replays = filepath.Join(launchtest.File(t, "in-the-way", ""), "replays")
	if s, _ := play(render.Match{Scenario: lesson}); s.Recorded || len(s.Unrecorded) == 0 {
		t.Errorf("with no folder: %+v", s)
	}
}

func TestAReplayThatFailsInMidMatchIsToldOf(t *testing.T) {
	sandbox, err := knob.Load("sandbox")
	launchtest.Check(t, err)
	st := starterWith(t).(starter)
	options := online.HostOptions{Options: host.Options{RecordLimit: 100}, Scenario: sandbox} // as good as a full disk
	unrecorded := st.record(&options)
	s, err := st.launcher.Local(t.Context(), options, knob.Default())
	launchtest.Check(t, err)
	if launchtest.Check(t, s.Close()); len(unrecorded) == 0 {
		t.Error("nothing was said")
	}
}

func TestTakingCommandPlaysOnFromTheMomentOnTheChosenLink(t *testing.T) {
	replay, err := render.OpenReplay(keptReplay)
	launchtest.Check(t, err)
	defer replay.Close()
	resume, err := replay.Resume(4200, 2)
	launchtest.Check(t, err)
	chosen := link.Conditions{RTT: 20 * time.Millisecond}
	s, err := starterWith(t, "--rtt", "300").Start(t.Context(), render.Match{Resume: resume, Link: &chosen})
	launchtest.Check(t, err)
	closeAtEnd(t, s)
	if v := s.Client.Frame(); v.Player != 2 || v.OwnTick < 4200 || s.Link.Conditions() != chosen || !s.Recorded {
		t.Errorf("player %d is at tick %.0f, on %+v", v.Player, v.OwnTick, s.Link.Conditions())
	}
}
