package cli

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
)

// The names of files in [ConfigDir].
const (
	HostKeyFile    = "host.key"
	KnownHostsFile = "known_hosts"
)

// ShareAddresses returns the addresses at which others may reach a socket, the
// likeliest first. For one that listens everywhere, those are this machine's own.
// A router in between has an address that only its owner knows.
func ShareAddresses(listening net.Addr) []string {
	socket := listening.(*net.UDPAddr).AddrPort()
	if !socket.Addr().IsUnspecified() {
		return []string{listening.String()}
	}
	var ips []netip.Addr
	networks, _ := net.InterfaceAddrs() // with none, there is still loopback
	for _, network := range networks {
		if prefix, err := netip.ParsePrefix(network.String()); err == nil && prefix.Addr().IsGlobalUnicast() {
			ips = append(ips, prefix.Addr())
		}
	}
	slices.SortStableFunc(ips, func(a, b netip.Addr) int { return cmp.Compare(a.BitLen(), b.BitLen()) })
	var addresses []string
	for _, ip := range append(ips, netip.AddrFrom4([4]byte{127, 0, 0, 1})) {
		addresses = append(addresses, netip.AddrPortFrom(ip, socket.Port()).String())
	}
	return addresses[:max(len(ips), 1)]
}
