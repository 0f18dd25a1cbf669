package client

import (
	"context"
	"net"
	"testing"
	"time"

	"github.com/quic-go/quic-go/testutils/simnet"

	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/replicate"
	"example.com/headstart/net/sim"
	"example.com/headstart/predict"
)

// The tests here need to see inside a client. All others are in the two packages named endtoend.

// pond is a game of boats, which go at the speed that their player holds.
type pond struct{ boats []boat }

type boat struct {
	ID    uint32      `net:"id"`
	Owner sim.Player  `net:"owner"`
	Pos   predict.Vec `net:"position,step=0.01"`
}

var boats = &replicate.Tracked[pond, boat]{Of: func(p *pond) *[]boat { return &p.boats }}

// newPond returns a game in which player 1 has so many boats, and player 2 as many.
// There is a current that clients do not know of, so every prediction is wrong.
func newPond(each int) *sim.Game[pond, int8, sim.None] {
	return &sim.Game[pond, int8, sim.None]{
		Name: "pond", Lobby: lobby.Rules{Players: 2}, Parts: []replicate.Part[pond]{boats},
		New: func(sim.Setup) (*pond, error) {
			p := new(pond)
			for i := range 2 * each {
				p.boats = append(p.boats, boat{ID: uint32(i + 1), Owner: sim.Player(1 + i%2)})
			}
			return p, nil
		},
		Step: func(p *pond, step *sim.Step[int8, sim.None]) {
			for i := range p.boats {
				b := &p.boats[i]
				if b.Owner == step.Seats[0].Player {
					b.Pos.X += float64(step.Seats[0].Held) * step.Seconds
				}
				if !step.Predicting {
					b.Pos.Y += step.Seconds
				}
			}
		},
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// join starts a host on a simulated network, and returns a client that has drawn its first frame.
// It must be called inside a synctest bubble.
func join(t *testing.T, game *sim.Game[pond, int8, sim.None], rtt time.Duration) *Client[pond, int8, sim.None] {
	t.Helper()
	var router simnet.PerfectRouter
	port := 0
	socket := func() net.PacketConn {
		port++
		return simnet.NewBlockingSimConn(&net.UDPAddr{IP: net.IPv4(192, 0, 2, 1), Port: port}, &router)
	}
	h, err := host.Listen(game, host.Options{Socket: socket()})
	check(t, err)
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- h.Serve(ctx) }()
	t.Cleanup(func() {
		stop()
		check(t, <-served)
	})

	c, err := Dial(t.Context(), game, Options{
		Address: h.JoinString(h.Addr().String()),
		Socket:  socket, Link: link.New(link.Conditions{RTT: rtt}, 1),
	})
	check(t, err)
	t.Cleanup(c.Close)
	for deadline := time.Now().Add(5 * time.Second); c.Frame() == nil; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("no match has started: %v", c.Err())
		}
	}
	return c
}
