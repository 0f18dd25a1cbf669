package endtoend

import (
	"net"
	"path/filepath"
	"testing"
	"testing/synctest"

	"github.com/quic-go/quic-go/testutils/simnet"

	"example.com/headstart/net/client"
	"example.com/headstart/net/internal/identity"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
)

// stranger listens at an address with a key of its own. It returns its join string,
// and the greeting of each client that gives one, which it then turns away.
func (m *match) stranger(address *net.UDPAddr) (joinString string, greetings chan wire.Hello) {
	key, err := identity.NewKey()
	check(m.t, err)
	l, err := transport.Listen(transport.ListenOptions{Socket: simnet.NewBlockingSimConn(address, &m.network), Key: key})
	check(m.t, err)
	m.t.Cleanup(func() { check(m.t, l.Close()) })
	greetings = make(chan wire.Hello, 16)
	go func() {
		for {
			conn, err := l.Accept(m.t.Context())
			if err != nil {
				return
			}
			var hello wire.Hello
			if message, err := conn.Receive(m.t.Context()); err == nil && new(wire.Codec).Decode(message, &hello) == nil {
				greetings <- hello
			}
			conn.Close("go away")
		}
	}()
	return key.Fingerprint().String() + "@" + address.String(), greetings
}

func TestChoosingAmongHostsTellsNoneThePassword(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := newLobby(t, withPassword)
		other, greetings := m.stranger(&net.UDPAddr{IP: elsewhere, Port: 7777})
		options := client.Options{Socket: m.network.clientSocket, KnownHosts: filepath.Join(m.dir, "known_hosts"), Password: "swordfish"}
		chosen, err := client.Nearest(t.Context(), []string{other, hostAddress.String()}, options)
		check(t, err)
		equal(t, "the host", chosen, hostAddress.String())
		equal(t, "the password that the other was sent", (<-greetings).Password, "")
		m.wantRefusals("password", 0)
	})
}
