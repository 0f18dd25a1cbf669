package endtoend

import (
	"net"
	"sync"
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
	clients atomic.Int64
	moved   sync.Map // from a socket's own address to the one that its router now gives it

	// maxPayload, if set, is the most UDP bytes that a packet may hold. Those that hold more are counted, and lost.
	maxPayload, tooLarge atomic.Int64
}

// A meddler decides the fate of each packet. It is called from many goroutines.
type meddler func(fromHost bool) (delay time.Duration, lost bool)

func (n *network) meddle(m meddler) { n.meddler.Store(&m) }

// SendPacket is silent about a packet that goes nowhere, as UDP is.
func (n *network) SendPacket(p simnet.Packet) error {
	if most := n.maxPayload.Load(); most > 0 && int64(len(p.Data)) > most {
		n.tooLarge.Add(1)
		return nil
	}
	if to, ok := n.moved.Load(p.From); ok {
		p.From = to.(net.Addr)
	}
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

func (n *network) clientSocket() net.PacketConn { return n.socketAt(home) }

// The addresses of clients. Most are at home.
var home, elsewhere = net.IPv4(192, 0, 2, 2), net.IPv4(198, 51, 100, 7)

func (n *network) socketAt(ip net.IP) *socket {
	return &socket{simnet.NewBlockingSimConn(&net.UDPAddr{IP: ip, Port: int(n.clients.Add(1))}, n), n}
}

// socket is forgotten by its network once it is closed.
type socket struct {
	*simnet.SimConn
	network *network
}

func (s *socket) Close() error {
	s.network.RemoveNode(s.LocalAddr())
	return s.SimConn.Close()
}

// moveTo gives s another public address, without its knowing.
func (s *socket) moveTo(ip net.IP) {
	n, to := s.network, &net.UDPAddr{IP: ip, Port: int(s.network.clients.Add(1))}
	from, moved := n.moved.Swap(s.LocalAddr(), to)
	if !moved {
		from = s.LocalAddr()
	}
	n.RemoveNode(from.(net.Addr))
	n.AddNode(to, s)
}
