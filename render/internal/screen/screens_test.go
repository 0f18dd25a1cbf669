package screen

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/online"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/settings"
	"example.com/headstart/render/internal/ui"
)

// user works the screens by what they say.
type user struct {
	*Screens
	t      *testing.T
	window pixel.Point
	device ui.Device
	clock  time.Time
}

func newUser(t *testing.T, settingsFile string, preset Match) *user {
	t.Helper()
	store := settings.Open(settingsFile, slog.New(slog.DiscardHandler))
	t.Cleanup(store.Close)
	s, err := New(nil, store, preset)
	if err != nil {
		t.Fatal(err)
	}
	s.ShowTitle()
	return &user{s, t, pixel.Pt(1280, 720), ui.Device{}, time.Unix(1, 0)}
}

func (u *user) frame(in input.State) Request {
	labels := u.store.Keys.Labels(func(ebiten.Key) string { return "" })
	return u.Update(in, u.window, ui.NewTheme(u.window, u.device, u.store.UIScale.Share(), labels), u.clock)
}

func (u *user) page() string {
	u.frame(input.State{})
	var words []string
	for _, p := range u.form.placed {
		words = append(words, p.lead+p.text)
	}
	return strings.Join(words, " ")
}

func (u *user) wantShown(words ...string) {
	u.t.Helper()
	for _, w := range words {
		if page := u.page(); !strings.Contains(page, w) {
			u.t.Errorf("%q is not on the page: %s", w, page)
		}
	}
}

// find returns the middle of the first widget that passes a test, as it is drawn once the page has been scrolled to it.
func (u *user) find(test func(placed) bool) pixel.Point {
	u.t.Helper()
	page := u.page()
	i := slices.IndexFunc(u.form.placed, test)
	if i < 0 {
		u.t.Fatalf("no such widget in: %s", page)
	}
	p := u.form.placed[i]
	if !p.clip.Empty() && !within(p.area(), p.clip) {
		u.frame(input.State{Wheel: (p.clip.Centre().Y - p.area().Centre().Y) / p.scale / wheelPitch})
	}
	return u.form.placed[i].area().Centre()
}

func (u *user) at(text string) pixel.Point {
	u.t.Helper()
	return u.find(func(p placed) bool { return p.text == text })
}

func (u *user) click(text string) Request {
	u.t.Helper()
	return u.frame(input.State{Cursor: u.at(text), Left: input.Button{Pressed: true, Released: true}})
}

func (u *user) key(key ebiten.Key) Request {
	in := input.State{AnyChord: &input.Chord{Key: key}}
	in.Typing.Pressed = map[ebiten.Key]input.Edits{ebiten.KeyEnter: input.Submit, ebiten.KeyEscape: input.Escape, ebiten.KeyTab: input.NextField}[key]
	if a := slices.Index(u.store.Keys[:], *in.AnyChord); a >= 0 {
		in.Pressed = in.Pressed.With(input.Action(a))
	}
	return u.frame(in)
}

// watch shows the screens a view for long enough that any news is up.
func (u *user) watch(v *online.View) Outcome {
	news := u.Follow(v, u.clock)
	u.clock = u.clock.Add(verdictDelay)
	if again := u.Follow(v, u.clock); again != Undecided {
		u.t.Errorf("the outcome %d was news twice", again)
	}
	return news
}

func viewOf(teams ...game.Team) *online.View {
	v := &online.View{Player: 1, Rules: &game.Rules{TickRate: 30, Starts: make([]game.Vec, len(teams))}}
	copy(v.Rules.Teams[1:], teams)
	for i := range teams {
		v.Seats[i+1].Name = "Easy bot"
	}
	return v
}

func TestOneClickAsksOnceForADuelWithAnEasyBot(t *testing.T) {
	u := newUser(t, "", Match{})
	if r, c := u.click("PLAY"), u.Chosen(); r != Play || c.Bots != bot.Easy || len(c.Setup.Teams) != 2 || c.Setup.Check() != nil {
		t.Errorf("request %d for %+v", r, c)
	}
	if u.click("Starting…") != Nothing || u.click("Sandbox") != Nothing || u.key(ebiten.KeyEnter) != Nothing {
		t.Error("a second match was asked for")
	}
}

func TestAButtonNeedsBothThePressAndTheRelease(t *testing.T) {
	u := newUser(t, "", Match{})
	play, quit := u.at("PLAY"), u.at("Quit")
	for from, want := range map[pixel.Point]Request{play: Nothing, quit: Quit} {
		u.frame(input.State{Cursor: from, Left: input.Button{Pressed: true, Down: true}})
		if got := u.frame(input.State{Cursor: quit, Left: input.Button{Released: true}}); got != want {
			t.Errorf("from %v: request %d, want %d", from, got, want)
		}
	}
}

func TestChoicesAreRememberedAndAPresetIsNot(t *testing.T) {
	file := filepath.Join(t.TempDir(), "settings.toml")
	u := newUser(t, file, Match{})
	for _, choice := range []string{"Citadel", "2 v 2", "Hard"} {
		u.click(choice)
	}
	u.store.Close()

	ground := *u.Chosen().Setup.Map
	ground.Name, ground.Starts = "mine.map", ground.Starts[:3]
	ground.Terrain, _ = game.NewTerrain(9, 9, nil)
	u = newUser(t, file, Match{Setup: &game.Setup{Map: &ground, Teams: []game.Team{1, 1, 2}, SupplyCap: 99}})
	u.wantShown("Mine", "2 v 1")
	if u.click("4-way"); len(u.Chosen().Setup.Teams) != 3 || u.Chosen().Setup.SupplyCap != 99 {
		t.Errorf("chose %+v on a map for three", u.Chosen())
	}
	u.store.Close()

	if c := newUser(t, file, Match{}).Chosen(); !strings.EqualFold(c.Setup.Map.Name, "citadel") || len(c.Setup.Teams) != 4 || c.Bots != bot.Hard {
		t.Errorf("the next run offers %+v on %s", c, c.Setup.Map.Name)
	}
}

func TestSettingsApplyAtOnceAndReset(t *testing.T) {
	u := newUser(t, "", Match{})
	u.click("Settings")
	u.frame(input.State{Cursor: u.find(func(p placed) bool { return p.look == slider }), Left: input.Button{Pressed: true, Down: true}})
	if u.store.Volume != 50 {
		t.Errorf("the slider's middle is %d", u.store.Volume)
	}
	u.frame(input.State{Left: input.Button{Down: true}})
	u.click("150%")
	u.click("On")
	u.click("S")
	u.key(ebiten.KeyEscape) // keeps the key, and the page
	u.click("S")
	u.key(ebiten.KeyEnter) // is bound, and presses nothing
	u.wantShown("Reset to defaults")
	if s := u.store; s.Volume != 0 || s.UIScale != 150 || !s.FullScreen || s.Keys[input.Stop].Key != ebiten.KeyEnter {
		t.Errorf("got %+v", s.Settings)
	}
	if u.clickEach("Reset to defaults", "Keep them"); u.store.Volume != 0 {
		t.Error("the settings were reset unasked")
	}
	if u.clickEach("Reset to defaults", "Reset"); u.store.Settings != settings.Default() {
		t.Errorf("after a reset: %+v", u.store.Settings)
	}
	u.key(ebiten.KeyEscape)
	u.wantShown("PLAY")
}

func TestABrokenSettingsFileIsNamedInTheWindow(t *testing.T) {
	file := filepath.Join(t.TempDir(), "settings.toml")
	if err := os.WriteFile(file, []byte("\nvolume = 'loud'"), 0o600); err != nil {
		t.Fatal(err)
	}
	u := newUser(t, file, Match{})
	u.ShowMatch()
	if page := strings.ReplaceAll(u.page(), " ", ""); !strings.Contains(page, "settings.toml:2:volume") || u.Covering() {
		t.Errorf("covering %t, with %s", u.Covering(), page)
	}
	u.GoOnline(&lobby.State{Open: true}, &fakeHost{}, "example.org", nil)
	if u.at("SETTINGS FILE").Y > u.at("Lobby").Y {
		t.Error("the fault lies over the lobby's rooms")
	}
}

func TestTheResultSaysWhoWonAndHow(t *testing.T) {
	for _, c := range []struct {
		teams  []game.Team
		result game.Result
		out    []game.Player
		want   []string
	}{
		{[]game.Team{1, 2}, game.Result{Ending: game.OnPoints, Winner: 1, Tick: 30 * 365}, nil, []string{"VICTORY", "You reached 1000 points in 6:05"}},
		{[]game.Team{1, 2}, game.Result{Ending: game.LastCore, Winner: 2}, []game.Player{1}, []string{"DEFEAT", "Easy bot had the last Core"}},
		{[]game.Team{2, 1, 2, 1}, game.Result{Ending: game.OnTime, Winner: 2}, nil, []string{"VICTORY", "Your team led", "ally"}},
		{[]game.Team{1, 2}, game.Result{Ending: game.LastCore}, []game.Player{1, 2}, []string{"DRAW", "fell together"}},
		{[]game.Team{1, 2}, game.Result{Ending: game.Conceded, Winner: 1}, []game.Player{2}, []string{"VICTORY", "You won by resignation"}},
		{[]game.Team{1, 2}, game.Result{Ending: game.Conceded}, []game.Player{1, 2}, []string{"DRAW", "Everyone resigned"}},
		{[]game.Team{1, 2, 3}, game.Result{Ending: game.OnTime}, []game.Player{1}, []string{"DEFEAT", "level on points"}},
	} {
		u, v := newUser(t, "", Match{}), viewOf(c.teams...)
		u.ShowMatch()
		v.Status.Result, v.Status.Tallies[1] = c.result, game.Tally{Built: 31, Killed: 22, Lost: 13}
		for _, p := range c.out {
			v.Status.Out[p] = true
		}
		u.watch(v)
		u.wantShown(append(c.want, "31 22 13")...)
	}
}

func TestAPlayerWhoIsOutMayWatchToTheEnd(t *testing.T) {
	u, v := newUser(t, "", Match{}), viewOf(1, 2, 3)
	u.ShowMatch()
	v.Status.Out[1] = true
	if news := u.watch(v); news != Defeat {
		t.Errorf("the news is %d", news)
	}
	u.click("Stay for the result")
	if u.watch(v); u.Covering() {
		t.Errorf("still up: %s", u.page())
	}
	v.Status.Result = game.Result{Ending: game.OnPoints, Winner: 3}
	u.watch(v)
	u.click("View the field")
	u.ShowMenu()
	if u.click("Rematch") != Rematch || u.click("Waiting…") != Nothing || u.click("Leave to title") != Leave {
		t.Error("the result's buttons made the wrong requests")
	}
}
