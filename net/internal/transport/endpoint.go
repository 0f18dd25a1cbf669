package transport

import (
	"errors"
	"net"
	"net/netip"
	"os"
	"sync"

	"github.com/quic-go/quic-go"
)

// quic-go warns where socket buffers are under 7 MiB, as they are on most
// machines. That matters to bulk transfer, not to a game, and the environment
// is the only switch.
var silenceBufferWarning = sync.OnceFunc(func() {
	const name = "QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING"
	if _, chosen := os.LookupEnv(name); !chosen {
		_ = os.Setenv(name, "true") // at worst, the warning shows
	}
})

// An endpoint is QUIC on a socket that it owns.
type endpoint struct {
	*quic.Transport
}

// newEndpoint puts wrap, if there is one, under QUIC, so that congestion
// control feels an artificial link as it would a real one.
func newEndpoint(socket net.PacketConn, wrap func(net.PacketConn) net.PacketConn) endpoint {
	silenceBufferWarning()
	if wrap != nil {
		socket = wrap(socket)
	}
	return endpoint{&quic.Transport{Conn: socket}}
}

// close tells no peer, so connections are closed first. It blocks while an
// artificial link delivers the packets that it still holds, such as those
// last words.
func (e endpoint) close() error {
	return errors.Join(e.Conn.Close(), e.Close())
}

// bindToward opens a socket that reaches ip. One for a host on this machine is closed
// to the network. Any other is on every interface, so that play outlasts a change of them.
func bindToward(ip netip.Addr) (net.PacketConn, error) {
	var local netip.Addr
	switch {
	case ip == loopback6:
		local = loopback6
	case ip.IsLoopback():
		local = loopback4
	}
	return net.ListenUDP("udp", &net.UDPAddr{IP: local.AsSlice()})
}
