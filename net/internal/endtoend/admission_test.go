package endtoend

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/nettest/rig"
)

func TestGuessingOnManyConnectionsAtOnceIsNoFaster(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, withPassword)
		for i := range 20 {
			m.greet(wire.Hello{Password: fmt.Sprint(i)})
		}
		synctest.Wait()
		m.greet(wire.Hello{Password: "swordfish"}).wantEnd("too many wrong passwords")
		m.join(setup{password: "swordfish", ip: rig.Elsewhere})
		m.run(2 * time.Second)
		m.join(setup{password: "swordfish"})
	})
}

func TestConnectionsThatSayNothingAreBoundedToo(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, limited(100, 2, 9))
		for range 40 {
			m.connect()
		}
		m.settle()
		m.wantRefusals("address", 40-2-16)
		m.join(setup{ip: rig.Elsewhere})
	})
}

func TestAnotherProtocolIsRefusedWithBothVersions(t *testing.T) {
	for _, hello := range []string{
		"\x81\xa8protocol\x03",
		"\x82\xa8protocol\x03\xa6tokens\xc3", // a field has another type
	} {
		synctest.Test(t, func(t *testing.T) {
			m := newMatch(t)
			conn := m.connect()
			check(t, conn.Send([]byte(hello)))
			_, err := conn.Receive(t.Context())
			wantError(t, err, "different rules", fmt.Sprint("protocol ", rules.Protocol, " and 3"), "update")
			equal(t, "the next client's seat", m.join(setup{}).view.Player, 1)
		})
	}
}

func TestAConnectionThatNeverGreetsIsClosed(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t)
		_, err := m.connect().Receive(t.Context())
		wantError(t, err, "no greeting within 10s")
	})
}

func TestAMalformedDatagramDisconnectsOnlyItsSender(t *testing.T) {
	input := func(o wire.Order) []byte {
		return new(wire.Codec).Encode(&wire.Input{Match: 1, Seq: 1, First: 1, Orders: []wire.Order{o}})
	}
	for name, c := range map[string]struct {
		datagram []byte
		reason   string
	}{
		"not msgpack":     {[]byte{0xc1}, "malformed"},
		"huge length":     {[]byte{0xdd, 0xff, 0xff, 0xff, 0xff}, "malformed"},
		"unknown verb":    {input(encoded(0, order{Verb: 200})), "order"},
		"short selection": {input(wire.Order{Data: encoded(0, order{Pawns: span(1, 900)}).Data[:2]}), "malformed"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t)
				p := m.join(person(""))
				conn, _ := m.joinBare()
				conn.Post(c.datagram)
				m.run(2 * time.Second)

				wantError(t, conn.Send([]byte("anyone there?")), c.reason)
				m.log.Want(t, "client left", "Player 2", c.reason)
				p.wantControl()
			})
		})
	}
}
