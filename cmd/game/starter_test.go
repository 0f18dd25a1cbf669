package main

import (
	"testing"
	"time"

	"github.com/spf13/pflag"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/launch/knob"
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
