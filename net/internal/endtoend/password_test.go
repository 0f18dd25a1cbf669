package endtoend

import (
	"net"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quic-go/quic-go/testutils/simnet"

	"example.com/headstart/net/client"
	"example.com/headstart/net/internal/identity"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/nettest/rig"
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
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, withPassword)
		other, greetings := m.stranger(&net.UDPAddr{IP: rig.Elsewhere, Port: 7777})
		options := client.Options{Socket: m.network.ClientSocket, KnownHosts: filepath.Join(m.dir, "known_hosts"), Password: "swordfish"}
		chosen, err := client.Nearest(t.Context(), newGame(), []string{other, rig.HostAddress.String()}, options)
		check(t, err)
		equal(t, "the login", [...]string{chosen.Address, chosen.Password}, [...]string{rig.HostAddress.String(), "swordfish"})
		equal(t, "the password that the other was sent", (<-greetings).Password, "")
		m.wantRefusals("password", 0)
	})
}

// usurp has a stranger take the host's address, and the host say nothing as it goes.
func (m *match) usurp() (joinString string, greetings chan wire.Hello) {
	m.network.Meddle(func(bool) (time.Duration, bool) { return 0, true })
	m.stopHost()
	m.network.Meddle(func(bool) (time.Duration, bool) { return 0, false })
	return m.stranger(rig.HostAddress)
}

func TestAJoinStringsKeyIsRememberedInPlaceOfAnyOther(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, withPassword)
		plain := setup{password: "swordfish"}
		m.join(plain).leave()
		m.stopHost()
		m.startHost("another.key")
		m.join(setup{address: m.host.JoinString(rig.HostAddress.String()), password: "swordfish"}).leave()
		m.join(plain).leave()

		m.stopHost()
		m.startHost("host.key")
		_, err := m.tryJoin(plain)
		wantError(t, err, "has changed")
		_, greetings := m.usurp()
		_, err = m.tryJoin(plain)
		wantError(t, err, "has changed")
		m.settle()
		equal(t, "greetings", len(greetings), 0)
	})
}

func TestASeatsTokenIsNotShownToAnotherKeyAtItsAddress(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t)
		ada := person("Ada")
		m.join(ada).kill()
		var greetings chan wire.Hello
		ada.address, greetings = m.usurp()
		for range 2 { // the second time, its key is known
			_, err := m.tryJoin(ada)
			wantError(t, err, "go away")
			equal(t, "tokens shown", len((<-greetings).Tokens), 0)
		}
	})
}

func TestARedialGoesOnlyToTheKeyThatWasJoined(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, withPassword)
		p := m.join(setup{password: "swordfish"})
		check(t, os.Remove(filepath.Join(m.dir, "known_hosts")))
		_, greetings := m.usurp()
		m.run(10 * time.Second)
		wantError(t, p.Err(), "another host now answers")
		equal(t, "greetings", len(greetings), 0)
	})
}

func TestAClientThatCanStoreNothingJoinsAndStillRefusesAnotherKey(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t)
		blocked := filepath.Join(m.dir, "host.key") // a file, where a folder should be
		options := client.Options{
			Address: rig.HostAddress.String(), Socket: m.network.ClientSocket,
			KnownHosts: filepath.Join(blocked, "known_hosts"), Tokens: filepath.Join(blocked, "seats"),
		}
		c, err := client.Dial(t.Context(), newGame(), options)
		check(t, err)
		c.Close()
		m.usurp()
		_, err = client.Dial(t.Context(), newGame(), options)
		wantError(t, err, "has changed")
	})
}
