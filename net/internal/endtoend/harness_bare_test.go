package endtoend

import (
	"context"
	"crypto/tls"
	"testing"
	"time"

	"github.com/quic-go/quic-go"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/predict"
)

// rts is the game, as both ends have it.
var rts = must(ruleset.Check(online.Game()))

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

const atOnce = game.Tick(wire.AtOnce)

// encoded returns an order as a client sends it.
func encoded(tick game.Tick, o game.Order) wire.Order {
	return wire.Order{Tick: predict.Tick(tick), Data: must(rts.Orders.Encode(&o))}
}

// claim is all that a client says of what it saw.
type claim struct {
	when wire.Claim
	what game.Claim
}

// connect returns a connection with no client on it, for saying what a client never would.
func (m *match) connect() *transport.Conn {
	m.t.Helper()
	conn, err := transport.Dial(m.t.Context(), transport.DialOptions{Address: hostAddress.String(), Socket: m.network.clientSocket()})
	check(m.t, err)
	m.t.Cleanup(func() { conn.Close("") })
	return conn
}

// bare is such a connection that has said hello.
type bare struct {
	*transport.Conn
	t *testing.T
}

func (m *match) greet(hello wire.Hello) bare {
	m.t.Helper()
	b := bare{m.connect(), m.t}
	hello.Protocol = rts.Protocol
	b.say(&hello)
	return b
}

// say ignores a connection's having ended, which the test finds out by reading.
func (b bare) say(m wire.Message) { _ = b.Send(new(wire.Codec).Encode(m)) }

// await reads notices until one is wanted, for up to 5 s.
func (b bare) await(wanted func(*wire.Notice) bool) *wire.Notice {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.t.Context(), 5*time.Second)
	defer cancel()
	for {
		var notice wire.Notice
		message, err := b.Receive(ctx)
		check(b.t, err)
		check(b.t, new(wire.Codec).Decode(message, &notice))
		if wanted(&notice) {
			return &notice
		}
	}
}

func (b bare) awaitStart() *wire.Start {
	b.t.Helper()
	return b.await(func(n *wire.Notice) bool { return n.Start != nil }).Start
}

func (b bare) wantRefusal(words ...string) {
	b.t.Helper()
	b.await(func(n *wire.Notice) bool { return !n.Refusal.IsZero() && mentions(n.Refusal.String(), words) })
}

// wantEnd fails unless the host closes the connection within 5 s, for a reason that has all the words.
func (b bare) wantEnd(words ...string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.t.Context(), 5*time.Second)
	defer cancel()
	var err error
	for err == nil {
		_, err = b.ReceiveDatagram(ctx)
	}
	wantError(b.t, err, words...)
}

// joinBare seats a bare connection on a host that has no lobby.
func (m *match) joinBare() (*transport.Conn, *wire.Start) {
	m.t.Helper()
	b := m.greet(wire.Hello{})
	return b.Conn, b.awaitStart()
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

func (f *forger) cast(tick game.Tick, unit game.UnitID, to game.Vec, c claim) {
	order := encoded(tick, game.Order{Verb: game.Cast, Units: []game.UnitID{unit}, To: to, Claim: c.what})
	order.Claim = &c.when
	f.input.Seq, f.input.Orders = f.input.Seq+1, append(f.input.Orders, order)
	f.conn.Post(new(wire.Codec).Encode(&f.input))
}

// sendRaw writes bytes to the stream of a new connection, unframed, and returns how that connection ends.
func (m *match) sendRaw(data []byte) error {
	m.t.Helper()
	socket := m.network.clientSocket()
	defer socket.Close()
	endpoint := quic.Transport{Conn: socket}
	defer endpoint.Close()
	conn, err := endpoint.Dial(m.t.Context(), hostAddress, &tls.Config{NextProtos: []string{"headstart"}, InsecureSkipVerify: true}, nil)
	check(m.t, err)
	stream, err := conn.OpenStream()
	check(m.t, err)
	_, err = stream.Write(data)
	check(m.t, err)
	<-conn.Context().Done()
	return context.Cause(conn.Context())
}
