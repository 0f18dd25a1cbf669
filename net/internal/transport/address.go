package transport

import (
	"context"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"example.com/headstart/net/fault"
)

// DefaultPort is the UDP port of an address that names none.
const DefaultPort = 7777

const (
	maxHostName   = 253 // bytes, as in DNS
	maxLabel      = 63  // bytes between two dots
	maxCandidates = 8   // addresses tried for one name
	lookupTimeout = 4 * time.Second
)

var (
	loopback4 = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	loopback6 = netip.IPv6Loopback()
)

// An address is a host name or IP address, and a port, in canonical form.
type address struct {
	host string
	port uint16
}

// NormalizeAddress checks an address that a user typed and returns it as
// host:port, in one spelling, with [DefaultPort] if it named none. An IPv6
// address needs brackets only when a port follows. No name is looked up.
func NormalizeAddress(typed string) (string, error) {
	a, err := parseAddress(typed)
	if err != nil {
		return "", err
	}
	return a.String(), nil
}

func parseAddress(typed string) (address, error) {
	host, port, err := splitAddress(strings.TrimSpace(typed))
	if err == nil {
		host, err = canonicalHost(host)
	}
	if err != nil {
		return address{}, fault.Errorf("transport.bad_address", "bad address %.80q: %w; write it like example.com, 192.0.2.1:7777 or [::1]:7777", typed, err)
	}
	return address{host: host, port: port}, nil
}

func splitAddress(text string) (host string, port uint16, err error) {
	if _, err := netip.ParseAddr(text); err == nil || !strings.Contains(text, ":") {
		return text, DefaultPort, nil
	}
	if strings.HasSuffix(text, "]") {
		text += ":" + strconv.Itoa(DefaultPort)
	}
	host, digits, err := net.SplitHostPort(text)
	if err != nil || strings.Contains(text, "/") {
		return "", 0, fault.Errorf("transport.host_and_port", "expected a host and an optional port")
	}
	number, err := strconv.ParseUint(digits, 10, 16)
	if err != nil || number == 0 {
		return "", 0, fault.Errorf("transport.bad_port", "the port must be a number from 1 to 65535")
	}
	return host, uint16(number), nil
}

func canonicalHost(host string) (string, error) {
	if host == "" {
		return "", fault.Errorf("transport.host_missing", "the host is missing")
	}
	if ip, err := netip.ParseAddr(host); err == nil && (ip.Zone() == "" || isName(ip.Zone())) {
		return ip.Unmap().String(), nil
	}
	// Digits and dots alone are a mistyped IP address, or a port without a host.
	if !isName(host) || strings.Trim(host, "0123456789.") == "" {
		return "", fault.Errorf("transport.bad_host", "the host is neither a name nor an IP address")
	}
	return strings.ToLower(host), nil
}

func isName(name string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	for label := range strings.SplitSeq(strings.TrimSuffix(name, "."), ".") {
		if label == "" || len(label) > maxLabel || strings.Trim(label, letters) != "" {
			return false
		}
	}
	return len(name) <= maxHostName
}

func (a address) String() string {
	return net.JoinHostPort(a.host, strconv.Itoa(int(a.port)))
}

// candidates returns the IP addresses at which the host may be, best first.
// Each way of saying "this machine" yields both loopbacks, so the player need
// not know which family the host listens on. It blocks on DNS for other names.
func (a address) candidates(ctx context.Context) ([]netip.Addr, error) {
	ip, err := netip.ParseAddr(a.host)
	switch {
	case a.host == "localhost" || ip == loopback4 || ip.IsUnspecified():
		return []netip.Addr{loopback4, loopback6}, nil
	case ip == loopback6:
		return []netip.Addr{loopback6, loopback4}, nil
	case err == nil:
		return []netip.Addr{ip}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	ips, err := net.DefaultResolver.LookupNetIP(ctx, "ip", a.host)
	if err != nil {
		return nil, fault.Errorf("transport.host_not_found", "cannot find the host %s: %w; check its spelling and your network", a.host, err)
	}
	for i, ip := range ips {
		ips[i] = ip.Unmap()
	}
	return ips[:min(len(ips), maxCandidates)], nil
}
