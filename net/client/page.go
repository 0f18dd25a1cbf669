package client

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
)

// pageFor returns where others are likely to find the page that a host says it has, or "" if they cannot. A host in a
// container or behind a NAT knows only its private address, whereas this client knows one that works from outside.
func (t *target) pageFor(said string) string {
	page, err := url.Parse(said)
	dialled, _, _ := net.SplitHostPort(t.address)
	if err != nil || page.Hostname() == dialled || isLoopback(dialled) {
		return said
	}
	switch ip, _ := netip.ParseAddr(page.Hostname()); {
	case !ip.IsPrivate() && !isLoopback(page.Hostname()):
		return said
	case t.referral == nil && ownPage() != "":
		return ownPage()
	case t.referral == nil && t.page != nil:
		return t.page.String()
	case !ip.IsPrivate():
		return ""
	}
	page.Host = net.JoinHostPort(dialled, cmp.Or(page.Port(), usualPorts[page.Scheme]))
	return page.String()
}

var usualPorts = map[string]string{"http": "80", "https": "443"}

func isLoopback(name string) bool {
	ip, _ := netip.ParseAddr(name)
	return ip.IsLoopback() || name == "localhost"
}
