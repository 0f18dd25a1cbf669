//go:build peers && linux

package share

import (
	"context"
	"net"
	"strings"
	"testing"

	"example.com/headstart/net/client"
	"example.com/headstart/net/host"
	"example.com/headstart/net/nearby"
	"example.com/headstart/net/nettest/netns"
)

func socketOn(t *testing.T, m netns.Machine) func() net.PacketConn {
	t.Helper()
	return func() (socket net.PacketConn) {
		m.Do(t, func() { socket, _ = net.ListenPacket("udp4", ":0") })
		return socket
	}
}

func TestAFriendOutsideJoinsThroughTheRouter(t *testing.T) {
	for by, settings := range map[string]string{"UPnP": "enable_natpmp=no", "NAT-PMP": "enable_natpmp=yes\nenable_upnp=no"} {
		t.Run(by, func(t *testing.T) {
			netns.Run(t, func() {
				netns.StartRouter(t, settings)
				h := start(t, host.Options{}, Options{Page: page})
				owner := join(t, h.ClientOptions())
				wantLink(t, owner, "http://"+netns.Own+":7777/")
				for _, on := range []bool{true, false, true} {
					h.MapPort(on)
				}
				const public = "http://" + netns.Public + ":7777/"
				wantLink(t, owner, public)
				netns.Await(t, "the mappings", func() bool { return len(netns.Forwarded(t)) == 2 })

				wantLink(t, join(t, client.Options{Address: h.Status().Public.Join, Socket: socketOn(t, netns.Outside)}), public)
				if got := fetch(t, func(_ context.Context, network, address string) (conn net.Conn, err error) {
					netns.Outside.Do(t, func() { conn, err = net.Dial(network, address) })
					return conn, err
				}, public); got != "the page" {
					t.Errorf("the page is %q", got)
				}
				if check(t, h.Close()); len(netns.Forwarded(t)) != 0 {
					t.Errorf("left %q", netns.Forwarded(t))
				}
			})
		})
	}
}

func TestANeighbourFindsOnlyTheHostThatAskedToBeListed(t *testing.T) {
	netns.Run(t, func() {
		start(t, host.Options{Address: ":7000"}, Options{Name: "Quiet"})
		h := start(t, host.Options{Password: "swordfish"}, Options{Announce: true, Name: "Ada"})
		browser, err := nearby.Browse(counting)
		check(t, err)
		defer browser.Close()
		netns.Await(t, "a host", func() bool { return len(browser.Hosts()) > 0 })
		found, local := browser.Hosts()[0], h.Status().Local
		if found.Name != "Ada" || !found.Locked || !found.Compatible || found.Page != local.Page || !strings.HasPrefix(local.Join, found.Key+"@") {
			t.Errorf("found %+v", found)
		}
		wantLink(t, join(t, client.Options{Address: found.Address.String(), Password: "swordfish", Socket: socketOn(t, netns.NextDoor)}), local.Page)
		check(t, h.Close())
		netns.Await(t, "an empty list", func() bool { return len(browser.Hosts()) == 0 })
	})
}
