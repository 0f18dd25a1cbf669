package link

import (
	"net"
	"sync"
	"time"

	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"
)

// replySocket is a socket on all of a machine's addresses, which answers each peer
// from the one that it dialled. Left to itself the system picks by its routes, and
// the peer, or its router, drops an answer from an address that it never wrote to.
//
// quic-go does this for a bare socket, but cannot see through a link.
type replySocket struct {
	*net.UDPConn
	start   time.Time
	control []byte // for the one reader

	mu      sync.Mutex
	dialled *peers[[]byte] // for each, the control message that makes a packet leave from that address
}

// replyFromDialled returns socket as it is if it has one address, or if the system
// does not tell where a packet was sent to.
func replyFromDialled(socket net.PacketConn) net.PacketConn {
	udp, ok := socket.(*net.UDPConn)
	if !ok || !udp.LocalAddr().(*net.UDPAddr).IP.IsUnspecified() {
		return socket
	}
	// A socket of one family refuses the other's option.
	err4 := ipv4.NewPacketConn(udp).SetControlMessage(ipv4.FlagDst, true)
	err6 := ipv6.NewPacketConn(udp).SetControlMessage(ipv6.FlagDst, true)
	if err4 != nil && err6 != nil {
		return socket
	}
	return &replySocket{
		UDPConn: udp, start: time.Now(), dialled: newPeers(func() *[]byte { return new([]byte) }),
		control: append(ipv4.NewControlMessage(ipv4.FlagDst), ipv6.NewControlMessage(ipv6.FlagDst)...),
	}
}

func (a *replySocket) ReadFrom(b []byte) (int, net.Addr, error) {
	n, controlSize, _, peer, err := a.ReadMsgUDP(b, a.control)
	if err != nil {
		return 0, nil, err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	*a.dialled.get(keyOf(peer), time.Since(a.start)) = sourceFor(a.control[:controlSize])
	return n, peer, nil
}

func (a *replySocket) WriteTo(b []byte, peer net.Addr) (int, error) {
	a.mu.Lock()
	from := *a.dialled.get(keyOf(peer), time.Since(a.start))
	a.mu.Unlock()
	udp, _ := peer.(*net.UDPAddr) // the socket refuses nil
	n, _, err := a.WriteMsgUDP(b, from, udp)
	return n, err
}

// sourceFor turns where a packet was sent to into where its answer is sent from.
func sourceFor(received []byte) []byte {
	var v4 ipv4.ControlMessage
	if v4.Parse(received) == nil && v4.Dst != nil {
		return (&ipv4.ControlMessage{Src: v4.Dst}).Marshal()
	}
	var v6 ipv6.ControlMessage
	if v6.Parse(received) == nil && v6.Dst != nil {
		return (&ipv6.ControlMessage{Src: v6.Dst}).Marshal()
	}
	return nil
}
