package endtoend

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/client"
	"example.com/headstart/net/internal/wire"
)

func TestAnotherProtocolIsRefusedWithBothVersions(t *testing.T) {
	for _, hello := range []string{
		"\x81\xa8protocol\x03",
		"\x82\xa8protocol\x03\xa6tokens\xc3", // a field has another type
	} {
		synctest.Test(t, func(t *testing.T) {
			m := newMatch(t, pair)
			conn := m.connect()
			check(t, conn.Send([]byte(hello)))
			_, err := conn.Receive(t.Context())
			wantError(t, err, "different rules", fmt.Sprint("protocol ", rts.Protocol, " and 3"), "update")
			equal(t, "the next client's seat", m.join(setup{}).view.Player, 1)
		})
	}
}

func TestAConnectionThatNeverGreetsIsClosed(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, pair)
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
		"unknown verb":    {input(encoded(0, game.Order{Verb: 200, Units: []game.UnitID{rival}})), "order"},
		"short selection": {input(wire.Order{Data: encoded(0, game.Order{Units: span(1, 900)}).Data[:2]}), "malformed"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, pair)
				p := m.join(clean(100 * ms))
				conn, _ := m.joinBare()
				conn.Post(c.datagram)
				p.move(14.5, 20.5, scout)
				m.run(2 * time.Second)

				wantError(t, conn.Send([]byte("anyone there?")), c.reason)
				m.wantLog("client left", "Player 2", c.reason)
				p.wantExact()
			})
		})
	}
}

func TestAHostIsTrustedAfterARestartOnlyWithItsOldKey(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, pair)
		m.join(clean(100 * ms)).leave()
		m.stopHost()
		m.startHost("host.key")
		m.join(clean(100 * ms)).leave()

		m.stopHost()
		m.startHost("another.key")
		_, err := m.tryJoin(clean(100 * ms))
		wantError(t, err, hostAddress.String(), "key", "known_hosts")
		m.run(time.Second)
		equal(t, "ticks played for the client that refused", m.truth.tick(), 0)
	})
}

func TestAHostThatShutsDownSaysSo(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, race)
		p := m.join(clean(100 * ms))
		m.run(2 * time.Second)
		m.stopHost()
		m.run(100 * ms)
		wantError(t, p.Err(), hostAddress.String(), "shutting down")
		m.wantLog("client left", "shutting down")
		equal(t, "units still drawn", len(p.view.Units), 2)
	})
}

func TestAClientThatIsClosedSaysSo(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		p := newMatch(t, race).join(clean(100 * ms))
		p.Close()
		p.match.run(time.Second)
		equal(t, "the error", p.Err(), client.ErrClosed)
	})
}

func TestAHostThatVanishesLeavesAStillPictureAndThenAnError(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, race)
		p := m.join(clean(100 * ms))
		m.run(2 * time.Second)
		m.network.meddle(func(bool) (time.Duration, bool) { return 0, true })
		m.run(3 * time.Second)
		check(t, p.Err())
		atLeast(t, "silence", p.view.Stats.Silence, 2900*ms)

		own, other := p.film(scout), p.film(rival)
		m.run(130 * time.Second)
		check(t, p.Err())
		between(t, "the time that it says is left", p.Lobby().GivesUpIn, 1900*ms, 2100*ms)
		m.run(3 * time.Second)
		wantError(t, p.Err(), hostAddress.String(), "no answer")
		equal(t, "the frame in which the own unit moved", own.firstMove(), -1)
		equal(t, "the frame in which the other moved", other.firstMove(), -1)
	})
}
