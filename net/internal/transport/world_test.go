package transport

import (
	"errors"
	"math/rand/v2"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/quic-go/quic-go/testutils/simnet"
	"github.com/quic-go/webtransport-go"
	"go.uber.org/goleak"

	"example.com/headstart/net/internal/identity"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	simulatedHost = "192.0.2.1:7777"
	usualRTT      = 100 * time.Millisecond
)

// A world is a simulated network in virtual time, on which real QUIC runs.
type world struct {
	simnet.PerfectRouter
	t    *testing.T
	key  *identity.Key
	rtt  time.Duration
	port int // of the latest client

	browserLimits *webtransport.Config

	mu     sync.Mutex
	loss   float64
	random *rand.Rand
}

// newWorld must be called inside a synctest bubble.
func newWorld(t *testing.T, rtt time.Duration) *world {
	t.Helper()
	return &world{t: t, key: must(identity.NewKey()), rtt: rtt, random: rand.New(rand.NewPCG(1, 2))}
}

// SendPacket is silent about a packet that goes nowhere, as UDP is.
func (w *world) SendPacket(p simnet.Packet) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.random.Float64() >= w.loss {
		time.AfterFunc(w.rtt/2, func() { _ = w.PerfectRouter.SendPacket(p) })
	}
	return nil
}

func (w *world) setLoss(loss float64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.loss = loss
}

func (w *world) listen() *Listener {
	socket := simnet.NewBlockingSimConn(must(net.ResolveUDPAddr("udp", simulatedHost)), w)
	return listen(w.t, ListenOptions{Socket: socket, Key: w.key})
}

func (w *world) clientOptions() DialOptions {
	w.port++
	socket := simnet.NewBlockingSimConn(&net.UDPAddr{IP: net.IPv4(192, 0, 2, 2), Port: w.port}, w)
	return DialOptions{Address: simulatedHost, Socket: socket}
}

// join returns both ends of a connection whose handshake has died down.
func (w *world) join(l *Listener) (host, client *Conn) {
	client = dial(w.t, w.clientOptions())
	host = must(l.Accept(w.t.Context()))
	time.Sleep(3 * w.rtt)
	return host, client
}

func listen(t *testing.T, options ListenOptions) *Listener {
	t.Helper()
	if options.Key == nil {
		options.Key = must(identity.NewKey())
	}
	l, err := Listen(options)
	check(t, err)
	t.Cleanup(func() { check(t, l.Close()) })
	return l
}

func dial(t *testing.T, options DialOptions) *Conn {
	t.Helper()
	c, err := Dial(t.Context(), options)
	check(t, err)
	t.Cleanup(func() { c.Close("") })
	return c
}

// must unwraps the result of a step that only sets a test up.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantMessage(t *testing.T, from, to *Conn, message string) {
	t.Helper()
	check(t, from.Send([]byte(message)))
	if got, err := to.Receive(t.Context()); err != nil || string(got) != message {
		t.Fatalf("received %.40q, %v; want %.40q", got, err, message)
	}
}

// ending blocks until c ends, and returns why.
func ending(t *testing.T, c *Conn) error {
	t.Helper()
	_, err := c.ReceiveDatagram(t.Context())
	return err
}

func wantIs(t *testing.T, err, target error) {
	t.Helper()
	if !errors.Is(err, target) {
		t.Errorf("error = %v, want %v", err, target)
	}
}

func wantClosed(t *testing.T, err error, reason string) {
	t.Helper()
	if closed, ok := errors.AsType[*ClosedError](err); !ok || closed.Reason != reason {
		t.Errorf("error = %q, want a close for the reason %q", err, reason)
	}
}

func wantMention(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("error = %v, want one that mentions %q", err, word)
		}
	}
}
