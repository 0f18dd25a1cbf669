//go:build peers && linux

package nearby

import (
	"net/netip"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/headstart/net/nettest/netns"
)

func browse(t *testing.T) *Browser {
	t.Helper()
	b := newBrowser("Tag", -7)
	b.links = onLinks(netip.IPv4Unspecified(), b.serve)
	t.Cleanup(b.Close)
	return b
}

func TestAvahiFindsAHostAndHearsItsGoodbye(t *testing.T) {
	netns.Run(t, func() {
		defer Announce(Card{Game: "Tag", Name: "Hidden"}, netip.MustParseAddrPort("127.0.0.1:7777")).Close()
		a := Announce(ada, netip.MustParseAddrPort("[::]:7777"))
		time.Sleep(2 * answerGap) // so that Avahi misses the announcements, and must ask
		netns.StartAvahi(t)
		list := netns.NextDoor.Start(t, "avahi-browse", "--resolve", "--parsable", "--no-db-lookup", "_tag._udp")
		for _, words := range []string{";" + netns.Own + ";7777;", `"key=` + ada.Key, `"page=` + ada.Page, `"locked=true"`, `"protocol=-7"`} {
			list.Await(t, words)
		}
		a.Close()
		if list.Await(t, "-;eth0;IPv4;"); strings.Contains(list.Output(), "Hidden") {
			t.Error("a host on loopback was announced")
		}
	})
}

func TestAHostThatAvahiAnnouncesIsListedUntilItsGoodbye(t *testing.T) {
	netns.Run(t, func() {
		netns.StartAvahi(t)
		service := netns.NextDoor.Start(t, "avahi-publish", "--service", "Ada v1.2", "_tag._udp", "7000",
			"game=Tag", "protocol=-7", "name="+ada.Name, "key="+ada.Key, "page="+ada.Page, "locked=true")
		service.Await(t, "Established")
		b, want := browse(t), Host{ada, netip.MustParseAddrPort(netns.Neighbour + ":7000"), true}
		listed := func() bool { hosts := b.Hosts(); return len(hosts) == 1 && hosts[0] == want }
		netns.Await(t, "the host", listed)
		for end := time.Now().Add(staleTime + askGap); time.Now().Before(end); time.Sleep(100 * time.Millisecond) {
			if !listed() {
				t.Fatal("the host went stale")
			}
		}
		service.Stop(syscall.SIGTERM)
		stopped := time.Now()
		if netns.Await(t, "its going", func() bool { return len(b.Hosts()) == 0 }); time.Since(stopped) > staleTime-2*askGap {
			t.Error("its goodbye was missed")
		}
	})
}

func TestAHostOnThisMachineIsFoundOnceThereIsANetwork(t *testing.T) {
	netns.Run(t, func() {
		netns.Here.Run(t, "ip", "link", "set", "eth0", "down")
		defer Announce(ada, netip.MustParseAddrPort("0.0.0.0:7777")).Close()
		b := browse(t)
		netns.Await(t, "the lack of a network", func() bool { return b.Err() != nil })
		netns.Here.Run(t, "ip", "link", "set", "eth0", "up")
		netns.Await(t, "the host", func() bool { return len(b.Hosts()) == 1 && b.Err() == nil })
	})
}
