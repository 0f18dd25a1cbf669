package transport

import (
	"net"
	"strconv"
	"testing"

	"example.com/headstart/net/internal/identity"
)

// These tests use the machine's real sockets.

var loopbackNames = []string{"127.0.0.1", "[::1]", "localhost"}

func skipWithoutIPv6(t *testing.T) {
	t.Helper()
	socket, err := net.ListenPacket("udp6", "[::1]:0")
	if err != nil {
		t.Skipf("this machine has no IPv6 loopback: %v", err)
	}
	check(t, socket.Close())
}

func portOf(address net.Addr) string { return strconv.Itoa(address.(*net.UDPAddr).Port) }

// wantEcho accepts clients until one speaks: a dial that raced two addresses
// may have left a closed connection ahead of the winner.
func wantEcho(t *testing.T, l *Listener, client *Conn) {
	t.Helper()
	check(t, client.Send([]byte("hello")))
	for {
		host := must(l.Accept(t.Context()))
		if _, err := host.Receive(t.Context()); err == nil {
			wantMessage(t, host, client, "welcome")
			return
		}
	}
}

func TestEveryNameForThisMachineReachesItsHost(t *testing.T) {
	for _, bound := range append([]string{""}, loopbackNames...) {
		for _, typed := range loopbackNames {
			t.Run(typed+" to "+bound+":0", func(t *testing.T) {
				if bound == "[::1]" {
					skipWithoutIPv6(t)
				}
				l := listen(t, ListenOptions{Address: bound + ":0"})
				wantEcho(t, l, dial(t, DialOptions{Address: typed + ":" + portOf(l.Addr())}))
			})
		}
	}
}

func TestHostWithNoAddressServesBothFamilies(t *testing.T) {
	skipWithoutIPv6(t)
	l := listen(t, ListenOptions{Address: ":0"})
	for network, ip := range map[string]string{"udp4": "127.0.0.1", "udp6": "[::1]"} {
		socket := must(net.ListenPacket(network, ip+":0"))
		wantEcho(t, l, dial(t, DialOptions{Address: ip + ":" + portOf(l.Addr()), Socket: socket}))
	}
}

// An IPv4 socket is what a machine without IPv6 gives both ends.
func TestEveryNameWorksWithoutIPv6(t *testing.T) {
	l := listen(t, ListenOptions{Socket: must(net.ListenPacket("udp4", "127.0.0.1:0"))})
	for _, typed := range loopbackNames {
		socket := must(net.ListenPacket("udp4", "127.0.0.1:0"))
		wantEcho(t, l, dial(t, DialOptions{Address: typed + ":" + portOf(l.Addr()), Socket: socket}))
	}
}

func TestSilentPortIsReportedRatherThanMissingIPv6(t *testing.T) {
	silent := must(net.ListenPacket("udp4", "127.0.0.1:0"))
	defer silent.Close()
	port := portOf(silent.LocalAddr())
	_, err := Dial(t.Context(), DialOptions{Address: "localhost:" + port, Socket: must(net.ListenPacket("udp4", "127.0.0.1:0"))})
	wantIs(t, err, ErrSilent)
	wantMention(t, err, "UDP port "+port)
}

func TestPortIsBusyUntilItsListenerCloses(t *testing.T) {
	first := listen(t, ListenOptions{Address: "127.0.0.1:0"})
	options := ListenOptions{Address: first.Addr().String(), Key: must(identity.NewKey())}
	_, err := Listen(options)
	wantMention(t, err, "UDP port "+portOf(first.Addr())+" is in use", "choose another port")
	check(t, first.Close())
	listen(t, options)
}

func TestBadAddressesAreExplained(t *testing.T) {
	_, err := Listen(ListenOptions{Address: "7777", Key: must(identity.NewKey())})
	wantMention(t, err, `"7777"`, ":7777")
	_, err = Dial(t.Context(), DialOptions{Address: "localhost:port"})
	wantMention(t, err, `"localhost:port"`, "1 to 65535")
}

// A spy is a wrapper that notes how its socket was used.
type spy struct {
	net.PacketConn
	wrote, closed Signal
}

type spies []*spy

func (s *spies) wrap(socket net.PacketConn) net.PacketConn {
	*s = append(*s, &spy{PacketConn: socket, wrote: NewSignal(), closed: NewSignal()})
	return (*s)[len(*s)-1]
}

func (s *spy) WriteTo(packet []byte, to net.Addr) (int, error) {
	s.wrote.Raise()
	return s.PacketConn.WriteTo(packet, to)
}

func (s *spy) Close() error {
	s.closed.Raise()
	return s.PacketConn.Close()
}

func TestWrapperCarriesThePacketsAndIsClosed(t *testing.T) {
	var hosts, clients spies
	l := listen(t, ListenOptions{Address: "127.0.0.1:0", Wrap: hosts.wrap})
	client := dial(t, DialOptions{Address: l.Addr().String(), Wrap: clients.wrap})
	wantEcho(t, l, client)
	client.Close("")
	check(t, l.Close())
	if len(hosts[0].wrote) == 0 || len(clients[0].wrote) == 0 {
		t.Error("a wrapper was not written to")
	}
	for _, s := range append(hosts, clients...) {
		if len(s.closed) == 0 {
			t.Errorf("the wrapper at %v is still open", s.LocalAddr())
		}
	}
}

func TestClientOfThisMachineListensOnLoopbackAlone(t *testing.T) {
	l := listen(t, ListenOptions{Address: "127.0.0.1:0"})
	for _, typed := range loopbackNames {
		var opened spies
		wantEcho(t, l, dial(t, DialOptions{Address: typed + ":" + portOf(l.Addr()), Wrap: opened.wrap}))
		for _, s := range opened {
			ip := s.LocalAddr().(*net.UDPAddr).IP
			if inUse := ip.To4() != nil; !ip.IsLoopback() || inUse != (len(s.closed) == 0) {
				t.Errorf("for %s, a socket is at %v, closed: %t", typed, ip, len(s.closed) > 0)
			}
		}
	}
}
