package webpage

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"

	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
)

type counter struct{ Ticks int }

var counting = &sim.Game[counter, sim.None, sim.None]{
	Name: "counting", Lobby: lobby.Rules{Players: 1},
	Parts: []replicate.Part[counter]{&replicate.Value[counter, counter]{Of: func(c *counter) *counter { return c }}},
	Step:  func(c *counter, _ *sim.Step[sim.None, sim.None]) { c.Ticks++ },
}

func TestServeHasTheGameAndItsPageOnOnePort(t *testing.T) {
	for _, dir := range []string{folder(t, nil), ""} {
		hosting := make(chan string, 1)
		logger := slog.New(slog.NewTextHandler(io.Discard, &slog.HandlerOptions{ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
			if a.Key == "address" && len(hosting) == 0 {
				hosting <- a.Value.String()
			}
			return a
		}}))
		ctx, stop := context.WithCancel(t.Context())
		served := make(chan error, 1)
		go func() { served <- Serve(ctx, counting, dir, host.Options{Address: "127.0.0.1:0", Logger: logger}) }()
		var address string
		select {
		case address = <-hosting:
		case err := <-served:
			t.Fatal(err)
		}

		c, err := client.Dial(ctx, counting, client.Options{Address: address})
		check(t, err)
		c.Close()
		if dir != "" {
			response, err := http.Get("http://" + address + "/join.json")
			check(t, err)
			body, err := io.ReadAll(response.Body)
			check(t, errors.Join(err, response.Body.Close()))
			_, port, _ := net.SplitHostPort(address)
			equal(t, "the directions in "+string(body), strings.Contains(string(body), `"port":`+port+`,"hashes":["`), true)
		}
		stop()
		check(t, <-served)
	}
}

func TestServeSaysWhyItCannot(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer taken.Close()
	options := host.Options{Address: taken.Addr().String()}
	equal(t, "an empty folder is no page", errors.Is(Serve(t.Context(), counting, t.TempDir(), options), ErrNoPage), true)
	if err := Serve(t.Context(), counting, folder(t, nil), options); err == nil || !strings.Contains(err.Error(), "cannot serve the page") {
		t.Errorf("on a port that is taken, the error is %v", err)
	}
	socket, err := net.ListenPacket("udp", options.Address) // the host has let go of it
	check(t, err)
	check(t, socket.Close())
}
