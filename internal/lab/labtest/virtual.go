// Package labtest plays the lab's trials in virtual time.
package labtest

import (
	"context"
	"errors"
	"net"

	"github.com/quic-go/quic-go/testutils/simnet"

	"example.com/headstart/game/online"
	"example.com/headstart/internal/lab"
	"example.com/headstart/internal/lab/measure"
	"example.com/headstart/internal/launch"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
)

// Run is [lab.Trial.Run] on sockets in memory and a seeded link, for use in a synctest bubble.
func Run(ctx context.Context, t lab.Trial) (_ *measure.Figures, err error) {
	var network simnet.PerfectRouter
	socket := func(port int) net.PacketConn {
		return simnet.NewBlockingSimConn(&net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port}, &network)
	}
	var h *host.Host
	meter := measure.New(t.Scenario, func() int64 { return h.Stats().BytesSent })
	h, err = online.Listen(online.HostOptions{
		Options:  host.Options{Socket: socket(1), Sync: launch.HostSync(t.Settings.TickRate, t.Settings.Sync)},
		Scenario: t.Scenario, OnTick: meter.Tick,
	})
	if err != nil {
		return nil, err
	}
	serving, stop := context.WithCancel(ctx)
	served := make(chan error)
	go func() { served <- h.Serve(serving) }()
	defer func() {
		stop()
		err = errors.Join(err, <-served)
	}()

	c, err := online.Dial(ctx, client.Options{
		Address: h.JoinString(h.Addr().String()), Socket: func() net.PacketConn { return socket(2) }, Link: link.New(t.Settings.Link, 1),
	})
	if err != nil {
		return nil, err
	}
	defer c.Close()
	t.Settings.Tune(c)
	_, err = lab.Play(ctx, c, t.Scenario.Script(measure.Player), t.Duration, meter.Frame)
	return new(meter.Figures()), err
}
