package client

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/quic-go/quic-go/testutils/simnet"

	"example.com/headstart/game/scenario"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
)

// The tests here need to see inside a client. All others are in net/internal/endtoend.

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, text string) *scenario.Scenario {
	t.Helper()
	file := filepath.Join(t.TempDir(), "scenario.toml")
	check(t, os.WriteFile(file, []byte(text), 0o600))
	s, err := scenario.Load(file)
	check(t, err)
	return s
}

// serve starts a host on a simulated network, and returns a way to join it.
// It must be called inside a synctest bubble.
func serve(t *testing.T, s *scenario.Scenario, rtt time.Duration) (dial func() *Client) {
	t.Helper()
	var router simnet.PerfectRouter
	port := 0
	socket := func() net.PacketConn {
		port++
		return simnet.NewBlockingSimConn(&net.UDPAddr{IP: net.IPv4(192, 0, 2, 1), Port: port}, &router)
	}
	h, err := host.Listen(host.Options{Socket: socket(), Scenario: s})
	check(t, err)
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- h.Serve(ctx) }()
	t.Cleanup(func() {
		stop()
		check(t, <-served)
	})

	return func() *Client {
		c, err := Dial(t.Context(), Options{
			Address: h.JoinString(h.Addr().String()),
			Socket:  socket, Link: link.New(link.Conditions{RTT: rtt}, 1),
		})
		check(t, err)
		t.Cleanup(c.Close)
		return c
	}
}
