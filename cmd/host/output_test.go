//go:build unix

package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/launch/launchtest"
)

// unread returns the end of a pipe that is either full or has no reader.
func unread(t *testing.T, full bool) *os.File {
	t.Helper()
	r, w, err := os.Pipe()
	launchtest.Check(t, err)
	t.Cleanup(func() { r.Close(); w.Close() })
	if !full {
		launchtest.Check(t, r.Close())
		return w
	}
	raw, err := w.SyscallConn()
	launchtest.Check(t, err)
	launchtest.Check(t, raw.Control(func(fd uintptr) {
		for err == nil {
			_, err = syscall.Write(int(fd), []byte("."))
		}
	}))
	if !errors.Is(err, syscall.EAGAIN) {
		t.Fatal(err)
	}
	return w
}

func wantGoodbye(t *testing.T, c *online.Client) {
	t.Helper()
	await(t, c, "a goodbye", func(*online.View) bool {
		return strings.Contains(fmt.Sprint(c.Lobby().Messages), "the host is stopping, but your room is stored")
	})
}

func TestAHostWhoseOutputNobodyReadsServesAndStops(t *testing.T) {
	for name, full := range map[string]bool{"a full pipe": true, "a closed pipe": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The host cannot say where it is, so it is given a port that was free a moment ago.
			free, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
			launchtest.Check(t, err)
			launchtest.Check(t, free.Close())
			address, pipe := free.LocalAddr().(*net.UDPAddr).AddrPort(), unread(t, full)
			p := launchtest.StartWith(t, func(c *exec.Cmd) { c.Stdout, c.Stderr = pipe, pipe }, "--listen", address.String())

			c := join(t, address) // its handshake is repeated until the host is listening
			playAlone(t, c)
			p.Signal(syscall.SIGTERM)
			wantGoodbye(t, c)
			p.WantSuccess()
		})
	}
}

func TestAHangUpStopsTheHostWithAGoodbyeThoughItComesTwice(t *testing.T) {
	p, address := start(t, "--drain", "500ms")
	c := join(t, address)
	playAlone(t, c)
	p.Signal(syscall.SIGHUP)
	await(t, c, "the warning", func(*online.View) bool { return c.Lobby().Heard > 0 })
	p.Signal(syscall.SIGHUP)
	wantGoodbye(t, c)
	p.WantSuccess()
}
