package webpage

import (
	"cmp"
	"crypto/x509"
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"example.com/headstart/net/internal/transport"
)

func (s *Server) serveJoin(w http.ResponseWriter, r *http.Request) {
	hashes, err := s.host.BrowserHashes()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	d := transport.JoinInfo{Host: s.nameToDial(hostname(r.Host)), Port: s.game.Port(), Hashes: [][]byte{}}
	if strings.Contains(d.Host, ":") {
		d.Host = "[" + d.Host + "]"
	}
	for _, hash := range hashes {
		d.Hashes = append(d.Hashes, hash[:])
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(d) // it fails only if the browser has gone
}

// nameToDial returns where the game is, for a browser that found the page under a name.
//
// That is the same name, unless it is one for this machine. A browser tries each
// address of "localhost" for a page, but only the first for WebTransport.
func (s *Server) nameToDial(name string) string {
	ip, _ := netip.ParseAddr(name)
	switch local := ip.IsLoopback() || name == "localhost"; {
	case !local || s.certificate != nil: // a certificate holds for the name alone
		return name
	case s.game.Addr().IsUnspecified():
		return "127.0.0.1"
	default:
		return s.game.Addr().Unmap().String()
	}
}

// Allows reports whether origin is this page, for a browser that dialled the game at a host and port.
//
// A host does not know all its own names. But the page dials the name that it was
// loaded from, whereas another site's page has one name and dials another.
func (s *Server) Allows(origin, dialled string) bool {
	page, err := url.Parse(origin)
	if err != nil || page.Scheme != s.scheme() {
		return false
	}
	usualPort := map[string]string{"http": "80", "https": "443"}[page.Scheme]
	name, target := hostname(page.Host), hostname(dialled)
	return cmp.Or(page.Port(), usualPort) == strconv.Itoa(int(s.page.Port())) && (target == name || target == s.nameToDial(name))
}

// hostname returns an authority without its port or brackets.
func hostname(authority string) string {
	return strings.ToLower((&url.URL{Host: authority}).Hostname())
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
