package webpage

import (
	"context"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/nettest/rig"
	"example.com/headstart/net/sim"
)

// walled is a UDP socket behind a firewall that can be shut.
type walled struct {
	net.PacketConn
	shut atomic.Bool
}

func (w *walled) ReadFrom(b []byte) (int, net.Addr, error) {
	for {
		if n, from, err := w.PacketConn.ReadFrom(b); err != nil || !w.shut.Load() {
			return n, from, err
		}
	}
}

func (w *walled) WriteTo(b []byte, to net.Addr) (int, error) {
	if w.shut.Load() {
		return len(b), nil
	}
	return w.PacketConn.WriteTo(b, to)
}

// school is a host on loopback, with its page on the same port, that UDP does not reach.
type school struct {
	*host.Host
	address string
	wall    *walled
	stop    func()
}

func openSchool(t *testing.T, address string, options host.Options) *school {
	t.Helper()
	listener, err := net.Listen("tcp", address)
	check(t, err)
	s := &school{address: listener.Addr().String(), wall: new(walled)}
	s.wall.PacketConn, err = host.Bind(s.address)
	check(t, err)
	s.wall.shut.Store(true)
	page, err := Open(Options{})
	check(t, err)
	game := *counting
	game.Lobby.Players, options.Socket, options.AllowPage = 2, s.wall, page.Allows
	s.Host, err = host.Listen(&game, options)
	check(t, err)
	check(t, page.Start(listener, s.Host))
	stop := rig.Serve(t, s.Host)
	s.stop = sync.OnceFunc(func() { stop(); check(t, page.Close()) })
	t.Cleanup(s.stop)
	return s
}

type pupil = *client.Client[counter, sim.None, sim.None]

func enrol(t *testing.T, options client.Options) pupil {
	t.Helper()
	c, err := client.Dial(t.Context(), counting, options)
	check(t, err)
	t.Cleanup(c.Close)
	return c
}

// playOn runs frames until done, and then until the match has gone on further.
func playOn(t *testing.T, c pupil, done func() bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	for from := -1; ctx.Err() == nil && c.Err() == nil; time.Sleep(10 * time.Millisecond) {
		if frame := c.Frame(); frame != nil && done() && from < 0 {
			from = frame.State.Ticks
		} else if frame != nil && from >= 0 && frame.State.Ticks > from+5 {
			return
		}
	}
	t.Fatalf("no play: %v, %q", c.Err(), c.Lobby().Messages)
}

func always() bool { return true }

func TestAClientThatUDPFailsPlaysByWebSocketAndIsToldSo(t *testing.T) {
	for _, form := range []string{"ADDRESS", "http://ADDRESS", "HTTP://ADDRESS/index.html?rtt=200#top"} {
		t.Run(form, func(t *testing.T) {
			t.Parallel()
			s := openSchool(t, "127.0.0.1:0", host.Options{Password: "swordfish"})
			options := client.Options{Address: strings.Replace(form, "ADDRESS", s.address, 1), Password: "swordfish"}
			c := enrol(t, options)
			playOn(t, c, always)
			equal(t, "it is on a WebSocket", c.Lobby().WebSocket && c.Frame().Stats.WebSocket, true)
			equal(t, "what it is told", c.Lobby().Messages[0].Reason.Code, lobby.OnWebSocket)

			s.wall.shut.Store(false)
			other := enrol(t, options)
			playOn(t, other, always)
			equal(t, "the other is on one", other.Lobby().WebSocket, false)
			equal(t, "the two are in one match", s.Stats().Matches == 1 && other.Frame().Player == 2, true)
		})
	}
}

func TestAWebSocketMeetsTheSameChecksAsQUIC(t *testing.T) {
	t.Parallel()
	s := openSchool(t, "127.0.0.1:0", host.Options{Password: "swordfish", Limits: host.Limits{Connections: 1, PerAddress: 1, Rooms: 1}})
	options := client.Options{Address: "http://" + s.address, OnlyWebSocket: true, KnownHosts: filepath.Join(t.TempDir(), "known_hosts")}
	wantRefusal := func(words string) {
		t.Helper()
		if _, err := client.Dial(t.Context(), counting, options); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("the error is %v, want one that says %q", err, words)
		}
	}
	wantRefusal("needs a password")
	options.Password = "swordfish"
	c := enrol(t, options)
	wantRefusal("the host is full")
	c.Close()
	s.stop()
	s = openSchool(t, s.address, host.Options{})
	wantRefusal("has changed")
	key, _, _ := strings.Cut(s.JoinString(""), "@")
	options.Address += "/#key=" + key
	enrol(t, options)
}

func TestAnotherSitesPageGetsNoWebSocket(t *testing.T) {
	s := openSchool(t, "127.0.0.1:0", host.Options{})
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+s.address+"/socket?pass=", nil)
	check(t, err)
	request.Close, request.Header = true, http.Header{"Origin": {"http://example.com"}, "Upgrade": {"websocket"}}
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	defer response.Body.Close()
	said, err := io.ReadAll(response.Body)
	check(t, err)
	if response.StatusCode != http.StatusForbidden || !strings.Contains(string(said), "example.com") || s.Stats().Refusals["origin"] != 1 {
		t.Errorf("the answer is %s: %s", response.Status, said)
	}
}

func TestAMatchGoesOnByWebSocketWhenUDPIsCutAndFollowsItToAnotherHost(t *testing.T) {
	t.Parallel()
	var memory rig.Memory
	var schools [2]*school
	for i := range schools {
		plug := memory.Plug()
		schools[i] = openSchool(t, "127.0.0.1:0", host.Options{Lobby: true, Fleet: &host.Fleet{Store: plug, Bus: plug}})
		schools[i].wall.shut.Store(false)
	}
	for schools[0].Stats().Fleet.Hosts < 2 {
		time.Sleep(10 * time.Millisecond)
	}
	c := enrol(t, client.Options{Address: schools[0].address})
	c.Lobby().CreateRoom("")
	c.Lobby().SetReady(true)
	playOn(t, c, always)
	for _, s := range schools {
		s.wall.shut.Store(true)
	}
	playOn(t, c, func() bool { return c.Lobby().WebSocket && !c.Lobby().Redialling })

	first := c.Lobby().Host
	for _, s := range schools {
		if s.address == first {
			go s.stop()
		}
	}
	playOn(t, c, func() bool { return c.Lobby().Host != first && !c.Lobby().Moving })
	equal(t, "matches that it has seen", c.Frame().Match, 1)
}

// elsewhere serves a page for a host on another TCP port than its own.
func elsewhere(t *testing.T, h *host.Host, address string) {
	t.Helper()
	page, err := Open(Options{})
	check(t, err)
	listener, err := net.Listen("tcp", address)
	check(t, err)
	check(t, page.Start(listener, h))
	t.Cleanup(func() { check(t, page.Close()) })
}

func pageless(t *testing.T) (*host.Host, *walled) {
	t.Helper()
	socket, err := host.Bind("127.0.0.1:0")
	check(t, err)
	wall := &walled{PacketConn: socket}
	h, err := host.Listen(counting, host.Options{Socket: wall})
	check(t, err)
	rig.Serve(t, h)
	return h, wall
}

func TestAClientFindsTheWebSocketThatItsHostHasToldItOf(t *testing.T) {
	t.Parallel()
	h, wall := pageless(t)
	elsewhere(t, h, "127.0.0.1:0")
	c := enrol(t, client.Options{Address: h.Addr().String()})
	wall.shut.Store(true)
	playOn(t, c, func() bool { return c.Lobby().WebSocket && !c.Lobby().Redialling })
}

func TestAGuessAtTheWebSocketJoinsNoOtherHost(t *testing.T) {
	t.Parallel()
	wanted, _ := pageless(t)
	other, _ := pageless(t)
	elsewhere(t, other, wanted.Addr().String())
	_, err := client.Dial(t.Context(), counting, client.Options{Address: wanted.Addr().String(), OnlyWebSocket: true})
	if err == nil || !strings.Contains(err.Error(), "another UDP port") {
		t.Errorf("the error is %v", err)
	}
}
