package webpage

import (
	"fmt"
	"net/http"
	"net/netip"
	"path"
	"slices"
	"strings"
)

// ParseProxy reads a range of addresses, such as 10.0.0.0/8, or a single one.
func ParseProxy(text string) (netip.Prefix, error) {
	text = strings.TrimSpace(text)
	if ip, err := netip.ParseAddr(text); err == nil {
		return ip.Unmap().Prefix(ip.Unmap().BitLen())
	}
	prefix, err := netip.ParsePrefix(text)
	if err != nil {
		return prefix, fmt.Errorf("%.60q is not a proxy's address: write it like 127.0.0.1 or 10.0.0.0/8", text)
	}
	if prefix.Addr().Is4In6() && prefix.Bits() >= 96 {
		prefix = netip.PrefixFrom(prefix.Addr().Unmap(), prefix.Bits()-96)
	}
	return prefix.Masked(), nil
}

func (s *Server) trusts(proxy netip.Addr) bool {
	return slices.ContainsFunc(s.options.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(proxy.WithZone("")) })
}

// carriesMany reports whether an address may be that of any number of clients.
func (s *Server) carriesMany(ip netip.Addr) bool { return ip.IsLoopback() || s.trusts(ip) }

// clientAddr returns whom a request is from, for the host's limits and its log.
//
// Each proxy adds whom it heard from to the end of X-Forwarded-For, and a client may have
// written anything before that. So the list is read from its end, for as long as its writers are trusted.
// No other header counts, since a proxy passes on those that it does not know.
func (s *Server) clientAddr(r *http.Request) netip.AddrPort {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // a TCP listener's always is one
	client, forwarded := peer.Addr().Unmap(), r.Header.Values("X-Forwarded-For")
	if len(forwarded) > 0 && !s.trusts(client) && (client.IsLoopback() || client.IsPrivate()) {
		s.untrusted.Do(func() {
			s.options.Logger.Warn("limits take all who come through this proxy for the proxy itself: if it is yours, name it with --trusted-proxy", "proxy", client)
		})
	}
	for _, hop := range slices.Backward(strings.Split(strings.Join(forwarded, ","), ",")) {
		from, ok := parseHop(strings.TrimSpace(hop))
		if !ok || !s.trusts(client) {
			break
		}
		client = from.Unmap().WithZone("")
	}
	return netip.AddrPortFrom(client, peer.Port())
}

// parseHop reads an address, to which some proxies add the port.
func parseHop(text string) (netip.Addr, bool) {
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr(), true
	}
	ip, err := netip.ParseAddr(strings.Trim(text, "[]"))
	return ip, err == nil
}

// base returns the path under which browsers find the page. It begins and ends with a slash.
func (s *Server) base() string {
	if s.public == nil {
		return "/"
	}
	return s.public.Path
}

// underBase serves a route both at the root and under the public path, since a proxy may or may not take that off.
// It cleans the path itself, because a redirect to the clean one would lead out of the public path.
func (s *Server) underBase(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		route := path.Clean("/" + r.URL.Path)
		if rest, under := strings.CutPrefix(route+"/", s.base()); under {
			route = path.Clean("/" + rest)
		}
		r = r.Clone(r.Context())
		r.URL.Path, r.URL.RawPath = route, ""
		next.ServeHTTP(w, r)
	})
}
