package endtoend

import (
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
)

// connect returns a connection with no client on it, for saying what a client never would.
func (m *match) connect() *transport.Conn {
	m.t.Helper()
	conn, err := transport.Dial(m.t.Context(), transport.DialOptions{Address: hostAddress.String(), Socket: m.network.clientSocket()})
	check(m.t, err)
	m.t.Cleanup(func() { conn.Close("") })
	return conn
}

// joinBare seats such a connection.
func (m *match) joinBare() (*transport.Conn, *wire.Start) {
	m.t.Helper()
	var codec wire.Codec
	conn := m.connect()
	check(m.t, conn.Send(codec.Encode(&wire.Hello{Protocol: wire.Protocol})))
	message, err := conn.Receive(m.t.Context())
	check(m.t, err)
	var notice wire.Notice
	check(m.t, codec.Decode(message, &notice))
	return conn, notice.Start
}
