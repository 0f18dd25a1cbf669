//go:build peers

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/game/scenario"
	"example.com/headstart/internal/launch/launchtest"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
)

func TestZbarReadsTheLinkFromAWindowThatFollowedIt(t *testing.T) {
	link := openRoom(t)
	startDisplay(t)
	guest := launchtest.Command(t.Context(), t, "--connect", link)
	if err := guest.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = guest.Wait() }) // the end of the test has killed it

	const window = "search --sync --onlyvisible --name ^Headstart$ windowfocus %1 "
	// Each screenshot is cut or shrunk so that the code of the step before could not be read in it.
	for _, step := range []struct{ input, shot string }{
		{"windowmove %1 0 0 windowsize %1 1280 720", ""},
		{"windowsize %1 720 480", "-crop 720x480+0+0"},
		{"mousemove --window %1 515 180 sleep 0.3 click 1", "-resize 40%"}, // on the code, which enlarges it
	} {
		tool(t, "xdotool", strings.Fields(window+step.input)...)
		for deadline, text := time.Now().Add(time.Minute), ""; text != link; text = scanScreen(t, step.shot) {
			if time.Now().After(deadline) {
				t.Fatalf("after %q, read %q, want %q", step.input, text, link)
			}
		}
	}
}

// openRoom returns the link of a room on a host with a password and no page, which is the longest kind.
func openRoom(t *testing.T) string {
	t.Helper()
	board, err := scenario.LoadMap("crossroads")
	if err != nil {
		t.Fatal(err)
	}
	h, err := online.Listen(online.HostOptions{
		Options: host.Options{Address: "127.0.0.1:0", Lobby: true, Password: "swordfish"}, Setup: &game.Setup{Map: board, Teams: []game.Team{1, 2}},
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
	owner, err := online.Dial(t.Context(), client.Options{Address: h.Addr().String(), Password: "swordfish"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(owner.Close)
	owner.Lobby().CreateRoom("")
	for deadline := time.Now().Add(time.Minute); owner.Lobby().Room == nil; owner.Frame() {
		if time.Sleep(20 * time.Millisecond); time.Now().After(deadline) {
			t.Fatal("the host opened no room")
		}
	}
	return owner.Lobby().InviteLink()
}

// startDisplay gives the test an X server of its own.
func startDisplay(t *testing.T) {
	t.Helper()
	server := exec.CommandContext(t.Context(), "Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp")
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) } // so that it removes its socket
	out, err := server.StdoutPipe()
	if err = cmp.Or(err, server.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // the end of the test has stopped it
	var number int
	if _, err := fmt.Fscan(out, &number); err != nil {
		t.Fatal("Xvfb named no display: ", err)
	}
	t.Setenv("DISPLAY", fmt.Sprint(":", number))
}

// scanScreen returns the text of any QR code in a screenshot, which is taken with some of ImageMagick's options.
func scanScreen(t *testing.T, options string) string {
	t.Helper()
	shot := filepath.Join(t.TempDir(), "screen.png")
	tool(t, "import", append(strings.Fields("-window root "+options), shot)...)
	out, err := exec.CommandContext(t.Context(), "zbarimg", "--nodbus", "--quiet", "--raw", "-Sdisable", "-Sqrcode.enable", shot).Output()
	if errors.Is(err, exec.ErrNotFound) { // it also fails if it finds no code
		t.Fatal(err)
	}
	return strings.TrimSpace(string(out))
}

func tool(t *testing.T, name string, args ...string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if out, err := exec.CommandContext(ctx, name, args...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", name, err, out)
	}
}
