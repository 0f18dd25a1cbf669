package webpage

import (
	"cmp"
	"crypto/x509"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"example.com/headstart/net/internal/outward"
)

var usualPorts = map[string]string{"http": "80", "https": "443"}

// URL returns an address at which the page works on this machine, with no proxy.
func (s *Server) URL() string { return s.urlAs("localhost") }

// SharedURL returns the address to give to others.
func (s *Server) SharedURL() string {
	if s.public != nil {
		return s.public.String()
	}
	if name, _, err := net.SplitHostPort(s.options.PublicGame); err == nil && !s.page.Addr().IsLoopback() {
		return pageURL(s.scheme(), s.certified(name), s.page.Port()).String()
	}
	if own := outward.Addresses()[0]; !own.IsLoopback() {
		return s.urlAs(own.String())
	}
	return s.URL()
}

// urlAs takes the machine's name, for a server that listens on all its addresses and has no better one.
func (s *Server) urlAs(name string) string {
	if !s.page.Addr().IsUnspecified() {
		name = s.page.Addr().Unmap().String()
	}
	return pageURL(s.scheme(), s.certified(name), s.page.Port()).String()
}

// certified returns name, unless the server has a certificate that holds only for another.
func (s *Server) certified(name string) string {
	switch keeper := s.options.HTTPS; {
	case keeper == nil:
		return name
	case keeper.Domain() != "":
		return keeper.Domain()
	default:
		return certifiedName(keeper.Current().Leaf, name)
	}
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
