package endtoend

import (
	"context"
	"crypto/tls"
	"testing"
	"time"

	"github.com/quic-go/quic-go"

	"example.com/headstart/net/internal/ruleset"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/nettest/rig"
	"example.com/headstart/predict"
)

// rules is the game, as both ends have it.
var rules = must(ruleset.Check(newGame()))

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// encoded returns an order as a client sends it.
func encoded(tick predict.Tick, o order) wire.Order {
	return wire.Order{Tick: tick, Data: must(rules.Orders.Encode(&o))}
}

// connect returns a connection with no client on it, for saying what a client never would.
func (m *match) connect() *transport.Conn {
	m.t.Helper()
	conn, err := transport.Dial(m.t.Context(), transport.DialOptions{Address: rig.HostAddress.String(), Socket: m.network.ClientSocket()})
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
	hello.Protocol = rules.Protocol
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
	b.await(func(n *wire.Notice) bool { return !n.Refusal.IsZero() && rig.Mentions(n.Refusal.String(), words...) })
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

// shoot orders a shot in the step of one tick, at where the runner is at another.
func (f *forger) shoot(tick, aimed predict.Tick, c wire.Claim) {
	shot := encoded(tick, order{Verb: shoot, To: runnerAt(aimed)})
	shot.Claim = &c
	f.input.Seq, f.input.Orders = f.input.Seq+1, append(f.input.Orders, shot)
	f.conn.Post(new(wire.Codec).Encode(&f.input))
}

// sendRaw writes bytes to the stream of a new connection, unframed, and returns how that connection ends.
func (m *match) sendRaw(data []byte) error {
	m.t.Helper()
	socket := m.network.ClientSocket()
	defer socket.Close()
	endpoint := quic.Transport{Conn: socket}
	defer endpoint.Close()
	conn, err := endpoint.Dial(m.t.Context(), rig.HostAddress, &tls.Config{NextProtos: []string{"headstart"}, InsecureSkipVerify: true}, nil)
	check(m.t, err)
	stream, err := conn.OpenStream()
	check(m.t, err)
	_, err = stream.Write(data)
	check(m.t, err)
	<-conn.Context().Done()
	return context.Cause(conn.Context())
}
