package link

import (
	"net"
	"net/netip"
	"testing"
	"time"
)

// On Linux all of 127.0.0.0/8 is this machine, and the route to any of it leaves from 127.0.0.1.
func TestAServerAnswersEachPeerFromTheAddressThatItDialled(t *testing.T) {
	for network, addresses := range map[string][]string{
		"udp4": {"127.0.0.2", "127.0.0.3", "127.0.0.1"},
		"udp":  {"127.0.0.2", "127.0.0.3", "::1"},
	} {
		t.Run(network, func(t *testing.T) {
			socket, err := net.ListenUDP(network, nil)
			if err != nil {
				t.Fatal(err)
			}
			server, local := New(Conditions{RTT: 10 * ms}, 1).WrapServer(socket), socket.LocalAddr().(*net.UDPAddr).AddrPort()
			defer server.Close()
			go func() {
				for buffer := make([]byte, mtu); ; {
					n, peer, err := server.ReadFrom(buffer)
					if err != nil {
						return
					}
					_, _ = server.WriteTo(buffer[:n], peer) // the peer says if nothing comes
				}
			}()

			var peers []*net.UDPConn // connected, so each hears only from the address that it dialled
			for _, address := range addresses {
				to := netip.AddrPortFrom(netip.MustParseAddr(address), local.Port())
				peer, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(to))
				if err != nil && to.Addr().Is6() {
					continue // this machine has no IPv6
				}
				if err != nil {
					t.Fatal(err)
				}
				defer peer.Close()
				if _, err := peer.Write([]byte("ping")); err != nil {
					t.Fatal(err)
				}
				peers = append(peers, peer)
			}
			for _, peer := range peers {
				_ = peer.SetReadDeadline(time.Now().Add(10 * time.Second)) // the socket is open
				if _, err := peer.Read(make([]byte, mtu)); err != nil {
					t.Errorf("no answer from %v: %v", peer.RemoteAddr(), err)
				}
			}
		})
	}
}
