package transport

import (
	"fmt"
	"net"
	"net/netip"
)

// sockets are those that one dial opens, as it needs them.
type sockets struct {
	wrap func(net.PacketConn) net.PacketConn
	// given, if set, reaches every address. Otherwise each in open reaches some.
	given *endpoint
	open  map[netip.Addr]*endpoint // by the address that it is bound to, which is zero for every interface
}

func newSockets(options DialOptions) *sockets {
	s := &sockets{wrap: options.Wrap, open: map[netip.Addr]*endpoint{}}
	if options.Socket != nil {
		s.given = new(newEndpoint(options.Socket, s.wrap))
		s.open[netip.Addr{}] = s.given
	}
	return s
}

// toward returns an endpoint that reaches ip. One for a host on this machine is closed
// to the network. Any other is on every interface, so that play outlasts a change of them.
func (s *sockets) toward(ip netip.Addr) (*endpoint, error) {
	if s.given != nil {
		return s.given, nil
	}
	var local netip.Addr
	switch {
	case ip == loopback6:
		local = loopback6
	case ip.IsLoopback():
		local = loopback4
	}
	if s.open[local] == nil {
		socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: local.AsSlice()})
		if err != nil {
			return nil, fmt.Errorf("%w: %w", errNoSocket, err)
		}
		s.open[local] = new(newEndpoint(socket, s.wrap))
	}
	return s.open[local], nil
}

// closeBut closes every endpoint but one, which may be nil.
func (s *sockets) closeBut(kept *endpoint) {
	for _, e := range s.open {
		if e != kept {
			_ = e.close() // nobody is left to act on an error
		}
	}
}
