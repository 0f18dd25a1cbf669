package screen

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/course"
	"example.com/headstart/internal/say"
	"example.com/headstart/internal/say/saytest"
	"example.com/headstart/net/client"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/playback"
	"example.com/headstart/render/internal/settings"
)

// ownText is a name that a player made up, and so may be cut.
const ownText = "Wolfeschlegel"

// withMaps gives the title a folder of so many maps, and one faulty file.
func (u *user) withMaps(n int) {
	u.t.Helper()
	folder := u.t.TempDir()
	text, err := os.ReadFile("../../../assets/maps/crossroads.map")
	for i := range n {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, fmt.Sprintf("%s %02d.map", ownText, i)), text, 0o600))
	}
	if err = errors.Join(err, os.WriteFile(filepath.Join(folder, "torn.map"), text[:200], 0o600)); err != nil {
		u.t.Fatal(err)
	}
	u.SetMapFolder(folder)
}

// finish shows the result of a match of four, with its graphs.
func (u *user) finish(result game.Result, watching bool) {
	v := viewOf(1, 2, 1, 2)
	v.Seats[2].Name, v.Watching, v.Status.Result = ownText+"steinhausen", watching, result
	v.Status.Scores[2], v.Status.Tallies[3] = 1000, game.Tally{Built: 1234, Killed: 567, Lost: 890}
	outline := &playback.Outline{Chronicle: &online.Chronicle{Samples: make([]online.Sample, 2)}}
	outline.Samples[1].Tick, outline.Samples[1].Scores[2] = 30*15*60, 1000
	u.ShowMatch()
	u.SetAftermath(outline)
	u.watch(v)
}

// threeCourses borrows the built-in lessons for a host's course and the player's own.
func threeCourses() []course.Course {
	all := course.Standard()
	return []course.Course{
		{Origin: course.FromHost, Lessons: all.Lessons[3:4]},
		{Origin: course.Own, Folder: "/home/ada/.config/headstart/lessons", Lessons: all.Lessons[:3], Faults: []string{"week2.toml:14: lesson.switch: there is no such setting as \"rolback\""}},
		all,
	}
}

// waysIn returns how to reach each page that is not of a lobby or a replay, in each of its states.
func waysIn() map[string]func(*user) {
	fault := errors.New(strings.Repeat("no answer from a.example:7777, ", 20))
	inMenu := func(u *user) { u.play(); u.ShowMenu() }
	inRoom := func(u *user) {
		h := &fakeHost{}
		h.lobby.Open, h.lobby.Room = true, duelRoom()
		u.GoOnline(&h.lobby, h, "example.org", []string{invitation})
	}
	return map[string]func(*user){
		"title":              func(*user) {},
		"title in a browser": func(u *user) { u.SetHome("example.org"); u.title.starting = Play },
		"title with maps":    func(u *user) { u.withMaps(12) },
		"maps":               func(u *user) { u.withMaps(4); u.showSetup() },
		"home":               func(u *user) { u.SetHome("example.org"); u.ShowRefusal(fault) },
		"password":           func(u *user) { u.SetHome("example.org"); u.ShowRefusal(client.ErrPassword) },
		"settings":           func(u *user) { u.push(&options{listening: true, action: input.Stop}) },
		"reset":              func(u *user) { u.push(&options{}); u.click(say.Text("options.reset")) },
		"lessons":            func(u *user) { inRoom(u); u.ShowLessons(threeCourses()) },
		"menu":               inMenu,
		"host's menu":        func(u *user) { inRoom(u); inMenu(u) },
		"resigning":          func(u *user) { u.view = viewOf(1, 2, 1, 2); u.askToResign() },
		"quitting":           func(u *user) { u.play(); u.SetRecorded(true); u.AskToQuit() },
		"quitting as host":   func(u *user) { inRoom(u); u.AskToQuit() },
		"knockout":           func(u *user) { u.play(); u.push(knockout{}) },
		"lost":               func(u *user) { u.ShowLost(fault, true) },
		"failure":            func(u *user) { u.ShowFailure(fault) },
		"toast":              func(u *user) { u.ShowMatch(); u.shelf.Unsaved = fault },
		"victory":            func(u *user) { u.finish(game.Result{Ending: game.OnTime, Winner: 1}, false); u.SetAftermath(nil) },
		"draw":               func(u *user) { u.SetHome("example.org"); u.finish(game.Result{Ending: game.LastCore}, false) },
		"defeat in a room":   func(u *user) { inRoom(u); u.finish(game.Result{Ending: game.OnPoints, Winner: 2}, false) },
		"watched":            func(u *user) { u.finish(game.Result{Ending: game.Conceded, Winner: 2}, true) },
		"graphs": func(u *user) {
			u.finish(game.Result{Ending: game.OnPoints, Winner: 2}, true)
			u.ShowGraphs(Playing{View: u.view, Outline: u.aftermath})
		},
	}
}

func TestEveryPageSuitsEveryDisplayInEveryLanguage(t *testing.T) {
	saytest.Each(t, func(t *testing.T) {
		t.Helper()
		for name, reach := range waysIn() {
			t.Run(name, func(t *testing.T) {
				u := newUser(t, "", Match{})
				reach(u)
				for _, u.store.UIScale = range []settings.Percent{100, 150} {
					u.wantSound(ownText)
				}
			})
		}
	})
}

func TestOnAPhonePlayIsInSightAndTheChoicesAreATapAway(t *testing.T) {
	for _, d := range []display{phone, widePhone} {
		u := newUser(t, "", Match{})
		u.use(d)
		for _, text := range []string{"Crossroads", "Citadel", "2 v 2", "Hard", "Done"} {
			u.tap(text)
			u.rest(40)
		}
		u.wantShown("Citadel", "2 v 2 · Hard bots")
		if play := u.last("PLAY"); !play.clip.Empty() || u.tap("PLAY") != Play || len(u.Chosen().Setup.Teams) != 4 {
			t.Errorf("at %v, Play is at %v and starts %+v", d.window, play.area(), u.Chosen())
		}
	}
}

func TestAnyOfManyMapsCanBeChosenAndAFaultyOneIsExplained(t *testing.T) {
	u := newUser(t, "", Match{})
	u.withMaps(60)
	u.wantShown("1 map file is left out")
	u.click("+59")
	u.wantShown("torn.map")
	u.clickEach(ownText+" 58", "Done")
	if u.store.Map != ownText+" 58" {
		t.Errorf("the map is %q", u.store.Map)
	}
	if u.page(); !u.last(ownText + " 58").chosen {
		t.Error("the title does not show the chosen map")
	}
}

func TestSettingsForAKeyboardOrAMouseAreLeftOutOnAPhone(t *testing.T) {
	u := newUser(t, "", Match{})
	u.click("Settings")
	u.wantShown("KEYS", "Edge scroll")
	u.use(phone)
	u.wantHidden("KEYS", "Edge scroll")
}

func TestLessonsAreListedByWhoseTheyAre(t *testing.T) {
	u, courses := newUser(t, "", Match{}), threeCourses()
	u.use(phone)
	u.ShowLessons(courses)
	u.wantShown("FROM THE HOST", "YOUR OWN", "week2.toml:14", "BUILT IN")
	last := courses[2].Lessons[len(courses[2].Lessons)-1]
	if title, _ := course.Words(last); u.tap(title) != Lesson || u.ChosenLesson() != last {
		t.Errorf("a tap on %q did not choose it", title)
	}
	if u.tap("Start from the first") != Lesson || u.ChosenLesson() != courses[0].Lessons[0] {
		t.Error("the first is not the host's")
	}

	u.ShowLessons([]course.Course{{Origin: course.Own, Folder: "lessons"}, course.Standard()})
	u.wantShown("Your own lessons go in lessons")
	u.wantHidden("YOUR OWN", "BUILT IN")
}

func TestEachLanguageIsOfferedInItsOwnWords(t *testing.T) {
	u := newUser(t, "", Match{})
	if u.click("简体中文"); u.store.Language != say.Chinese || !u.ChoseLanguage() {
		t.Errorf("the title chose %q", u.store.Language)
	}
	saytest.Use(t, say.Chinese)
	if u.wantShown("English"); u.ChoseLanguage() {
		t.Error("it was chosen twice")
	}
	if u.clickEach("设置", "English"); u.store.Language != say.English {
		t.Errorf("the settings chose %q", u.store.Language)
	}
	if u.click("跟随系统"); u.store.Language != "" {
		t.Errorf("to follow the system is %q", u.store.Language)
	}
}

func TestAFingerCanChatFromTheResult(t *testing.T) {
	u, h := goOnline(t)
	u.use(phone)
	u.finish(game.Result{Ending: game.OnPoints, Winner: 1}, false)
	u.tap("Chat")
	u.page()
	u.write("gg")
	u.edit(input.Submit)
	h.wantAsked(t, "say gg")
	u.wantShown("VICTORY")
}
