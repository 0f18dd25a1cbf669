package webpage

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"
)

// Allows reports whether origin is this page, for a browser that dialled the game at a UDP host and port.
//
// A host does not know all its own names. But the page dials the name that it was
// loaded from, whereas another site's page has one name and dials another.
func (s *Server) Allows(origin, dialled string) bool {
	page, err := url.Parse(origin)
	if err != nil {
		return false
	}
	name, _ := s.gameFor(page)
	target := hostname(dialled)
	return s.isPublic(page) || s.isDirect(page) && (target == name || target == hostname(page.Host))
}

// checkSocketOrigin refuses a WebSocket that another site's page asks for. A native client gives no origin.
func (s *Server) checkSocketOrigin(r *http.Request) error {
	origin := r.Header.Get("Origin")
	page, err := url.Parse(origin)
	if err != nil {
		page = new(url.URL)
	}
	if origin == "" || s.isPublic(page) || isAskedFor(page, r) {
		return nil
	}
	return s.foreign(page)
}

// isPublic reports whether a page has the origin of the public URL.
func (s *Server) isPublic(page *url.URL) bool {
	return s.public != nil && page.Scheme == s.public.Scheme && hostname(page.Host) == hostname(s.public.Host) && portOf(page) == portOf(s.public)
}

// isDirect reports whether a page has the scheme and port of this server, as one that came through no proxy does.
func (s *Server) isDirect(page *url.URL) bool {
	_, forwarded := s.forwardedGame(page)
	return forwarded || page.Scheme == s.scheme() && portOf(page) == strconv.Itoa(int(s.page.Port()))
}

// isAskedFor reports whether a request is for the server that a page came from.
func isAskedFor(page *url.URL, r *http.Request) bool {
	asked := &url.URL{Scheme: page.Scheme, Host: r.Host}
	return usualPorts[page.Scheme] != "" && hostname(page.Host) == hostname(asked.Host) && portOf(page) == portOf(asked)
}

// foreign says why a page is refused, to a player who can pass it on to the host's owner.
func (s *Server) foreign(page *url.URL) error {
	origin := (&url.URL{Scheme: page.Scheme, Host: page.Host}).String()
	if s.public != nil {
		return fmt.Errorf("the host refuses this page's origin, %.100q: its own page is at %s, as its --public-url says", origin, s.public)
	}
	return fmt.Errorf("the host refuses this page's origin, %.100q: behind a proxy, its owner must give it the page's address as --public-url", origin)
}
