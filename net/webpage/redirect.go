package webpage

import (
	"net"
	"net/http"
	"strings"
)

// servePort80 sends browsers from plain HTTP to the page, and answers an authority's challenges.
func (s *Server) servePort80() {
	ip := s.page.Addr()
	address := ":80"
	if !ip.IsUnspecified() {
		address = net.JoinHostPort(ip.Unmap().String(), "80")
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		s.options.Logger.Warn("http:// will not lead to the page, and the authority must reach it on port 443", "cause", err)
		return
	}
	s.plain.Handler = s.options.HTTPS.Challenges(http.HandlerFunc(s.redirect))
	s.serve(s.plain, limit(s.plain, listener, maxConnections, s.carriesMany))
}

// redirect keeps the path and the query, which may hold an invite.
func (s *Server) redirect(w http.ResponseWriter, r *http.Request) {
	rest := strings.TrimPrefix(strings.TrimPrefix(r.URL.EscapedPath(), s.base()), "/")
	if r.URL.RawQuery != "" {
		rest += "?" + r.URL.RawQuery
	}
	http.Redirect(w, r, s.SharedURL()+rest, http.StatusTemporaryRedirect)
}
