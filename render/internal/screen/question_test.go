package screen

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/course"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/input"
)

const invitation = "key@192.0.2.7:7777"

// play takes down the pages for a match, and returns its view.
func (u *user) play() *online.View {
	v := viewOf(1, 2)
	u.ShowMatch()
	u.Follow(v, u.clock)
	return v
}

func duelRoom() *lobby.Room {
	return &lobby.Room{Name: "Bob", Choices: []int{0}, People: 2, Capacity: 2, Slots: []lobby.Slot{
		{Name: "Bob", Team: 1, Owner: true}, {Name: "Ada", Team: 2}, {Fill: lobby.Closed, Team: 3}, {Fill: lobby.Closed, Team: 4},
	}}
}

func TestNothingIsLostWithoutAQuestion(t *testing.T) {
	inMenu := func(button string) func(*user, *fakeHost) Request {
		return func(u *user, _ *fakeHost) Request {
			u.play()
			u.ShowMenu()
			return u.click(button)
		}
	}
	alone := func(slip func(*user, *fakeHost) Request) func(*user, *fakeHost) Request {
		return func(u *user, h *fakeHost) Request { u.GoOffline(false); return slip(u, h) }
	}
	closing := func(u *user, _ *fakeHost) Request { u.play(); return u.AskToQuit() }
	for name, c := range map[string]struct {
		hosting bool
		slip    func(*user, *fakeHost) Request
		yes     string
		want    Request
		asked   []string
	}{
		"resigning":              {false, inMenu("Resign"), "Resign", Resign, nil},
		"leaving":                {false, inMenu("Leave to lobby"), "Leave", Nothing, []string{"leave"}},
		"leaving a local match":  {false, alone(inMenu("Leave to title")), "Leave", Leave, nil},
		"quitting":               {false, inMenu("Quit"), "Quit", Quit, nil},
		"quitting as the host":   {true, inMenu("Quit"), "Quit", Quit, nil},
		"closing in a match":     {false, closing, "Quit", Quit, nil},
		"closing a local match":  {false, alone(closing), "Quit", Quit, nil},
		"closing twice, as host": {true, func(u *user, _ *fakeHost) Request { u.AskToQuit(); return u.AskToQuit() }, "Quit", Quit, nil},
		"Escape in the lobby":    {false, func(u *user, _ *fakeHost) Request { return u.key(ebiten.KeyEscape) }, "Disconnect", Leave, nil},
		"Escape in a room": {false, func(u *user, h *fakeHost) Request {
			h.lobby.Room = duelRoom()
			return u.key(ebiten.KeyEscape)
		}, "Leave", Nothing, []string{"leave"}},
		"quitting a lesson, as host": {true, func(u *user, _ *fakeHost) Request {
			u.GoOffline(true)
			u.play()
			return u.AskToQuit()
		}, "Quit", Quit, nil},
	} {
		t.Run(name, func(t *testing.T) {
			for _, answer := range []ebiten.Key{ebiten.KeyEnter, ebiten.KeyEscape, ebiten.KeyMax} {
				u, h := goOnline(t)
				if c.hosting {
					u.GoOnline(&h.lobby, h, "", []string{invitation})
				}
				if r := c.slip(u, h); r != Nothing {
					t.Fatalf("request %d, with no question", r)
				}
				u.wantSound()
				if answer != ebiten.KeyMax {
					r := u.key(answer)
					if _, asking := u.top().(*question); asking || r != Nothing {
						t.Errorf("%v made the request %d, and left: %s", answer, r, u.page())
					}
					h.wantAsked(t)
				} else if r := u.click(c.yes); r != c.want {
					t.Errorf("request %d, want %d", r, c.want)
				} else {
					h.wantAsked(t, c.asked...)
				}
			}
		})
	}
}

func TestNobodyIsAskedWhoHasNothingToLose(t *testing.T) {
	for name, arrange := range map[string]func(*user){
		"at the title": func(u *user) { u.ShowTitle() },
		"in the lobby": func(*user) {},
		"in a lesson":  func(u *user) { u.GoOffline(true); u.play() },
		"watching":     func(u *user) { u.play().Watching = true },
		"at the end":   func(u *user) { u.play().Status.Result.Ending = game.OnPoints },
	} {
		u, _ := goOnline(t)
		if arrange(u); u.AskToQuit() != Quit {
			t.Errorf("%s: %s", name, u.page())
		}
	}
}

func TestAHostWhoPlaysALessonIsToldThatLeavingLeadsToTheirLobby(t *testing.T) {
	u, h := goOnline(t)
	u.GoOnline(&h.lobby, h, "", []string{invitation})
	u.GoOffline(true)
	u.play()
	if u.ShowMenu(); u.click("Leave to lobby") != Leave {
		t.Errorf("could not leave: %s", u.page())
	}
}

func TestAPlayerWhoIsCutOffCanStillLeaveAndKeepsTheirWishForARematch(t *testing.T) {
	u, _ := goOnline(t)
	v := u.play()
	v.Status.Result = game.Result{Ending: game.OnPoints, Winner: 1}
	u.watch(v)
	u.click("Rematch")
	if v.Redialling = true; u.click("Leave to title") != Leave {
		t.Error("could not leave")
	}
	u.wantShown("Connection lost")
	u.wantSound()
	v.Redialling = false
	u.wantShown("Waiting…") // the client asks again by itself
}

func TestEscapeGoesBackAndEnterDoesNotWhateverTheyAreBoundTo(t *testing.T) {
	u := newUser(t, "", Match{})
	u.store.Bind(input.Cancel, input.Chord{Key: ebiten.KeyEnter})
	u.store.Bind(input.Stop, input.Chord{Key: ebiten.KeyEscape})
	u.ShowLessons([]course.Course{course.Standard()})
	if u.key(ebiten.KeyEnter) != Lesson {
		t.Error("Enter started no lesson")
	}
	u.wantHidden("PLAY")
	u.key(ebiten.KeyEscape)
	u.wantShown("PLAY")
}
