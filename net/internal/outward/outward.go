// Package outward finds the addresses at which other machines may reach this one.
package outward

import (
	"cmp"
	"errors"
	"net"
	"net/netip"
	"slices"

	"github.com/libp2p/go-netroute"
)

type candidate struct {
	netip.Addr
	tunnel bool
}

// Addresses returns the machine's own, the likeliest to work from the same room first. With none, it returns loopback.
func Addresses() []netip.Addr {
	var found []candidate
	devices, _ := net.Interfaces() // with none, there is still loopback
	for _, device := range devices {
		networks, _ := device.Addrs()
		for _, network := range networks {
			if own, _ := netip.ParsePrefix(network.String()); own.Addr().IsGlobalUnicast() && device.Flags&net.FlagUp != 0 {
				found = append(found, candidate{own.Addr(), device.Flags&net.FlagPointToPoint != 0})
			}
		}
	}
	_, routed, _ := Route() // a network need not have a router
	return rank(found, routed)
}

// rank puts a VPN's last, IPv6 after IPv4, and a virtual machine's bridge after the way to the internet.
func rank(found []candidate, routed netip.Addr) (ranked []netip.Addr) {
	demerit := func(c candidate) int {
		switch {
		case c.tunnel:
			return 3
		case c.Is6():
			return 2
		case c.Addr != routed:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(demerit(a), demerit(b)) })
	for _, c := range found {
		ranked = append(ranked, c.Addr)
	}
	if ranked == nil {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1})}
	}
	return ranked
}

// Route returns the IPv4 router by which packets leave for the internet, and this machine's address on the way to it.
func Route() (gateway, own netip.Addr, err error) {
	table, err := netroute.New()
	if err != nil {
		return gateway, own, err
	}
	// Any address beyond the local network would do. Nothing is sent to it.
	_, gatewayIP, ownIP, err := table.Route(net.IPv4(203, 0, 113, 1))
	gateway, _ = netip.AddrFromSlice(gatewayIP.To4())
	own, _ = netip.AddrFromSlice(ownIP.To4())
	if err == nil && (!gateway.IsValid() || !own.IsValid()) {
		err = errors.New("there is no gateway")
	}
	return gateway, own, err
}
