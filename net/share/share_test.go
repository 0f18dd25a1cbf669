package share

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/portmap"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/net/webpage"
)

type counter struct{ Ticks int }

var counting = &sim.Game[counter, sim.None, sim.None]{
	Name: "counting", Lobby: lobby.Rules{Players: 2},
	Parts: []replicate.Part[counter]{&replicate.Value[counter, counter]{Of: func(c *counter) *counter { return c }}},
	Step:  func(c *counter, _ *sim.Step[sim.None, sim.None]) { c.Ticks++ },
}

var page = webpage.Options{Files: fstest.MapFS{"index.html": {Data: []byte("the page")}, "game.wasm": {Data: []byte("wasm")}}}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, hosting host.Options, options Options) *Host {
	t.Helper()
	hosting.Lobby = true
	h, err := Start(counting, hosting, options)
	check(t, err)
	t.Cleanup(func() { check(t, h.Close()) })
	return h
}

type dialer = func(ctx context.Context, network, address string) (net.Conn, error)

func fetch(t *testing.T, dial dialer, url string) string {
	t.Helper()
	browser := http.Client{Transport: &http.Transport{DialContext: dial, DisableKeepAlives: true}}
	response, err := browser.Get(url)
	check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	return string(body)
}

// wantLink waits for a client to be told of a page.
func wantLink(t *testing.T, c *client.Client[counter, sim.None, sim.None], want string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); c.Lobby().PageURL != want; time.Sleep(time.Millisecond) {
		if c.Frame(); c.Err() != nil || time.Now().After(deadline) {
			t.Fatalf("the page is at %q, want %q (%v)", c.Lobby().PageURL, want, c.Err())
		}
	}
}

func join(t *testing.T, options client.Options) *client.Client[counter, sim.None, sim.None] {
	t.Helper()
	c, err := client.Dial(t.Context(), counting, options)
	check(t, err)
	t.Cleanup(c.Close)
	return c
}

func TestAHostServesItsPageEvenIfTheTCPPortIsTaken(t *testing.T) {
	first := start(t, host.Options{Address: "127.0.0.1:0"}, Options{Page: page})
	address := first.Addr().String()
	for _, taken := range []bool{false, true} {
		check(t, first.Close())
		if taken {
			listener, err := net.Listen("tcp", address)
			check(t, err)
			defer listener.Close()
		}
		first = start(t, host.Options{Address: address}, Options{Page: page})
		s := first.Status()
		if fetch(t, nil, s.Local.Page) != "the page" || (s.Local.Page == "http://"+address+"/") == taken || s.Router != NotAsked {
			t.Errorf("with the port taken %t: %+v", taken, s)
		}
		wantLink(t, join(t, client.Options{Address: s.Local.Join}), s.Local.Page)
	}
}

func TestLinksAndThePageFollowWhatTheRouterGives(t *testing.T) {
	h := start(t, host.Options{Address: "127.0.0.1:0"}, Options{Page: page})
	c, local := join(t, h.ClientOptions()), h.Status().Local
	portFor := func(url string) uint16 {
		var info transport.JoinInfo
		check(t, json.Unmarshal([]byte(fetch(t, func(_ context.Context, network, _ string) (net.Conn, error) {
			return net.Dial(network, h.page.Addr().String())
		}, url+"join.json")), &info))
		return info.Port
	}

	h.status.Router = Asking
	h.hear(portmap.Status{Address: netip.MustParseAddr("203.0.113.9"), Ports: portmap.Ports{UDP: 1, TCP: 2}})
	const public = "http://203.0.113.9:2/"
	wantLink(t, c, public)
	if s := h.Status(); s.Router != Forwarding || !strings.HasSuffix(s.Public.Join, "@203.0.113.9:1") || portFor(public) != 1 || portFor(local.Page) != h.listening().Port() {
		t.Errorf("%+v, and the page outside dials port %d", s, portFor(public))
	}
	h.hear(portmap.Status{Err: portmap.ErrRefused})
	wantLink(t, c, local.Page)
	if s := h.Status(); s.Router != Failed || s.Refusal == nil || s.Public != (Way{}) {
		t.Errorf("after a refusal: %+v", s)
	}
}

func TestAHostOnLoopbackSaysWhyItIsNotListed(t *testing.T) {
	h := start(t, host.Options{Address: "127.0.0.1:0"}, Options{Announce: true})
	if err := h.Status().Unlisted; err == nil || !strings.Contains(err.Error(), "127.0.0.1 alone") {
		t.Error(err)
	}
}

func TestServeEndsWithItsContext(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	check(t, Serve(ctx, counting, host.Options{Address: "127.0.0.1:0"}, Options{}))
}
