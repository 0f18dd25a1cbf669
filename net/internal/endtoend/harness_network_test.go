package endtoend

import (
	"net"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go/testutils/simnet"
)

var hostAddress = &net.UDPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 7777}

// network carries packets at once and without loss. Conditions come from each
// player's link, and whatever a link cannot express from a meddler.
type network struct {
	simnet.PerfectRouter
	meddler atomic.Pointer[meddler]
	clients int
}

// A meddler decides the fate of each packet. It is called from many goroutines.
type meddler func(fromHost bool) (delay time.Duration, lost bool)

func (n *network) meddle(m meddler) { n.meddler.Store(&m) }

// SendPacket is silent about a packet that goes nowhere, as UDP is.
func (n *network) SendPacket(p simnet.Packet) error {
	var delay time.Duration
	var lost bool
	if m := n.meddler.Load(); m != nil {
		delay, lost = (*m)(p.From == hostAddress)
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

func (n *network) hostSocket() net.PacketConn { return simnet.NewBlockingSimConn(hostAddress, n) }

func (n *network) clientSocket() net.PacketConn {
	n.clients++
	return simnet.NewBlockingSimConn(&net.UDPAddr{IP: net.IPv4(192, 0, 2, 2), Port: n.clients}, n)
}
