//go:build peers && linux

package portmap

import (
	"errors"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/headstart/net/nettest/netns"
)

// The settings with which miniupnpd speaks each protocol alone.
var speaking = map[string]string{
	"UPnP":    "enable_upnp=yes\nenable_natpmp=no",
	"NAT-PMP": "enable_upnp=no\nenable_natpmp=yes",
}

func eachProtocol(t *testing.T, body func(t *testing.T, by string)) {
	t.Helper()
	for by := range speaking {
		t.Run(by, func(t *testing.T) { netns.Run(t, func() { body(t, by) }) })
	}
}

func ask(ports Ports) (*Mapper, <-chan Status) {
	news := make(chan Status, 100)
	options := Options{Ports: ports, Name: "test", Changed: func(s Status) { news <- s }}
	return (&Mapper{options: options, route: defaultRoute, finders: []finder{findPMP, findUPnP}, renew: time.Second}).start(), news
}

func TestMiniupnpdForwardsThroughARestartUntilTheClose(t *testing.T) {
	eachProtocol(t, func(t *testing.T, by string) {
		t.Helper()
		router := netns.StartRouter(t, speaking[by])
		m, news := ask(both.Ports)
		if s := <-news; s.Err != nil || s.By != by || s.Address.String() != netns.Public || s.Ports != both.Ports {
			t.Fatal(s)
		}
		router.Stop(syscall.SIGKILL)
		netns.StartRouter(t, speaking[by])
		netns.Await(t, "the mappings", func() bool { return len(netns.Forwarded(t)) == 2 })
		if m.Close(); len(netns.Forwarded(t)) != 0 {
			t.Errorf("left %q", netns.Forwarded(t))
		}
	})
}

func TestMiniupnpdGivesASecondHostOtherPorts(t *testing.T) {
	eachProtocol(t, func(t *testing.T, by string) {
		t.Helper()
		netns.StartRouter(t, "enable_upnp=yes\nenable_natpmp=yes")
		way, err := defaultRoute()
		if err != nil {
			t.Fatal(err)
		}
		netns.NextDoor.Do(t, func() {
			neighbour, _ := defaultRoute()
			var r router
			if r, err = findPMP(t.Context(), neighbour); err == nil {
				_, err = r.add(mapping{udp, 7777, 7777, lease})
			}
		})
		r, err2 := map[string]finder{"UPnP": findUPnP, "NAT-PMP": findPMP}[by](t.Context(), way)
		if err != nil || err2 != nil {
			t.Fatal(err, err2)
		}
		m := &Mapper{options: both, wanted: 7777}
		for range 2 { // the second is a renewal
			if s := m.forward(r); s.Ports != (Ports{7778, 7778}) || len(netns.Forwarded(t)) != 3 {
				t.Errorf("%v, with the rules %q", s, netns.Forwarded(t))
			}
		}
		m.release()
		if rules := netns.Forwarded(t); len(rules) != 1 || !strings.Contains(rules[0], netns.Neighbour) {
			t.Errorf("left %q", rules)
		}
	})
}

func wantFailure(t *testing.T, want error) {
	t.Helper()
	m, news := ask(both.Ports)
	defer m.Close()
	if s := <-news; !errors.Is(s.Err, want) {
		t.Errorf("%v, want %v", s, want)
	}
}

func TestMiniupnpdRefuses(t *testing.T) {
	eachProtocol(t, func(t *testing.T, by string) {
		t.Helper()
		netns.StartRouter(t, speaking[by], "deny 0-65535 0.0.0.0/0 0-65535")
		wantFailure(t, ErrRefused)
	})
}

func TestMiniupnpdIsBehindANAT(t *testing.T) {
	eachProtocol(t, func(t *testing.T, by string) {
		t.Helper()
		netns.Router.Run(t, "sh", "-ec", "ip address flush dev wan; ip address add 100.64.0.7/24 dev wan")
		netns.StartRouter(t, speaking[by])
		wantFailure(t, ErrBehindNAT)
	})
}

func TestARouterSpeaksNeither(t *testing.T) {
	netns.Run(t, func() { wantFailure(t, ErrNoRouter) })
}
