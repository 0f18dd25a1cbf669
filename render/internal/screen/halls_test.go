package screen

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/internal/say"
	"example.com/headstart/internal/say/saytest"
	"example.com/headstart/net/client"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/playback"
	"example.com/headstart/render/internal/settings"
	"example.com/headstart/render/internal/shelf"
)

// longName is as long as a name can be, and may be cut.
const longName = ownText + "WWW"

// fullRoom has every kind of seat, and the slowest of players.
func fullRoom() *lobby.Room {
	return &lobby.Room{
		Name: longName, Invite: widestInvite, Choices: []int{1}, People: 2, Free: 1, Capacity: 4, Watchable: true, Private: true,
		Watchers: []string{"Cy", longName + "2"}, Venue: lobby.VenueNearest.About("east.example.org:7777", 40, 95),
		Slots: []lobby.Slot{
			{Name: "Ada", Team: 1, Owner: true, Ready: true, Ping: 1234 * time.Millisecond}, {Name: longName, Team: 2, Ready: true, Ping: 4321 * time.Millisecond},
			{Team: 3}, {Team: 4, Fill: lobby.BotFill(lobby.Bot(bot.Normal))},
		},
	}
}

func (h *fakeHost) refuse(why lobby.Reason) {
	h.lobby.Messages, h.lobby.Heard = append(h.lobby.Messages, lobby.Message{Text: why.String(), Reason: why, Refusal: true}), h.lobby.Heard+1
}

// offerMaps gives the host so many more maps.
func (h *fakeHost) offerMaps(n int) {
	for i := range n {
		h.lobby.Settings[mapSetting].Choices = append(h.lobby.Settings[mapSetting].Choices, fmt.Sprint(ownText, " ", i))
	}
}

// keptPlaying returns a moment of a replay of a duel.
func keptPlaying(t *testing.T) *Playing {
	t.Helper()
	replay, err := shelf.ReadFile(keptReplay)
	launchtest.Check(t, err)
	t.Cleanup(func() { replay.Close() })
	p := &Playing{Replay: replay, Clock: &playback.Clock{Rate: 30, Last: 4500}, From: online.Viewpoint{Player: 2, Fog: true}}
	p.Clock.Seek(42)
	p.View, err = replay.NewScreen().Show(p.Clock.At(), p.From)
	launchtest.Check(t, err)
	p.Outline, err = playback.NewOutline(replay)
	launchtest.Check(t, err)
	return p
}

// hostStates returns how to reach each page of a host, in each of its states.
func hostStates() map[string]func(*user, *fakeHost) {
	seated := func(_ *user, h *fakeHost) { h.lobby.Room = fullRoom() }
	over := func(p page) func(*user, *fakeHost) {
		return func(u *user, h *fakeHost) { seated(u, h); u.push(p) }
	}
	hosting := func(u *user, reach Reach) {
		u.online.invitations, u.online.own = []string{invitation, invitation}, &ownHost{reach}
	}
	playing := func(u *user, h *fakeHost) *online.View {
		v := viewOf(1, 2, 3, 4)
		v.Seats = [...]client.Seat{{}, {Name: "Ada", Ping: 1234 * time.Millisecond}, {Name: longName, Lagging: true}, {Name: "Cy", Away: true, Bot: true}, {Name: "Normal bot", Bot: true}}
		seated(u, h)
		u.ShowMatch()
		u.Follow(v, u.clock)
		return v
	}
	return map[string]func(*user, *fakeHost){
		"empty lobby": func(*user, *fakeHost) {},
		"busy lobby": func(_ *user, h *fakeHost) {
			h.list(1, 102)
			h.lobby.Offer, h.lobby.Rooms = longName, h.lobby.Rooms[:8]
			h.lobby.Rooms[0] = lobby.Room{Name: longName, Choices: []int{0}, People: 4, Playing: true, Watchable: true, Free: 1}
			h.refuse(lobby.NoSuchInvite.With())
		},
		"entering":   func(u *user, h *fakeHost) { u.online.join(&u.form, fullRoom()); h.lobby.Moving = true },
		"redialling": func(u *user, h *fakeHost) { seated(u, h); h.lobby.Redialling, h.lobby.Restarting = true, true },
		"hosting":    func(u *user, _ *fakeHost) { hosting(u, Reach{Unbuilt: "make", Refusal: errors.New("no")}) },
		"reach": func(u *user, h *fakeHost) {
			seated(u, h)
			u.push(reachPage{&ownHost{Reach{Page: "http://192.168.100.100:7777/", Unbuilt: "make", Asked: true, PublicJoin: invitation, PublicPage: "http://203.0.113.9:7778/"}}})
		},
		"open room":    func(u *user, _ *fakeHost) { u.push(openRoom{lobby.Room{Name: longName}, "crossroads"}) },
		"owner's room": func(u *user, h *fakeHost) { seated(u, h); h.hear(longName, strings.Repeat("W ", lobby.MaxChat/2)) },
		"guest's room": func(u *user, h *fakeHost) {
			seated(u, h)
			h.lobby.Name, h.lobby.Room.Slots[1].Ready, h.lobby.Room.Watchable = longName, false, false
		},
		"quick room": func(_ *user, h *fakeHost) { h.lobby.Room = duelRoom(); h.lobby.Room.Quick = true },
		"faulty room": func(u *user, h *fakeHost) {
			seated(u, h)
			h.lobby.Room.Fault = lobby.OneTeam.With()
			h.refuse(lobby.SlotNotOpen.With())
		},
		"room's chat": func(u *user, h *fakeHost) {
			seated(u, h)
			for range 30 {
				h.hear(longName, "hello, is anyone there?")
			}
			u.use(phone)
			u.tap(say.Text("chat.title"))
		},
		"empty seat": over(seatPage(2)),
		"taken seat": over(seatPage(1)),
		"own seat":   over(seatPage(0)),
		"maps":       func(u *user, h *fakeHost) { h.offerMaps(9); over(mapChoice{})(u, h) },
		"poster":     func(u *user, h *fakeHost) { h.lobby.JoinString = invitation; over(poster{})(u, h) },
		"removal":    over(removal{}),
		"removing":   func(u *user, h *fakeHost) { seated(u, h); u.online.askToRemove(u.Screens, longName) },
		"wait":       func(u *user, _ *fakeHost) { u.Await(Wait{Delay: time.Minute, Left: time.Minute}) },
		"match":      func(u *user, h *fakeHost) { playing(u, h); h.hear("Cy", "sorry") },
		"match's chat": func(u *user, h *fakeHost) {
			playing(u, h).Watching = true
			u.push(chatPage{})
		},
		"lost match": func(u *user, h *fakeHost) { playing(u, h).Redialling, h.lobby.Restarting = true, true },
	}
}

func TestEveryPageOfAHostIsSoundInEveryLanguageAndOnEveryDisplay(t *testing.T) {
	saytest.Each(t, func(t *testing.T) {
		t.Helper()
		for name, reach := range hostStates() {
			t.Run(name, func(t *testing.T) {
				u, h := goOnline(t)
				reach(u, h)
				u.wantSound(ownText)
			})
		}
	})
}

// otherStates is [hostStates] for the way to a host, and for replays.
func otherStates() map[string]func(*user) {
	shelved := func(files int) func(*user) {
		return func(u *user) {
			data, err := os.ReadFile(keptReplay)
			launchtest.Check(u.t, err)
			all := map[string][]byte{}
			for i := range files {
				all[fmt.Sprintf("auto-2026-01-02-0304%02d.replay", i)], data = data, []byte("not one")
			}
			u.shelve(all)
		}
	}
	return map[string]func(*user){
		"connect": func(u *user) { u.ShowConnect() },
		"neighbours": func(u *user) {
			s := &street{}
			for i := range 5 {
				s.add(longName, true, i > 0)
			}
			u.SetBrowse(func() (Neighbours, error) { return s, nil })
			u.store.Recent = settings.Recent{"key@new.example", "old.example"}
			u.ShowRefusal(errors.New("no answer from a.example:7777, which was asked twice"))
		},
		"connecting":        func(u *user) { u.SetLogin(Login{Address: invitation}); u.joinAgain() },
		"no replays":        shelved(0),
		"replays":           shelved(2),
		"many replays":      shelved(12),
		"no folder":         func(u *user) { u.push(&replays{}) },
		"browser's replays": func(u *user) { u.SetHome("example.org"); u.push(&replays{}) },
		"viewer's menu":     func(u *user) { u.ShowViewerMenu() },
		"viewer's keys":     func(u *user) { u.ShowViewerKeys() },
		"command":           func(u *user) { u.ShowCommand(*keptPlaying(u.t)) },
		"command at the end": func(u *user) {
			p := keptPlaying(u.t)
			p.View.Status.Result.Ending = game.OnPoints
			u.ShowCommand(*p)
		},
	}
}

func TestThePagesForJoiningAndForReplaysAreSoundInEveryLanguageAndOnEveryDisplay(t *testing.T) {
	saytest.Each(t, func(t *testing.T) {
		t.Helper()
		for name, reach := range otherStates() {
			t.Run(name, func(t *testing.T) {
				u := newUser(t, "", Match{})
				reach(u)
				u.wantSound(ownText)
			})
		}
	})
}

// wantInSight checks that some words can be seen with no scrolling.
func (u *user) wantInSight(texts ...string) {
	u.t.Helper()
	page := u.page()
	for _, text := range texts {
		if !slices.ContainsFunc(u.form.placed, func(p placed) bool { return p.text == text && (p.clip.Empty() || within(p.area(), p.clip)) }) {
			u.t.Errorf("at %v, %q is not in sight, in: %s", u.window, text, page)
		}
	}
}

// tapEach taps at the pace of one who reads, so that no two taps are a double one.
func (u *user) tapEach(texts ...string) {
	u.t.Helper()
	for _, text := range texts {
		u.clock = u.clock.Add(time.Second)
		u.tap(text)
	}
}

func TestAPhoneThatLandsInARoomSeesEverySeatAndCanChatAndGetReady(t *testing.T) {
	for _, d := range []display{phone, widePhone} {
		u, h := goOnline(t)
		u.use(d)
		h.lobby.Name, h.lobby.Room = "Bob", fullRoom()
		h.lobby.Room.Watchable, h.lobby.Room.Slots[1] = false, lobby.Slot{Name: "Bob", Team: 2}
		u.wantInSight("Ada", "Bob", "Open", "Normal bot", "Citadel", "Chat", "Ready")

		h.hear("Ada", "which team?")
		u.wantInSight("Ada: which team?", "Chat (1)")
		u.tapEach("Chat (1)", "Say something to the room")
		u.write("the first")
		u.tapEach("Send")
		u.wantInSight("Chat", "Ready")
		u.tapEach("Seats", "Change", "1", "Sit", "Ready")
		h.wantAsked(t, "say the first", "team 1 1", "sit 2", "ready true")
	}
}

func TestAnOwnerArrangesARoomByFinger(t *testing.T) {
	u, h := goOnline(t)
	u.use(phone)
	h.offerMaps(60)
	h.lobby.Room = fullRoom()
	h.lobby.Room.Slots[1].Name = "Bob"
	u.push(seatPage(2))
	u.tapEach("Hard", "Citadel ›", ownText+" 59", "Off", "Invite", "Listed", "Close")
	u.push(seatPage(1))
	u.tapEach("Remove", "Remove")
	h.wantAsked(t, fmt.Sprint("fill 2 ", lobby.BotFill(lobby.Bot(bot.Hard))), "map "+ownText+" 59", "watchable false", "private false", "remove Bob")

	for _, p := range []page{seatPage(1), mapChoice{}} {
		h.lobby.Room = nil
		u.push(p)
		u.page()
		u.wantShown("Lobby")
	}
}

func TestAFingerPullsEarlierChatIntoSight(t *testing.T) {
	u, h := goOnline(t)
	u.use(phone)
	for i := range 40 {
		h.hear("Bob", fmt.Sprint("line ", i, "."))
	}
	u.tap("Chat (40)")
	u.wantHidden("line 10.")
	u.swipe(u.at(" line 25."), pixel.Pt(0, 12*chatPitch), 30)
	u.wantShown("line 10.")
	u.wantHidden("line 39.")
}

func TestAFingerStepsThroughTheHostsPagesOfRooms(t *testing.T) {
	u, h := goOnline(t)
	u.use(phone)
	h.list(0, 102)
	u.wantShown("Room 50", "Rooms 1 to 50 of over 100")
	u.tapEach("Next")
	h.list(1, 102)
	u.wantInSight("Room 51", "Quick match")
	u.tapEach("Join")
	h.wantAsked(t, "page 1", "join 50")
}

func TestInAMatchAFingerChatsOnAPageThatTakesEveryTouch(t *testing.T) {
	u, h := goOnline(t)
	u.use(widePhone)
	u.play()
	panels := []pixel.Rect{pixel.Box(4, 4, 632, 44), pixel.Box(4, 52, 120, 300)}
	u.KeepClearOf(panels)
	h.hear("Bob", "hello")
	if at := u.at(" hello"); u.Covering() || slices.ContainsFunc(panels, func(r pixel.Rect) bool { return r.Grow(8).Contains(at) }) {
		t.Errorf("covering %t, with a line at %v", u.Covering(), at)
	}
	if u.frame(input.State{Pressed: input.Actions(0).With(input.Chat)}); !u.Covering() {
		t.Error("the match has the touches")
	}
	u.write("good luck")
	if u.tapEach("Send"); u.Covering() {
		t.Errorf("the match has not come back: %s", u.page())
	}
	h.wantAsked(t, "say good luck")
}

func TestOneWhoCameByAnInviteCanTakeANameAtTheirSeat(t *testing.T) {
	u, h := goOnline(t)
	u.use(phone)
	h.lobby.Name, h.lobby.Room = "Player 2", fullRoom()
	h.lobby.Room.Slots[1].Name = "Player 2"
	u.tapEach("Change")
	u.frame(input.State{Cursor: u.find(func(p placed) bool { return p.look == entry }), Left: input.Button{Pressed: true, Released: true}})
	u.frame(input.State{Ctrl: true, Typing: input.Typing{Pressed: input.Backspace}})
	u.write("李雷")
	u.tapEach("Back")
	h.wantAsked(t, "rename 李雷")
}

func TestWhatAHostSaysAndTheNamesThatItMakesUpFollowTheLanguage(t *testing.T) {
	u, h := goOnline(t)
	h.lobby.Room = duelRoom()
	h.lobby.Room.Name, h.lobby.Room.Slots[0].Name, h.lobby.Room.Fault = "Player 2", "Player 2", lobby.OneTeam.With()
	h.refuse(lobby.SlotNotOpen.With())
	h.hear("Player 2", "Easy bot")
	u.wantShown("Room: Player 2", "that slot is not open", "two teams")
	saytest.Use(t, say.Chinese)
	u.wantShown("玩家 2: Easy bot", say.Reason(lobby.SlotNotOpen.With(), nil), say.Reason(lobby.OneTeam.With(), nil))
	u.wantHidden("Player", "slot", "teams")
}

func TestReplaysAreListedInThePlayersLanguage(t *testing.T) {
	saytest.Use(t, say.Chinese)
	u := newUser(t, "", Match{})
	otherStates()["replays"](u)
	u.wantShown("十字路口", "困难电脑 对 困难电脑")
	u.wantHidden("not a replay", u.shelf.Entries[1].Path)
}
