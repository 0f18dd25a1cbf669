package online

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/quic-go/quic-go/testutils/simnet"

	"example.com/headstart/game/scenario"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
)

func load(t *testing.T, text string) *scenario.Scenario {
	t.Helper()
	file := filepath.Join(t.TempDir(), "scenario.toml")
	check(os.WriteFile(file, []byte(text), 0o600))
	return must(scenario.Load(file))
}

// serve starts a host on a simulated network, and returns a client of it.
// It must be called inside a synctest bubble.
func serve(t *testing.T, listen func(host.Options) (*host.Host, error), rtt time.Duration) *Client {
	t.Helper()
	var router simnet.PerfectRouter
	port := 0
	socket := func() net.PacketConn {
		port++
		return simnet.NewBlockingSimConn(&net.UDPAddr{IP: net.IPv4(192, 0, 2, 1), Port: port}, &router)
	}
	h := must(listen(host.Options{Socket: socket()}))
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- h.Serve(ctx) }()
	t.Cleanup(func() {
		stop()
		check(<-served)
	})

	c := must(Dial(t.Context(), client.Options{
		Address: h.JoinString(h.Addr().String()),
		Socket:  socket, Link: link.New(link.Conditions{RTT: rtt}, 1),
	}))
	t.Cleanup(c.Close)
	return c
}
