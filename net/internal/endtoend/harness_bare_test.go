package endtoend

import (
	"example.com/headstart/game"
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
	var notice wire.Notice
	for notice.Start == nil {
		message, err := conn.Receive(m.t.Context())
		check(m.t, err)
		check(m.t, codec.Decode(message, &notice))
	}
	return conn, notice.Start
}

// forger is a seat whose orders the test writes out, claims and all.
type forger struct {
	conn  *transport.Conn
	input wire.Input
}

func (m *match) joinForger() *forger {
	m.t.Helper()
	conn, start := m.joinBare()
	return &forger{conn, wire.Input{Match: start.Match, First: 1}}
}

func (f *forger) cast(tick game.Tick, unit game.UnitID, to game.Vec, claim wire.Claim) {
	order := wire.NewOrder(tick, game.Order{Verb: game.Cast, Units: []game.UnitID{unit}, To: to})
	order.Claim = &claim
	f.input.Seq, f.input.Orders = f.input.Seq+1, append(f.input.Orders, order)
	f.conn.Post(new(wire.Codec).Encode(&f.input))
}
