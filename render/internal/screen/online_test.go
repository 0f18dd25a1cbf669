package screen

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/headstart/game"
	"example.com/headstart/game/bot"
	"example.com/headstart/net/client"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/ui"
)

// fakeHost shows whatever lobby it is given, and notes what it is asked.
type fakeHost struct {
	lobby lobby.State
	asked []string
}

func (h *fakeHost) Say(text string)                { h.note("say " + text) }
func (h *fakeHost) Rename(name string)             { h.note("rename " + name) }
func (h *fakeHost) ShowPage(page int)              { h.note(fmt.Sprint("page ", page)) }
func (h *fakeHost) CreateRoom(string)              { h.note("create") }
func (h *fakeHost) JoinRoom(id lobby.RoomID)       { h.note(fmt.Sprint("join ", id)) }
func (h *fakeHost) WatchRoom(id lobby.RoomID)      { h.note(fmt.Sprint("watch ", id)) }
func (h *fakeHost) QuickMatch()                    { h.note("quick") }
func (h *fakeHost) Reclaim()                       { h.note("reclaim") }
func (h *fakeHost) LeaveRoom()                     { h.note("leave") }
func (h *fakeHost) ReturnToRoom()                  { h.note("return") }
func (h *fakeHost) SetReady(on bool)               { h.note(fmt.Sprint("ready ", on)) }
func (h *fakeHost) TakeSlot(i int)                 { h.note(fmt.Sprint("sit ", i)) }
func (h *fakeHost) SetTeam(i int, team lobby.Team) { h.note(fmt.Sprint("team ", i, team)) }
func (h *fakeHost) SetFill(i int, who lobby.Fill)  { h.note(fmt.Sprint("fill ", i, who)) }
func (h *fakeHost) SetChoice(setting, i int) {
	h.note(h.lobby.Settings[setting].Name + " " + h.lobby.Settings[setting].Choices[i])
}
func (h *fakeHost) SetWatchable(on bool) { h.note(fmt.Sprint("watchable ", on)) }
func (h *fakeHost) note(request string)  { h.asked = append(h.asked, request) }

func (h *fakeHost) hear(from, text string) {
	h.lobby.Messages, h.lobby.Heard = append(h.lobby.Messages, lobby.Message{From: from, Text: text}), h.lobby.Heard+1
}

func (h *fakeHost) wantAsked(t *testing.T, want ...string) {
	t.Helper()
	if !slices.Equal(h.asked, want) {
		t.Errorf("the host was asked %q, want %q", h.asked, want)
	}
	h.asked = nil
}

func goOnline(t *testing.T, invitations ...string) (*user, *fakeHost) {
	t.Helper()
	u := newUser(t, "", Match{})
	h := &fakeHost{lobby: lobby.State{Open: true, Name: "Ada", Spectators: true, Settings: []lobby.Setting{{Name: "map", Choices: []string{"crossroads", "citadel", "mine.map"}}}}}
	u.GoOnline(&h.lobby, h, "example.org", invitations)
	return u, h
}

func (u *user) clickEach(texts ...string) {
	u.t.Helper()
	for _, text := range texts {
		u.click(text)
	}
}

// outwait lets the lobby give up on a request for a room.
func (u *user) outwait() { u.clock = u.clock.Add(answerTime + time.Second) }

func TestTheLobbyOffersASeatAndListsOpenRoomsFirst(t *testing.T) {
	u, h := goOnline(t)
	h.lobby.Offer = "Bob"
	for id := range lobby.RoomID(20) {
		h.lobby.Rooms = append(h.lobby.Rooms, lobby.Room{ID: id, Name: fmt.Sprint("Room ", id), Choices: []int{0}, People: 2, Playing: true})
	}
	h.lobby.Rooms[9] = lobby.Room{ID: 9, Name: "Cy", Choices: []int{1}, People: 1, Free: 3}
	h.lobby.Rooms[19].Watchable = true
	u.wantShown("Your seat in “Bob”", "Cy Citadel 1 of 4", "of 20")
	u.wantSound()
	unanswered := func(texts ...string) {
		for _, text := range texts {
			u.click(text)
			u.outwait()
		}
	}
	unanswered("Rejoin", "Join", "Next", "Join")
	u.frame(input.State{Cursor: u.at("Join"), Wheel: -100})
	unanswered("Watch", "New room", "Quick match", "Wait for another")
	h.wantAsked(t, "reclaim", "join 9", "watch 19", "create", "quick")

	h.lobby.Rooms = h.lobby.Rooms[:1]
	h.lobby.Redialling, h.lobby.GivesUpIn = true, 68100*time.Millisecond
	u.wantShown("Room 0", "Dialling again for 1:09 more")
}

func TestANewNameIsSentBeforeTheRoomIsEntered(t *testing.T) {
	u, h := goOnline(t)
	u.click("Ada")
	u.write(" L")
	u.click("Quick match")
	if h.wantAsked(t, "rename Ada L", "quick"); u.store.Name != "Ada L" {
		t.Errorf("saved the name %q", u.store.Name)
	}
}

func TestStoppingOnesOwnHostIsAskedTwice(t *testing.T) {
	key := "42zemrp5yciu46lzbe46hj5dpfq7hysabywulnajsuofhwccng3q"
	u, _ := goOnline(t, key+"@192.0.2.7:7777", key+"@[2001:db8:aaaa:bbbb:cccc:dddd:eeee:ffff]:7777")
	u.wantShown(key + "@192.0.2.7:7777")
	u.click("Other address")
	u.wantShown("ffff]:7777")
	u.wantSound()
	if u.click("Stop hosting") != Nothing || u.key(ebiten.KeyEnter) != Nothing || u.click("Stop hosting") != Nothing || u.click("Stop") != Leave {
		t.Error("the host stopped at the wrong click")
	}
}

func TestARoomLetsEachChangeOnlyWhatIsTheirs(t *testing.T) {
	for name, want := range map[string][]string{
		"Ada": {"team 0 4", "map citadel", "watchable true", "sit 2", "ready true", "leave"},
		"Bob": {"sit 2", "ready false", "leave"},
		"Cy":  {"leave"},
	} {
		u, h := goOnline(t)
		h.lobby.Name, h.lobby.Room = name, &lobby.Room{Name: "Ours", Choices: []int{0}, Free: 1, Watchers: []string{"Cy"}, Slots: []lobby.Slot{
			{Name: "Ada", Team: 1, Owner: true, Ping: 35 * time.Millisecond}, {Name: "Bob", Team: 2, Ready: true, Ping: 320 * time.Millisecond},
			{Team: 1}, {Team: 2, Fill: lobby.BotFill(lobby.Bot(bot.Hard))},
		}}
		u.wantShown("Ada OWNER 35 ms", "Bob 320 ms READY", "Hard", "Cy")
		u.wantSound()
		for _, text := range []string{"4", "Crossroads ›", "Citadel", "On", "Sit", "Ready", "Wait for me", "Leave room", "Leave"} {
			if u.page(); slices.ContainsFunc(u.form.placed, func(p placed) bool { return p.text == text }) {
				u.click(text)
			}
		}
		if h.wantAsked(t, want...); name == "Ada" {
			u.click("Easy")
			h.wantAsked(t, fmt.Sprint("fill 2 ", lobby.BotFill(lobby.Bot(bot.Easy))))
		}
	}
}

func TestEnterInTheLobbyOnlyChats(t *testing.T) {
	u, h := goOnline(t)
	u.write("hello")
	u.key(ebiten.KeyEnter)
	u.key(ebiten.KeyEnter)
	h.wantAsked(t, "say hello")
	h.hear("Bob", strings.Repeat("W", lobby.MaxChat))
	h.hear("", "that room has closed")
	u.wantShown("Bob:", "that room has closed")
	u.wantSound()
}

func TestAMatchShowsHowEveryonesLinkIs(t *testing.T) {
	u, h := goOnline(t)
	v := viewOf(1, 2, 3, 4)
	v.Seats = [...]client.Seat{{}, {Name: "Ada", Ping: 40 * time.Millisecond}, {Name: "Bob", Lagging: true}, {Name: "Cy", Away: true}, {Name: "Di", Away: true, Bot: true}}
	v.Redialling = true
	u.ShowMatch()
	u.Follow(v, u.clock)
	h.hear("Bob", "sorry")
	u.wantShown("Ada 40 ms", "Bob lagging", "Cy away", "Di bot stands in", "Connection lost", "Bob: sorry")
	u.wantSound()
	if u.clock = u.clock.Add(chatTime + time.Second); u.Covering() || strings.Contains(u.page(), "sorry") {
		t.Errorf("covering %t, with %s", u.Covering(), u.page())
	}
	u.key(ebiten.KeyEnter)
	u.wantShown("Bob: sorry")
	u.write("never mind")
	if u.key(ebiten.KeyEscape); u.Chatting(input.State{}) {
		t.Error("Escape did not close the chat")
	}
	h.wantAsked(t)
}

func TestTheRosterAndTheChatKeepClearOfTheHUD(t *testing.T) {
	u, h := goOnline(t)
	u.window = pixel.Pt(ui.LeastWidth, ui.LeastHeight)
	u.store.UIScale = 200
	panels := []pixel.Rect{pixel.Box(656, 8, 186, 183), pixel.Box(510, 322, 332, 150), pixel.Box(220, 8, 420, 90)}
	u.ShowMatch()
	u.KeepClearOf(panels)
	u.Follow(viewOf(1, 2, 3, 4), u.clock)
	for range 20 {
		h.hear("Bob", "hello")
	}
	u.key(ebiten.KeyEnter)
	u.wantShown("Enter to chat", "Bob: hello")
	for _, p := range u.form.placed {
		box := pixel.Rect{Min: p.corner, Max: p.corner.Add(p.size.Scale(p.scale))}
		if p.look == card || p.look == well || p.look == entry {
			if slices.ContainsFunc(panels, box.Overlaps) {
				t.Errorf("%v lies over one of %v", box, panels)
			}
			panels = append(panels, box)
		}
	}
}

func TestAPlayerCanResignAndGoBackToTheRoom(t *testing.T) {
	u, h := goOnline(t)
	v := viewOf(1, 2)
	u.ShowMatch()
	u.Follow(v, u.clock)
	if u.ShowMenu(); u.click("Resign") != Nothing || u.click("Resign") != Resign || u.Covering() {
		t.Errorf("did not resign: %s", u.page())
	}
	v.Status.Result = game.Result{Ending: game.LastCore, Winner: 2}
	u.watch(v)
	u.wantSound()
	u.click("Back to room")
	h.wantAsked(t, "return")
}

func TestASpectatorNeitherWinsNorLoses(t *testing.T) {
	u, h := goOnline(t)
	v := viewOf(1, 2, 3)
	v.Watching, v.Status.Out[1], v.Seats[1].Name = true, true, "Bob"
	if u.ShowMatch(); u.watch(v) != Undecided || u.Covering() {
		t.Errorf("was told of another's defeat: %s", u.page())
	}
	v.Status.Result = game.Result{Ending: game.LastCore, Winner: 1}
	u.watch(v)
	u.wantShown("MATCH OVER", "Bob had the last Core")
	if u.key(ebiten.KeyEnter) != Nothing || u.click("Leave to lobby") != Nothing {
		t.Error("made a request of the game")
	}
	h.wantAsked(t, "leave")
}
