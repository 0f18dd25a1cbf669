package host

import (
	"context"
	"net"
	"net/netip"
	"sync"
)

// Clients for which UDP is blocked come by way of the page's server; see package webpage.

// ServeWebSocket takes in a client that has opened a WebSocket from some address, given as a stream of bytes.
// It returns once the two have shaken hands, and the host closes the stream.
func (h *Host) ServeWebSocket(stream net.Conn, from netip.AddrPort) {
	conn, err := h.listener.Tunnel(context.Background(), stream, from)
	if err != nil {
		return
	}
	select {
	case h.tunnels <- conn:
	case <-conn.Done():
	}
}

// acceptTunnels serves those clients until ctx ends.
func (h *Host) acceptTunnels(ctx context.Context, sessions *sync.WaitGroup) {
	for {
		select {
		case conn := <-h.tunnels:
			sessions.Go(func() { h.handleConn(ctx, conn) })
		case <-ctx.Done():
			return
		}
	}
}

// AllowsPass reports whether a page of another origin may connect, since it has this pass from another host of the fleet.
func (h *Host) AllowsPass(pass string) bool { return h.listener.AllowsPass(pass) }

// RefusedPage counts and logs a WebSocket that was refused for its origin.
func (h *Host) RefusedPage(from netip.AddrPort, why error) {
	h.counters.refused(causeOrigin)
	h.lobby.options.Logger.Info("client refused", "address", from.String(), "reason", why.Error())
}
