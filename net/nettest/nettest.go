// Package nettest tests a game on the real netcode: a host, clients and bad links, in
// virtual time. A minute of play takes a fraction of a second, and opens no socket.
//
//	nettest.Run(t, game, func(n *nettest.Net[State, Keys, Shot]) {
//		p := n.Join(link.Conditions{RTT: 300 * time.Millisecond, Loss: 0.1})
//		p.Hold(Keys{Right: true})
//		n.Wait(5 * time.Second)
//		n.WantAgreement(p)
//	})
//
// Links are seeded, but QUIC does not send the same packets twice, so assert on bounds.
// [Sync] is a test of another kind: that a game's step can be rolled back.
package nettest

import (
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/net/local"
	"example.com/headstart/net/sim"
)

// FrameTime is the time between two frames of a client.
const FrameTime = time.Second / 60

// Net is a host and its clients. Time passes only in its methods.
type Net[S, H, O any] struct {
	// T is the test inside the virtual time. A failure that is reported to it ends the test at once.
	T *testing.T
	// Server is the host, for its figures and switches.
	Server *host.Host

	host    *local.Host
	game    *sim.Game[S, H, O]
	players []*Player[S, H, O]
	truth   truth[S, H, O]
}

// Player is a client of a [Net], which makes its frames.
type Player[S, H, O any] struct {
	*client.Client[S, H, O]
	// Link is the client's own. Its conditions can be changed during play.
	Link *link.Link
	// Last is the newest frame, or nil while the client is in no match.
	Last *client.Frame[S]
	// OnFrame, if set, sees each frame of a match. It may give input, for the next.
	OnFrame func(*client.Frame[S])
}

// Run calls test with a host of one match, which starts when the first client joins.
// The test fails if the game is not well described, if a match fails, or if a goroutine outlives it.
func Run[S, H, O any](t *testing.T, game *sim.Game[S, H, O], test func(*Net[S, H, O])) {
	t.Helper()
	RunWith(t, game, host.Options{}, test)
}

// RunWith is [Run] for a host with options, such as a lobby. They need no address.
// Given a Logger, a match that fails is only logged.
func RunWith[S, H, O any](t *testing.T, game *sim.Game[S, H, O], options host.Options, test func(*Net[S, H, O])) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		n := &Net[S, H, O]{T: t, game: game}
		if options.Logger == nil {
			options.Logger = slog.New(slog.NewTextHandler(failure{t}, &slog.HandlerOptions{Level: slog.LevelError}))
		}
		var err error
		if n.host, err = local.Start(n.truth.watch(game), options); err != nil {
			t.Fatal(err)
		}
		n.Server = n.host.Host
		t.Cleanup(func() {
			if err := n.host.Close(); err != nil {
				t.Error(err)
			}
		})
		test(n)
	})
}

// failure fails a test with whatever is written to it.
type failure struct{ t *testing.T }

func (f failure) Write(line []byte) (int, error) {
	f.t.Error(strings.ReplaceAll(string(line), `\n`, "\n"))
	return len(line), nil
}

// Join connects a client over a link of its own, and makes its first frame. The others play on meanwhile.
func (n *Net[S, H, O]) Join(conditions link.Conditions) *Player[S, H, O] {
	n.T.Helper()
	p := &Player[S, H, O]{Link: link.New(conditions, uint64(len(n.players)+1))}
	options := n.host.ClientOptions()
	options.Link = p.Link
	dialled := make(chan error, 1)
	go func() {
		var err error
		p.Client, err = client.Dial(n.T.Context(), n.game, options)
		dialled <- err
	}()
	for len(dialled) == 0 {
		n.Frame()
	}
	if err := <-dialled; err != nil {
		n.T.Fatal(err)
	}
	n.T.Cleanup(p.Close)
	n.players = append(n.players, p)
	n.Frame()
	return p
}

// Frame lets [FrameTime] pass, and makes a frame of each client.
func (n *Net[S, H, O]) Frame() {
	n.truth.yield()
	time.Sleep(FrameTime)
	synctest.Wait()
	for _, p := range n.players {
		if p.Last = p.Frame(); p.Last != nil && p.OnFrame != nil {
			p.OnFrame(p.Last)
		}
	}
}

// Wait makes frames for so long.
func (n *Net[S, H, O]) Wait(d time.Duration) {
	for range d / FrameTime {
		n.Frame()
	}
}

// Host calls f with the host's state, between two steps. With a lobby, that is of the match which stepped last.
// To set a scene, f may change it: clients are then corrected, as after any surprise.
func (n *Net[S, H, O]) Host(f func(*S)) {
	n.T.Helper()
	synctest.Wait()
	if n.truth.state == nil {
		n.T.Fatal("the host has taken no step: join a client first")
	}
	f(n.truth.state)
	n.truth.yield()
}
