package webpage

import (
	"net/http"

	"github.com/coder/websocket"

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
	if r.Header.Get("Upgrade") == "" {
		http.Error(w, "this is a WebSocket, and the request was not for one: a proxy on the way may not pass WebSockets", http.StatusUpgradeRequired)
		return
	}
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // which is about the origin
	if err == nil {
		s.host.ServeWebSocket(transport.SocketStream(socket), from)
	} // or else it has answered
}
