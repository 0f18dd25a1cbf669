package webpage

import (
	"cmp"
	"crypto/x509"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
)

var usualPorts = map[string]string{"http": "80", "https": "443"}

// URL returns an address at which the page works on this machine.
func (s *Server) URL() string { return s.urlAs("localhost") }

// SharedURL returns the address to give to others.
func (s *Server) SharedURL() string { return s.urlAs(outwardName()) }

// urlAs takes the machine's name, for a server that listens on all its addresses and has no better one.
func (s *Server) urlAs(name string) string {
	if s.public != nil {
		return s.public.String()
	}
	if !s.page.Addr().IsUnspecified() {
		name = s.page.Addr().Unmap().String()
	}
	if keeper := s.options.HTTPS; keeper != nil && keeper.Domain() != "" {
		name = keeper.Domain()
	} else if keeper != nil {
		name = certifiedName(keeper.Current().Leaf, name)
	}
	return pageURL(s.scheme(), name, s.page.Port()).String()
}

// Warning says why the page will not work as well as it could, or is empty.
func (s *Server) Warning() string {
	if s.game.Addr().IsLoopback() && (s.public == nil && !s.page.Addr().IsLoopback() || s.public != nil && !isLocal(s.public.Hostname())) {
		return "other machines can join only by WebSocket: give --listen an address that they can reach"
	}
	return ""
}

func (s *Server) scheme() string {
	if s.options.HTTPS != nil {
		return "https"
	}
	return "http"
}

// pageURL leaves out a scheme's usual port, as a browser does.
func pageURL(scheme, name string, port uint16) *url.URL {
	authority := net.JoinHostPort(name, strconv.Itoa(int(port)))
	return &url.URL{Scheme: scheme, Host: strings.TrimSuffix(authority, ":"+usualPorts[scheme]), Path: "/"}
}

func portOf(u *url.URL) string { return cmp.Or(u.Port(), usualPorts[u.Scheme]) }

// hostname returns an authority without its port or brackets.
func hostname(authority string) string {
	return strings.ToLower((&url.URL{Host: authority}).Hostname())
}

func isLocal(name string) bool {
	ip, _ := netip.ParseAddr(name)
	return ip.IsLoopback() || name == "localhost"
}

// outwardName returns an address of this machine that others may reach, IPv4 if it has one.
func outwardName() string {
	name := "localhost"
	networks, _ := net.InterfaceAddrs() // with none, there is still loopback
	for _, network := range networks {
		switch prefix, _ := netip.ParsePrefix(network.String()); {
		case !prefix.Addr().IsGlobalUnicast():
		case prefix.Addr().Is4():
			return prefix.Addr().String()
		case name == "localhost":
			name = prefix.Addr().String()
		}
	}
	return name
}

// certifiedName returns a name that a certificate holds for: the usual one, if it can.
func certifiedName(leaf *x509.Certificate, usual string) string {
	if leaf.VerifyHostname(usual) == nil {
		return usual
	}
	for _, name := range leaf.DNSNames {
		if !strings.HasPrefix(name, "*") {
			return name
		}
	}
	if len(leaf.IPAddresses) > 0 {
		return leaf.IPAddresses[0].String()
	}
	return usual
}
