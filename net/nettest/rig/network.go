// Package rig has the parts for a test that needs more than package nettest gives it:
// clients with addresses of their own, a router that misbehaves, or a host's log.
// They open no real socket, and work in the virtual time of testing/synctest.
package rig

import (
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go/testutils/simnet"
)

// HostAddress is where [Network.HostSocket] listens.
var HostAddress = &net.UDPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 7777}

// Network carries packets at once and without loss. Conditions come from each
// player's link, and whatever a link cannot express from a Meddler.
type Network struct {
	simnet.PerfectRouter
	meddler atomic.Pointer[Meddler]
	moved   sync.Map // from a socket's own address to the one that its router now gives it

	// Clients counts the sockets that have been made for them.
	Clients atomic.Int64
	// MaxPayload, if set, is the most UDP bytes that a packet may hold. Those that hold more are counted, and lost.
	MaxPayload, TooLarge atomic.Int64
}

// A Meddler decides the fate of each packet. It is called from many goroutines.
type Meddler func(fromHost bool) (delay time.Duration, lost bool)

// Meddle has m decide on every packet from now on.
func (n *Network) Meddle(m Meddler) { n.meddler.Store(&m) }

// SendPacket is silent about a packet that goes nowhere, as UDP is.
func (n *Network) SendPacket(p simnet.Packet) error {
	if most := n.MaxPayload.Load(); most > 0 && int64(len(p.Data)) > most {
		n.TooLarge.Add(1)
		return nil
	}
	if to, ok := n.moved.Load(p.From); ok {
		p.From = to.(net.Addr)
	}
	var delay time.Duration
	var lost bool
	if m := n.meddler.Load(); m != nil {
		delay, lost = (*m)(p.From == HostAddress)
	}
	switch {
	case lost:
	case delay > 0:
		time.AfterFunc(delay, func() { _ = n.PerfectRouter.SendPacket(p) })
	default:
		_ = n.PerfectRouter.SendPacket(p)
	}
	return nil
}

// HostSocket returns a socket at [HostAddress].
func (n *Network) HostSocket() net.PacketConn { return n.HostSocketAt(HostAddress) }

// HostSocketAt returns a socket at some address, in place of any that was there.
func (n *Network) HostSocketAt(at *net.UDPAddr) net.PacketConn {
	return simnet.NewBlockingSimConn(at, n)
}

// ClientSocket returns a new socket at [Home].
func (n *Network) ClientSocket() net.PacketConn { return n.SocketAt(Home) }

// The addresses of clients. Most are at home.
var (
	Home      = net.IPv4(192, 0, 2, 2)
	Elsewhere = net.IPv4(198, 51, 100, 7)
)

// SocketAt returns a socket at ip, on a port of its own.
func (n *Network) SocketAt(ip net.IP) *Socket {
	return &Socket{simnet.NewBlockingSimConn(&net.UDPAddr{IP: ip, Port: int(n.Clients.Add(1))}, n), n}
}

// Socket is forgotten by its network once it is closed.
type Socket struct {
	*simnet.SimConn
	network *Network
}

// Close takes s off its network.
func (s *Socket) Close() error {
	s.network.RemoveNode(s.LocalAddr())
	return s.SimConn.Close()
}

// MoveTo gives s another public address, without its knowing.
func (s *Socket) MoveTo(ip net.IP) {
	n, to := s.network, &net.UDPAddr{IP: ip, Port: int(s.network.Clients.Add(1))}
	from, moved := n.moved.Swap(s.LocalAddr(), to)
	if !moved {
		from = s.LocalAddr()
	}
	n.RemoveNode(from.(net.Addr))
	n.AddNode(to, s)
}

// NarrowHops has, for each family, a client's address and the MaxPayload of a hop of 1,280 bytes.
var NarrowHops = map[string]struct {
	IP      net.IP
	Payload int64
}{
	"IPv4": {Elsewhere, 1280 - 20 - 8},
	"IPv6": {net.ParseIP("2001:db8::7"), 1280 - 40 - 8},
}
