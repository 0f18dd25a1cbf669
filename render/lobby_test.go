package render

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/net/lobby"
	"example.com/headstart/render/internal/input"
	"example.com/headstart/render/internal/pixel"
	"example.com/headstart/render/internal/screen"
	"example.com/headstart/render/internal/settings"
	"example.com/headstart/render/internal/sound"
	"example.com/headstart/render/internal/ui"
)

// party is a real host on loopback, and shells that were started with a connection to it.
type party struct {
	t       *testing.T
	address string
	stop    context.CancelFunc
	shells  []*shell
}

func newParty(t *testing.T) *party {
	t.Helper()
	return newPartyWith(t, 0)
}

// newPartyWith returns one whose spectators are kept so far behind.
func newPartyWith(t *testing.T, delay time.Duration) *party {
	t.Helper()
	board, err := scenario.LoadMap("crossroads")
	if err != nil {
		t.Fatal(err)
	}
	h, err := online.Listen(online.HostOptions{
		Options: host.Options{Address: "127.0.0.1:0", Lobby: true, Spectators: true, SpectatorDelay: delay}, LiveSpectators: delay == 0,
		Setup: &game.Setup{Map: board, Teams: []game.Team{1, 2}},
	})
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- h.Serve(ctx) }()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	return &party{t: t, address: h.JoinString(h.Addr().String()), stop: stop}
}

func (p *party) dial(ctx context.Context) (*Session, error) {
	wire := link.New(link.Conditions{}, 1)
	c, err := online.Dial(ctx, client.Options{Address: p.address, Link: wire, Replays: true})
	if err != nil {
		return nil, err
	}
	return &Session{Client: c, Link: wire, Address: p.address, Close: func() error { c.Close(); return nil }}, nil
}

// arrive adds a shell whose settings have a name.
func (p *party) arrive(name string) (*shell, *online.Client) {
	p.t.Helper()
	session, err := p.dial(p.t.Context())
	if err != nil {
		p.t.Fatal(err)
	}
	store, sessions := settings.Open("", slog.Default()), &sessions{ctx: p.t.Context(), current: session}
	p.t.Cleanup(func() { _ = sessions.close() }) // these sessions close without error
	store.Name = name
	s, err := newShell(Options{Session: session, ReplayFolder: p.t.TempDir(), Login: Login{Address: p.address}}, sessions, store, nil, &sound.Speaker{})
	if err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(s.shelf.Wait)
	p.shells = append(p.shells, s)
	p.until("the saved name", func() bool { return session.Client.Lobby().Name == name })
	return s, session.Client
}

func (s *shell) frame(in input.State) {
	s.update(in, pixel.Pt(1280, 720), ui.Theme{Scale: 1}, time.Now())
}

func (p *party) until(what string, met func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(time.Minute); !met(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting for %s", what)
		}
		for _, s := range p.shells {
			s.frame(noInput)
		}
	}
}

// mainButton is one click on the lobby's Quick match, or on a room's Ready.
var mainButton = input.State{Cursor: pixel.Pt(900, 570), Left: input.Button{Pressed: true, Released: true}}

func TestTwoPeopleGoFromTheLobbyToAMatchAndBack(t *testing.T) {
	p := newParty(t)
	ada, adasClient := p.arrive("Ada")
	bob, bobsClient := p.arrive("Bob")
	if ada.store.Recent[0] != p.address {
		t.Errorf("the recent hosts are %q", ada.store.Recent)
	}
	ada.frame(mainButton)
	bob.frame(mainButton)
	p.until("a match", func() bool { return ada.match != nil && bob.match != nil })
	p.until("both names", func() bool { return ada.match.view.Seats[bob.match.view.Player].Name == "Bob" })
	if ada.screens.Covering() {
		t.Error("the match does not have the window")
	}

	// From the frame that opens the chat to the one that closes it, the match hears no key.
	keys := input.Actions(0).With(input.Build1).With(input.TogglePrediction).With(input.Menu)
	for _, typing := range []input.Typing{{Pressed: input.Submit}, {Text: "zp"}, {Pressed: input.Submit}} {
		ada.frame(input.State{Pressed: keys, Typing: typing})
		if v := ada.match.view; v.Planned.Queued != 0 || !v.Predicting || ada.screens.Covering() {
			t.Errorf("the match heard the keys of %+v", typing)
		}
	}
	p.until("the chat", func() bool {
		return slices.Contains(bobsClient.Lobby().Messages, lobby.Message{From: "Ada", Text: "zp"})
	})
	if ada.frame(input.State{Pressed: input.Actions(0).With(input.Build1)}); ada.match.view.Planned.Queued != 1 {
		t.Error("the match did not get the keyboard back")
	}

	ada.grant(screen.Resign)
	p.until("the result", func() bool { return bob.match.view.Status.Result.Over() })
	bobsClient.Lobby().ReturnToRoom()
	p.until("the room", func() bool {
		return ada.match == nil && bob.match == nil && !adasClient.Lobby().Room.Playing && !bobsClient.Lobby().Room.Playing
	})
	adasClient.Lobby().SetWatchable(true)
	bobsClient.Lobby().SetWatchable(true) // either may be the owner
	p.until("spectators to be allowed", func() bool { return adasClient.Lobby().Room.Watchable && bobsClient.Lobby().Room.Watchable })
	adasClient.Lobby().SetReady(true)
	bobsClient.Lobby().SetReady(true)
	p.until("a second match", func() bool { return ada.match != nil && bob.match != nil })

	adasClient.Lobby().LeaveRoom()
	p.until("the lobby", func() bool { return ada.match == nil && len(adasClient.Lobby().Rooms) == 1 })
	if !ada.screens.Covering() || bob.match == nil {
		t.Error("leaving showed no lobby, or ended the other's match")
	}

	adasClient.Lobby().WatchRoom(adasClient.Lobby().Rooms[0].ID)
	p.until("a match to watch", func() bool { return ada.match != nil })
	ada.frame(input.State{Pressed: input.Actions(0).With(input.Build1).With(input.Rally)})
	width, height := ada.match.view.Rules.Terrain.Size()
	if m := ada.match; !m.view.Watching || len(m.cues) > 0 || m.aim.verb != noAim || !m.fog.Visible(width-1, height-1) {
		t.Errorf("a spectator has cues %v and aim %v, or fog", m.cues, m.aim)
	}
}

// joiner notes who it is asked to join, and fails to.
type joiner struct {
	Host
	asked chan Login
}

func (j joiner) Join(_ context.Context, login Login) (*Session, error) {
	j.asked <- login
	return nil, errors.New("no answer")
}

func TestLosingTheHostKeepsTheWindowOpenToTryAgain(t *testing.T) {
	p, again := newParty(t), joiner{asked: make(chan Login, 1)}
	ada, _ := p.arrive("Ada")
	ada.sessions.host = again
	p.stop()
	p.until("the loss", func() bool { return ada.dropped })
	ada.frame(noInput)
	ada.frame(input.State{Typing: input.Typing{Pressed: input.Submit}})
	p.until("another try", func() bool { return len(again.asked) > 0 })
	if login := <-again.asked; login.Address != p.address || ada.quit || ada.sessions.current != nil {
		t.Errorf("it tried %+v; quit: %t", login, ada.quit)
	}
}

func TestASessionThatGetsThroughAfterItWasCancelledIsClosed(t *testing.T) {
	ada, _ := newParty(t).arrive("Ada")
	ada.grant(screen.Leave)
	closed := false
	ada.sessions.begin(func(ctx context.Context) (*Session, error) {
		<-ctx.Done()
		return &Session{Close: func() error { closed = true; return nil }}, nil
	})
	ada.grant(screen.Abort)
	ada.frame(noInput)
	if err := ada.sessions.closing.Wait(); err != nil || !closed || ada.sessions.current != nil {
		t.Errorf("closed %t, with %v", closed, err)
	}
}
