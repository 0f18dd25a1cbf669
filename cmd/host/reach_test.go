//go:build peers && linux

package main

import (
	"strings"
	"syscall"
	"testing"

	"example.com/headstart/net/nettest/netns"
)

func TestOnlyAHostWithTheFlagsIsAnnouncedAndForwardedUntilItExits(t *testing.T) {
	netns.Run(t, func() {
		netns.StartRouter(t)
		netns.StartAvahi(t)
		list := netns.NextDoor.Start(t, "avahi-browse", "--resolve", "--parsable", "--no-db-lookup", "_headstart._udp")
		start(t, "--listen", ":7000", "--http", ":7000")
		p, _ := start(t, "--listen", ":7777", "--http", ":8080", "--announce", "--map-port")
		list.Await(t, `"page=http://`+netns.Own+`:8080/"`)
		netns.Await(t, "the mappings", func() bool { return len(netns.Forwarded(t)) == 2 })
		if rules := strings.Join(netns.Forwarded(t), "\n"); !strings.Contains(rules, ":7777") || !strings.Contains(rules, ":8080") {
			t.Errorf("the router has:\n%s", rules)
		}

		p.Signal(syscall.SIGTERM)
		p.WantSuccess()
		list.Await(t, "-;eth0;")
		if rules := netns.Forwarded(t); len(rules) != 0 || strings.Contains(list.Output(), ";7000;") {
			t.Errorf("the router still has %q, and Avahi saw:\n%s", rules, list.Output())
		}
	})
}
