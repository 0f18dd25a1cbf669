package webpage

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"example.com/headstart/net/internal/transport"
)

// serveJoin tells a page where its host is. A browser keeps from a page why a connection
// failed, so the page gives its origin, and is told beforehand what would be refused and why.
func (s *Server) serveJoin(w http.ResponseWriter, r *http.Request) {
	hashes, err := s.host.BrowserHashes()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	page, err := url.Parse(r.URL.Query().Get("origin"))
	if err != nil || page.Host == "" {
		page = cmp.Or(s.public, &url.URL{Scheme: s.scheme(), Host: r.Host})
	}
	name, port := s.gameFor(page)
	d := transport.JoinInfo{Host: name, Port: port, Hashes: [][]byte{}}
	d.Key, _, _ = strings.Cut(s.host.JoinString(""), "@")
	if strings.Contains(name, ":") {
		d.Host = "[" + name + "]"
	}
	for _, hash := range hashes {
		d.Hashes = append(d.Hashes, hash[:])
	}
	switch {
	case !s.isPublic(page) && !isAskedFor(page, r):
		d.Refusal = s.foreign(page).Error()
		s.misplaced.Do(func() { s.options.Logger.Warn("a page was refused", "cause", d.Refusal) })
	case !s.isPublic(page) && !s.isDirect(page):
		d.NoUDP = s.foreign(page).Error()
		s.misplaced.Do(func() { s.options.Logger.Warn("a page can join only by WebSocket", "cause", d.NoUDP) })
	case s.options.HTTPS != nil && len(hashes) == 0:
		d.NoUDP = s.certificateFault(name)
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(d) // it fails only if the browser has gone
}

// gameFor returns the UDP address that a page is to dial.
//
// That has the page's own name, unless it is one for this machine. A browser tries each
// address of "localhost" for a page, but only the first for WebTransport.
func (s *Server) gameFor(page *url.URL) (name string, port uint16) {
	name, port = hostname(page.Host), s.game.Port()
	if given, number, err := net.SplitHostPort(s.options.PublicGame); err == nil && s.isPublic(page) {
		n, _ := strconv.ParseUint(number, 10, 16) // Open has checked it
		return strings.ToLower(given), uint16(n)
	}
	if outside, through := s.forwardedGame(page); through {
		return name, outside
	}
	switch {
	case !isLocal(name) || s.options.HTTPS != nil: // a certificate holds for the name alone
		return name, port
	case s.game.Addr().IsUnspecified():
		return "127.0.0.1", port
	default:
		return s.game.Addr().Unmap().String(), port
	}
}

// certificateFault says why a browser would refuse the host's certificate under a name, or is empty.
// A player can click through such a fault for a page and its WebSocket, but not for WebTransport.
func (s *Server) certificateFault(name string) string {
	certificate := s.options.HTTPS.Current()
	if certificate == nil {
		return ""
	}
	if certificate.Leaf.VerifyHostname(name) != nil {
		return fmt.Sprintf("the host's certificate does not hold for %.100s, but for %s", name, certifiedName(certificate.Leaf, "other names"))
	}
	if s.options.HTTPS.Check() != nil { // whose words are for the owner, and may name files
		return "the host's certificate has expired, or is not valid yet"
	}
	return ""
}
