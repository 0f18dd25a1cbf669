package endtoend

import (
	"context"
	"errors"
	"net"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quic-go/quic-go/testutils/simnet"

	"example.com/headstart/game/online"
	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/link"
	"example.com/headstart/net/nettest/rig"
)

func TestAJoinStringAdmitsOnlyItsKey(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t)
		old := m.host.JoinString(rig.HostAddress.String())
		m.join(setup{address: old}).leave()
		m.join(setup{}).leave()
		m.stopHost()
		m.startHost("another.key")
		_, err := m.tryJoin(setup{address: old, name: "Secret"})
		fingerprint, _, _ := strings.Cut(m.host.JoinString(rig.HostAddress.String()), "@")
		wantError(t, err, fingerprint, "join string")
		equal(t, "the host heard the client's name", rig.Mentions(m.log.String(), "Secret"), false)
		// A join string outranks the key that is remembered for its address.
		m.join(setup{address: m.host.JoinString(rig.HostAddress.String())})
	})
}

func withPassword(o *online.HostOptions) { o.Password = "swordfish" }

func TestAWrongPasswordIsRefusedSlowly(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, withPassword)
		for _, c := range []struct {
			password, reason string
			wait             time.Duration
		}{{"", "needs a password", 0}, {"Swordfish", "wrong password", time.Second}} {
			began := time.Now()
			_, err := m.tryJoin(setup{password: c.password})
			wantError(t, err, c.reason)
			equal(t, "it is ErrPassword", errors.Is(err, client.ErrPassword), true)
			between(t, "the wait", time.Since(began), c.wait, c.wait+100*ms)
		}
		m.join(setup{password: "swordfish"})
		m.wantRefusals("password", 2)
	})
}

func TestClientsPastALimitAreRefusedUntilSomebodyLeaves(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, limited(7, 2, 9))
		refused := func(ip net.IP, words ...string) {
			t.Helper()
			_, err := m.tryJoin(setup{ip: ip})
			wantError(t, err, words...)
		}
		first := m.join(setup{})
		m.join(setup{})
		refused(rig.Home, "at most 2 clients from one address")
		m.join(setup{ip: net.ParseIP("2001:db8::1")})
		m.join(setup{ip: net.ParseIP("2001:db8::2")})
		refused(net.ParseIP("2001:db8::3"), "one address")
		for range 3 {
			m.join(setup{ip: net.IPv4(127, 0, 0, 1)})
		}
		refused(rig.Elsewhere, "full", "7 clients")
		m.wantRefusals("address", 2)
		m.wantRefusals("full", 1)

		first.leave()
		m.settle()
		m.join(setup{})
	})
}

func TestRoomsAreLimitedInAllAndForEachAddress(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, limited(100, 2, 3))
		for range 2 { // each leaves a match behind, which waits for it
			p := m.join(setup{})
			m.gather(p)
			m.start(p)
			p.kill()
		}
		m.run(16 * time.Second)
		greedy, other, late := m.join(setup{}), m.join(setup{ip: rig.Elsewhere}), m.join(setup{ip: rig.Elsewhere})
		greedy.Lobby().CreateRoom("")
		greedy.wantTold("at most 2 rooms from one address")
		m.gather(other)
		late.Lobby().QuickMatch()
		late.wantTold("no space for another room", "3")
		m.wantRefusals("rooms", 2)
	})
}

func TestARoomTakesEightSpectators(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newLobby(t, withSpectators)
		ada := m.join(setup{})
		id := m.gatherInPublic(ada)
		for range 9 {
			m.join(setup{}).Lobby().WatchRoom(id)
		}
		m.players[9].wantTold("at most 8 spectators")
		equal(t, "watchers", len(ada.Lobby().Room.Watchers), 8)
	})
}

func TestTheNearestHostThatHasRoomIsChosen(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		var n rig.Network
		options := client.Options{Socket: n.ClientSocket, KnownHosts: filepath.Join(t.TempDir(), "known_hosts")}
		serve := func(rtt time.Duration, tweaks ...func(*online.HostOptions)) (*host.Host, string) {
			address := &net.UDPAddr{IP: rig.HostAddress.IP, Port: int(rtt / ms)}
			o := online.HostOptions{
				Options: host.Options{Socket: simnet.NewBlockingSimConn(address, &n), Link: link.New(link.Conditions{RTT: rtt}, 1), Lobby: true},
			}
			for _, tweak := range append(tweaks, duel(t)) {
				tweak(&o)
			}
			h, err := online.Listen(o)
			check(t, err)
			rig.Serve(t, h)
			return h, address.String()
		}
		_, far := serve(140 * ms)
		_, near := serve(90 * ms)
		_, locked := serve(10*ms, withPassword)
		_, full := serve(20*ms, limited(1, 1, 1))
		stopping, draining := serve(30 * ms)
		stopping.Drain()
		const silent = "192.0.2.1:9"
		occupant := options
		occupant.Address = full
		c, err := online.Dial(context.Background(), occupant)
		check(t, err)
		defer c.Close()

		began := time.Now()
		chosen, err := online.Nearest(t.Context(), []string{silent, far, locked, full, draining, near}, options)
		check(t, err)
		equal(t, "the host", chosen.Address, near)
		atMost(t, "the wait", time.Since(began), time.Second)

		withKey := options
		withKey.Password = "swordfish"
		chosen, err = online.Nearest(t.Context(), []string{far, near}, withKey)
		check(t, err)
		equal(t, "the password for a host that asks for none", chosen.Password, "")

		_, err = online.Nearest(t.Context(), []string{silent, locked, full, draining}, options)
		wantError(t, err, "no answer", "needs a password", "is full", draining+" has no room")
	})
}
