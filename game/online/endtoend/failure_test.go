package endtoend

import (
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/net/client"
	"example.com/headstart/net/nettest/rig"
)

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
		wantError(t, err, rig.HostAddress.String(), "key", "known_hosts")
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
		wantError(t, p.Err(), rig.HostAddress.String(), "shutting down")
		m.log.Want(t, "client left", "shutting down")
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
		m.network.Meddle(func(bool) (time.Duration, bool) { return 0, true })
		m.run(3 * time.Second)
		check(t, p.Err())
		atLeast(t, "silence", p.view.Stats.Silence, 2900*ms)

		own, other := p.film(scout), p.film(rival)
		m.run(130 * time.Second)
		check(t, p.Err())
		between(t, "the time that it says is left", p.Lobby().GivesUpIn, 1900*ms, 2100*ms)
		m.run(3 * time.Second)
		wantError(t, p.Err(), rig.HostAddress.String(), "no answer")
		equal(t, "the frame in which the own unit moved", own.firstMove(), -1)
		equal(t, "the frame in which the other moved", other.firstMove(), -1)
	})
}
