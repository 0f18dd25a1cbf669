package webpage

import (
	"net/netip"
	"net/url"
)

// Forwarded is where a router takes connections for this server and its host. A port is zero if it takes none.
type Forwarded struct {
	Address    netip.Addr
	Page, Game uint16
}

// Addr returns where the server listens.
func (s *Server) Addr() netip.AddrPort { return s.page }

// SetForwarded tells the server of a router's ports, which may not be its own, so that a client
// which comes by that way is sent to the right one for the game. It returns the page's URL from outside, if it has one.
func (s *Server) SetForwarded(f Forwarded) string {
	s.forwarded.Store(&f)
	switch {
	case s.public != nil && f.Game != 0:
		return s.public.String()
	case f.Page == 0:
		return ""
	}
	return s.outsideURL(f).String()
}

func (s *Server) outsideURL(f Forwarded) *url.URL {
	return pageURL(s.scheme(), s.certified(f.Address.String()), f.Page)
}

// forwardedGame returns the router's port for the game, if a page came through the router.
func (s *Server) forwardedGame(page *url.URL) (port uint16, through bool) {
	f := s.forwarded.Load()
	if f == nil || f.Page == 0 {
		return 0, false
	}
	outside := s.outsideURL(*f)
	return f.Game, page.Scheme == outside.Scheme && hostname(page.Host) == hostname(outside.Host) && portOf(page) == portOf(outside)
}
