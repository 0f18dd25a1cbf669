// Package socketstream makes a WebSocket a [net.Conn], for a host and for a native client.
// It is apart from package transport so that a page, which has the browser's WebSocket, need not link this one.
package socketstream

import (
	"context"
	"net"

	"github.com/coder/websocket"
)

// Of returns a WebSocket as a stream of bytes, whose Close waits for nobody.
func Of(socket *websocket.Conn) net.Conn {
	ctx, cancel := context.WithCancel(context.Background())
	return &stream{websocket.NetConn(ctx, socket, websocket.MessageBinary), socket, cancel}
}

type stream struct {
	net.Conn
	socket *websocket.Conn
	cancel context.CancelFunc
}

func (s *stream) Close() error {
	defer s.cancel()
	return s.socket.CloseNow()
}
