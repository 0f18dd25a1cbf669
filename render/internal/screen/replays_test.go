package screen

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/internal/say"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/playback"
	"example.com/headstart/render/internal/shelf"
)

const keptReplay = "../../../game/online/testdata/version1.replay"

// atReplays returns a user at the Replays page of a folder that has some files.
func atReplays(t *testing.T, files map[string][]byte) *user {
	t.Helper()
	u := newUser(t, "", Match{})
	u.shelve(files)
	return u
}

func (u *user) shelve(files map[string][]byte) {
	t, folder := u.t, u.t.TempDir()
	for name, data := range files {
		launchtest.Check(t, os.WriteFile(filepath.Join(folder, name), data, 0o600))
	}
	u.SetShelf(shelf.New(folder))
	t.Cleanup(u.shelf.Wait)
	u.click(say.Text("replays.title"))
	u.settle()
}

// settle lets the folder be listed, and then the rows in sight be read.
func (u *user) settle() {
	for range 2 {
		u.clock = u.clock.Add(time.Second)
		u.frame(input.State{})
		u.shelf.Wait()
		u.shelf.Poll()
	}
}

func TestAReplayCanBeWatchedContinuedKeptAndDeleted(t *testing.T) {
	data, err := os.ReadFile(keptReplay)
	launchtest.Check(t, err)
	u := atReplays(t, map[string][]byte{"auto-2026-01-02-030405.replay": data})
	u.wantShown("Crossroads", "Hard bot v Hard bot", "2:30", "Unfinished", "Automatic", "of 500 MB")
	u.click("Keep")
	u.settle()
	u.wantShown("Kept", "take 0.0 of")
	if watch := u.click("Watch"); watch != Watch || u.click("Continue") != Continue || filepath.Base(u.ChosenReplay()) != "kept-2026-01-02-030405.replay" {
		t.Errorf("it asks for %s", u.ChosenReplay())
	}

	u.click("Delete")
	u.key(ebiten.KeyEnter)
	u.settle()
	u.wantShown("Crossroads")
	u.click("Delete")
	u.click("Delete it")
	u.settle()
	u.wantShown("No replays yet")
}

func TestALongListShowsAPageAtATimeAndSaysWhatIsWrongWithAFile(t *testing.T) {
	files := map[string][]byte{"notes.txt": nil}
	for i := range 300 {
		files[fmt.Sprintf("%03d.replay", i)] = []byte("not one")
	}
	u := atReplays(t, files)
	u.wantShown("1 to 9 of 300", "It is not a replay")
	u.wantHidden("Watch")
	u.click("Older")
	u.wantShown("10 to 18 of 300")
	u.frame(input.State{Wheel: -1000})
	u.wantShown("292 to 300 of 300")
}

func TestAFolderThatCannotBeWrittenIsToldOfOnce(t *testing.T) {
	u := newUser(t, "", Match{})
	u.shelf.NotSaved(errors.New("the disk is full"))
	u.wantShown("NOT BEING SAVED", "the disk is full")
	u.clock = u.clock.Add(toastTime)
	u.shelf.NotSaved(errors.New("it is still full"))
	u.wantHidden("NOT BEING SAVED")
}

func TestLeavingARecordedMatchSaysHowToContinueIt(t *testing.T) {
	u := newUser(t, "", Match{})
	u.ShowMatch()
	u.SetRecorded(true)
	u.watch(viewOf(1, 2))
	u.ShowMenu()
	u.click("Save and leave")
	u.wantShown("Continue on the Replays page")
}

func TestTheResultWaitsForItsReplayAndComesBackAfterIt(t *testing.T) {
	replay, err := shelf.ReadFile(keptReplay)
	launchtest.Check(t, err)
	defer replay.Close()
	outline, err := playback.NewOutline(replay)
	launchtest.Check(t, err)
	u, v := newUser(t, "", Match{}), viewOf(1, 2)
	u.ShowMatch()
	v.Status.Result = game.Result{Ending: game.OnPoints, Winner: 1}
	if u.watch(v); u.click("Watch the replay") != Nothing {
		t.Error("it offers a replay that has not come")
	}
	u.SetAftermath(outline)
	u.find(func(p placed) bool { c, is := p.figure.(chart); return is && c.of == armies })
	u.wantHidden("Download")
	if u.SetHome("example.com"); u.click("Watch the replay") != WatchThis || u.click("Download the replay") != Download {
		t.Error("its buttons ask for nothing")
	}

	u.ShowViewer()
	if u.wantHidden("VICTORY"); u.Covering() {
		t.Error("the viewer does not have the window")
	}
	u.CloseViewer()
	u.wantShown("VICTORY")
	u.ShowViewer()
	u.ShowLost(errors.New("the host stopped"), false)
	u.wantHidden("Disconnected")
	u.CloseViewer()
	u.wantShown("Disconnected")
}

func TestCommandIsTakenWithTheChosenBotsAndLinkButNotOfAMatchThatIsOver(t *testing.T) {
	replay, err := shelf.ReadFile(keptReplay)
	launchtest.Check(t, err)
	defer replay.Close()
	u, clock, from := newUser(t, "", Match{}), playback.Clock{Last: 4500}, online.Viewpoint{Player: 2, Fog: true}
	clock.Seek(4200)
	view, err := replay.NewScreen().Show(clock.At(), from)
	launchtest.Check(t, err)
	playing := Playing{Replay: replay, Clock: &clock, View: view, From: from}

	u.ShowCommand(playing)
	u.click("Overseas")
	u.wantShown("Play on from 2:20", "250 ms")
	if r, m := u.click("Play on"), u.Commanded(); r != PlayOn || m.Resume == nil || m.Bots != bot.Hard || m.Link.RTT != 250*time.Millisecond {
		t.Errorf("request %d, for %+v", r, m)
	}
	view.Status.Result.Ending = game.OnPoints
	if u.ShowCommand(playing); u.key(ebiten.KeyEnter) != Nothing || !strings.Contains(u.page(), "The match is over") {
		t.Errorf("of a match that is over, it says: %s", u.page())
	}
}

func TestAnAxisHasRoundMarksAndNoMoreThanFit(t *testing.T) {
	if got := fmt.Sprint(timeMarks(31*time.Second, 277*time.Second, 5), valueStep(1002), valueStep(60)); got != "[1m0s 2m0s 3m0s 4m0s] 200 10" {
		t.Errorf("the marks are %s", got)
	}
	// A file's ticks can be more than a duration holds.
	if marks := timeMarks(math.MinInt64, math.MaxInt64, 5); len(marks) > 6 {
		t.Errorf("%d marks", len(marks))
	}
}
