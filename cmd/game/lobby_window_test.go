//go:build window

package main

import (
	"slices"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/lobby"
)

func TestTwoWindowsGoFromTheLobbyThroughAMatchToARematch(t *testing.T) {
	const newRoom, join, ready, resign, rematch = "680 570", "712 236", "900 570", "640 398", "415 593"
	const allowWatching, yes = "456 516", "750 402"
	address := serveLobby(t)
	usher := newUsher(t, address)
	ada, bob := openWindow(t, "--connect", address, "--name", "Ada"), openWindow(t, "--connect", address, "--name", "李小龙")

	usher.clickUntil(ada, newRoom, "a room", func(l *client.Lobby) bool { return len(l.Rooms) > 0 })
	usher.clickUntil(ada, allowWatching, "watching to be allowed", func(l *client.Lobby) bool { return l.Rooms[0].Watchable })
	usher.Lobby().WatchRoom(usher.Lobby().Rooms[0].ID)
	usher.clickUntil(bob, join, "a second player", func(l *client.Lobby) bool { return l.Room != nil && l.Room.Slots[1].Name == "李小龙" })
	usher.clickUntil(bob, ready, "one to be ready", func(l *client.Lobby) bool { return l.Room.Slots[1].Ready })
	usher.clickUntil(ada, ready, "both to be ready", func(l *client.Lobby) bool { return l.Room.Playing })
	playing := func(f loggedFrame) bool { return f.Winner == nil && len(f.Units) > 0 }
	ada.until("the match", playing)
	bob.until("the match", playing)

	ada.input("key Return")
	ada.input("type glhf")
	ada.input("key Return")
	if !usher.within(patience, func(l *client.Lobby) bool {
		return slices.Contains(l.Messages, lobby.Message{From: "Ada", Text: "glhf"})
	}) {
		t.Errorf("heard only %q", usher.Lobby().Messages)
	}
	usher.Lobby().LeaveRoom()

	over := func(f loggedFrame) bool { return f.Winner != nil }
	ada.input("key F10")
	ada.click(resign)
	ada.skip(3)
	ada.click(yes)
	ada.until("the result", over)
	bob.until("the result", over)
	if *ada.last.Winner != 2 || *bob.last.Winner != 2 {
		t.Errorf("the windows say that teams %d and %d won, want 2", *ada.last.Winner, *bob.last.Winner)
	}

	for deadline := time.Now().Add(patience); !ada.within(time.Second, "a rematch", playing); {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for a rematch")
		}
		ada.click(rematch)
		ada.within(time.Second, "the click to be seen", func(loggedFrame) bool { return false })
		bob.click(rematch)
	}
	bob.until("the rematch", playing)
	ada.point("640 360")
	ada.build()
}

// serveLobby returns the join string of a host whose rooms are for two.
func serveLobby(t *testing.T) string {
	t.Helper()
	board, err := scenario.LoadMap("crossroads")
	if err != nil {
		t.Fatal(err)
	}
	h, err := online.Listen(online.HostOptions{
		Options: host.Options{Address: "127.0.0.1:0", Lobby: true, Spectators: true}, LiveSpectators: true,
		Setup: &game.Setup{Map: board, Teams: []game.Team{1, 2}},
	})
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error)
	go func() { served <- h.Serve(t.Context()) }()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	return h.JoinString(h.Addr().String())
}

// usher is a client with no window. It sees what the others do in the lobby, where they log no frames.
type usher struct {
	*online.Client
	t *testing.T
}

func newUsher(t *testing.T, address string) usher {
	t.Helper()
	c, err := online.Dial(t.Context(), client.Options{Address: address, Name: "Usher"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return usher{c, t}
}

func (u usher) within(d time.Duration, met func(*client.Lobby) bool) bool {
	for deadline := time.Now().Add(d); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if u.Frame(); met(u.Lobby()) {
			return true
		}
	}
	return false
}

// clickUntil clicks in a window again and again, since nothing says when a button has appeared there.
func (u usher) clickUntil(w *window, at, what string, met func(*client.Lobby) bool) {
	u.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); {
		if w.click(at); u.within(4*time.Second, met) {
			return
		}
	}
	u.t.Fatalf("gave up waiting for %s", what)
}
