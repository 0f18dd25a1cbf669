//go:build linux

package netns

import (
	"os"
	"strings"
	"testing"
)

// firewall is a NAT that lets in only replies, and what miniupnpd adds to its chains.
const firewall = `
flush ruleset
table inet filter {
	chain miniupnpd {}
	chain prerouting_miniupnpd {}
	chain postrouting_miniupnpd {}
	chain forward { type filter hook forward priority 0; policy drop; iifname lan accept; ct state established accept; jump miniupnpd; }
	chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
	chain postrouting { type nat hook postrouting priority 100; jump postrouting_miniupnpd; oifname wan masquerade; }
}`

// StartRouter starts miniupnpd on the Router, with no mappings. Settings are lines of its configuration.
func StartRouter(t *testing.T, settings ...string) *Process {
	t.Helper()
	Router.Run(t, "nft", "-f", file(t, firewall))
	_ = os.Remove("/run/miniupnpd.pid") // of one that was killed
	p := Router.Start(t, "miniupnpd", "-d", "-P", "/run/miniupnpd.pid", "-f", file(t, `
ext_ifname=wan
listening_ip=lan
secure_mode=yes
uuid=5ca1ab1e-0000-4000-8000-000000000001
upnp_table_name=filter
upnp_nat_table_name=filter
upnp_forward_chain=miniupnpd
upnp_nat_chain=prerouting_miniupnpd
upnp_nat_postrouting_chain=postrouting_miniupnpd
`+strings.Join(settings, "\n")+"\n"))
	Await(t, "miniupnpd", func() bool {
		return strings.Contains(Router.Run(t, "ss", "-Hlun"), ":1900") || strings.Contains(p.Output(), "Listening for NAT-PMP")
	})
	return p
}

// Forwarded returns the Router's rules that send ports to the home network.
func Forwarded(t *testing.T) (rules []string) {
	t.Helper()
	for line := range strings.Lines(Router.Run(t, "nft", "list", "chain", "inet", "filter", "prerouting_miniupnpd")) {
		if strings.Contains(line, "dnat") {
			rules = append(rules, strings.TrimSpace(line))
		}
	}
	return rules
}

// StartAvahi starts Avahi next door, and the bus by which its tools reach it.
func StartAvahi(t *testing.T) {
	t.Helper()
	if err := os.Mkdir("/run/dbus", 0o755); err != nil {
		t.Fatal(err)
	}
	NextDoor.Start(t, "dbus-daemon", "--system", "--nofork", "--nopidfile", "--print-address").Await(t, "unix:")
	NextDoor.Start(t, "avahi-daemon", "--no-drop-root", "--no-chroot", "--no-rlimits", "-f",
		file(t, "[server]\nhost-name=next-door\nuse-ipv6=no\n")).Await(t, "Server startup complete")
}
