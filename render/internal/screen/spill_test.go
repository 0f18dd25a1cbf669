package screen

import (
	"errors"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
)

func TestEscapeUndoesWhatIsHalfTypedAndLeavesNothing(t *testing.T) {
	for _, room := range []*lobby.Room{nil, duelRoom()} {
		u, h := goOnline(t)
		h.lobby.Room = room
		u.write("half a li")
		if u.key(ebiten.KeyEscape) != Nothing {
			t.Error("Escape left the host")
		}
		if u.wantHidden("half a li", "?"); room == nil {
			u.click("Ada")
			u.write("m")
			u.key(ebiten.KeyEscape)
			u.wantHidden("Adam", "?")
		}
		h.wantAsked(t)
	}
}

func TestALineIsFinishedWhateverHappensMidSentence(t *testing.T) {
	ends := func(u *user) {
		u.view.Status.Result = game.Result{Ending: game.OnPoints, Winner: 1}
		u.watch(u.view)
		u.wantShown("VICTORY")
	}
	for name, c := range map[string]struct {
		inMatch bool
		happens func(*user)
	}{
		"the match starts":  {false, func(u *user) { u.play() }},
		"the match ends":    {true, ends},
		"the player is out": {true, func(u *user) { u.view.Status.Out[1] = true; u.watch(u.view) }},
		"a rematch starts":  {true, func(u *user) { ends(u); u.play() }},
		"the room reopens":  {true, func(u *user) { ends(u); u.ShowLobby() }},
	} {
		t.Run(name, func(t *testing.T) {
			u, h := goOnline(t)
			if h.lobby.Room = duelRoom(); c.inMatch {
				u.play()
				u.key(ebiten.KeyEnter)
			}
			u.write("good ")
			c.happens(u)
			if u.clock = u.clock.Add(time.Minute); !u.Covering() && !u.Chatting(input.State{}) {
				t.Error("the match has the keyboard")
			}
			u.write("game")
			for range 2 {
				if u.key(ebiten.KeyEnter) != Nothing {
					t.Error("Enter pressed a button")
				}
			}
			h.wantAsked(t, "say good game")
		})
	}
}

func TestALineShowsUntilTheHostHasIt(t *testing.T) {
	for _, inMatch := range []bool{false, true} {
		u, h := goOnline(t)
		if inMatch {
			u.play()
		}
		h.lobby.Unheard = []string{"hello?"}
		u.wantShown("Ada: hello?")
		h.lobby.Redialling, u.clock = true, u.clock.Add(time.Minute)
		u.wantShown("Waiting to send: hello?")
		h.lobby.Unheard = nil
		u.wantHidden("hello?")
	}
}

func TestTypingThatHasLostItsFieldPressesNothing(t *testing.T) {
	u, _ := goOnline(t)
	u.write("are you")
	u.ShowLost(errors.New("the host stopped"), false)
	u.clock = u.clock.Add(time.Minute)
	if u.write(" there"); u.key(ebiten.KeyEnter) != Nothing {
		t.Error("the end of the line closed the message")
	}
	if u.key(ebiten.KeyEnter) != Leave {
		t.Error("a second Enter did not")
	}
}

func TestTheChatHasAKeyWhateverIsBoundToEnter(t *testing.T) {
	u, h := goOnline(t)
	u.store.Bind(input.Stop, input.Chord{Key: ebiten.KeyEnter})
	u.play()
	u.wantShown("S to chat")
	if u.Chatting(input.State{Pressed: input.Actions(0).With(input.Stop), Typing: input.Typing{Pressed: input.Submit}}) {
		t.Error("the chat took a key that is bound to an action")
	}
	u.frame(input.State{Pressed: input.Actions(0).With(input.Chat), Typing: input.Typing{Text: "s"}})
	u.write("hello")
	u.key(ebiten.KeyEnter)
	h.wantAsked(t, "say hello")
}

func (u *user) clickAt(at pixel.Point, after time.Duration) {
	u.clock = u.clock.Add(after)
	u.frame(input.State{Cursor: at})
	u.frame(input.State{Cursor: at, Left: input.Button{Pressed: true, Released: true}})
}

func TestADoubleClickPressesOneButton(t *testing.T) {
	u, h := goOnline(t)
	at := u.at("Quick match")
	u.clickAt(at, 0)
	u.clickAt(at, 100*time.Millisecond)
	h.lobby.Room = duelRoom()
	u.clickAt(at.Add(pixel.Pt(2, 1)), 200*time.Millisecond)
	h.wantAsked(t, "quick")
	u.clickAt(at, time.Second)
	h.wantAsked(t, "ready true")
}

func TestAButtonThatAppearsUnderAPressIsNotClicked(t *testing.T) {
	u, h := goOnline(t)
	at := u.at("Quick match")
	u.frame(input.State{Cursor: at, Left: input.Button{Pressed: true, Down: true}})
	h.lobby.Room = duelRoom()
	u.frame(input.State{Cursor: at, Left: input.Button{Released: true}})
	h.wantAsked(t)
}

func TestPagesCanBeTurnedAsFastAsOneClicks(t *testing.T) {
	u, h := goOnline(t)
	h.lobby.Rooms = make([]lobby.Room, 30)
	at := u.at("Next")
	u.clickAt(at, 0)
	u.clickAt(at, 100*time.Millisecond)
	u.wantShown("Rooms 13 to 18")
}

func TestANameKeepsItsJoiners(t *testing.T) {
	u := connecting(t, "")
	u.click("Player")
	u.write("علی")
	u.edit(input.HalfSpace)
	u.write("رضا 👩\u200d🚀\u202e")
	u.edit(input.HalfSpace)
	if want := "علی\u200cرضا 👩\u200d🚀"; u.store.Name != want {
		t.Errorf("the name is %+q, want %+q", u.store.Name, want)
	}
}
