package webpage

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/coder/websocket"

	"example.com/headstart/net/internal/socketstream"
	"example.com/headstart/net/internal/transport"
)

// serveSocket gives the host a client for which UDP does not get through.
func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	from := s.clientAddr(r)
	if err := s.checkSocketOrigin(r); err != nil && !s.host.AllowsPass(r.URL.Query().Get(transport.PassParameter)) {
		s.host.RefusedPage(from, err)
		http.Error(w, err.Error(), http.StatusForbidden)
		return
	}
	// A client that was given only a UDP port has guessed where the page is, and may have found another host's.
	if wanted := r.URL.Query().Get(transport.PortParameter); wanted != "" && !s.hasGamePort(wanted, r) {
		http.Error(w, "this page belongs to a host on another UDP port", http.StatusMisdirectedRequest)
		return
	}
	if r.Header.Get("Upgrade") == "" {
		http.Error(w, "this is a WebSocket, and the request was not for one: a proxy on the way may not pass WebSockets", http.StatusUpgradeRequired)
		return
	}
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // which is about the origin
	if err == nil {
		s.host.ServeWebSocket(socketstream.Of(socket), from)
	} // or else it has answered
}

func (s *Server) hasGamePort(port string, r *http.Request) bool {
	_, outer := s.gameFor(&url.URL{Scheme: s.scheme(), Host: r.Host})
	return port == strconv.Itoa(int(s.game.Port())) || port == strconv.Itoa(int(outer)) || strings.HasSuffix(s.options.PublicGame, ":"+port)
}
