package transport

import (
	"cmp"
	"context"
	"crypto/subtle"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/quic-go/quic-go"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/internal/identity"
)

var shuttingDown = closeFrame{reason: "the host has shut down"}

// windowsAddressInUse is WSAEADDRINUSE, which does not match syscall.EADDRINUSE.
const windowsAddressInUse syscall.Errno = 10048

// ListenOptions say where a host listens and who it is.
type ListenOptions struct {
	// Address is host:port. With no host it serves IPv4 and, where the machine
	// has it, IPv6. Port 0 picks a free port.
	Address string
	// Socket, if set, is used instead of Address. The Listener closes it.
	Socket net.PacketConn
	// Wrap, if set, puts an artificial link around the socket. Closing what it
	// returns must close the socket.
	Wrap func(net.PacketConn) net.PacketConn
	// WrapStream does the same for each WebSocket.
	WrapStream func(net.Conn) net.Conn
	Pacing     Pacing
	// Key is required.
	Key *identity.Key
	// Certificate, if set, is shown in place of one that Key signs itself.
	Certificate *tls.Certificate
	// AllowPage, if set, lets browsers in over WebTransport. It is given the Origin of
	// each, and the host and port that it dialled. It is not called before Accept is.
	AllowPage func(origin, dialled string) bool
	// AllowPass lets in a browser from any page, if it shows the Key's pass.
	AllowPass bool
}

// A Listener accepts clients on one UDP socket. It is safe for concurrent use.
type Listener struct {
	options    ListenOptions
	endpoint   endpoint
	quic       *quic.Listener
	handshakes handshakeLimiter
	web        *webServer // nil unless browsers are let in

	own   *tls.Certificate // signed by the Key
	shown atomic.Pointer[tls.Certificate]

	ctx    context.Context // the parent of every Conn; cancelled by Close
	cancel context.CancelCauseFunc
	close  func() error

	mu    sync.Mutex     // orders additions to conns before Close waits on it
	conns sync.WaitGroup // live connections, and Accept calls that may yield one
}

// Listen opens the host's socket. Handshakes proceed from then on, whether or
// not Accept is being called.
func Listen(options ListenOptions) (*Listener, error) {
	if options.Key == nil {
		return nil, errors.New("a host needs a key")
	}
	certificate, err := options.Key.Certificate()
	if err != nil {
		return nil, err
	}
	l := &Listener{options: options, own: &certificate}
	l.shown.Store(cmp.Or(options.Certificate, l.own))
	security, config := hostTLS(l.certificate), hostConfig()
	l.web, err = l.offerWeb(security, config)
	if err != nil {
		return nil, err
	}
	socket := options.Socket
	if socket == nil {
		if socket, err = Bind(options.Address); err != nil {
			return nil, err
		}
	}

	l.endpoint = newEndpoint(socket, options.Wrap)
	l.endpoint.StatelessResetKey = new(quic.StatelessResetKey(options.Key.ResetKey()))
	l.endpoint.VerifySourceAddress, l.endpoint.ConnContext = l.handshakes.mustVerify, l.handshakes.begin
	l.quic, err = l.endpoint.Listen(security, config)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot serve QUIC on UDP %s: %w", socket.LocalAddr(), err), l.endpoint.close())
	}
	l.ctx, l.cancel = context.WithCancelCause(context.Background())
	l.close = sync.OnceValue(l.shutDown)
	return l, nil
}

// Bind opens a UDP socket, or says in plain words why it cannot.
func Bind(address string) (net.PacketConn, error) {
	_, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fault.Errorf("transport.listen_address", "cannot listen on UDP %q: write the address like :7777 or 127.0.0.1:7777", address)
	}
	socket, err := net.ListenPacket("udp", address)
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse) {
		return nil, fault.Errorf("transport.port_in_use", "UDP port %s is in use, perhaps by another host: stop that program or choose another port (%w)", port, err)
	}
	if err != nil {
		return nil, fault.Errorf("transport.cannot_listen", "cannot listen on UDP port %s: choose another address or port (%w)", port, err)
	}
	return socket, nil
}

// Accept blocks until a client has shaken hands, or ctx ends. That client may
// never say anything, so bound the first Receive. After Close, the error
// matches [net.ErrClosed].
func (l *Listener) Accept(ctx context.Context) (*Conn, error) {
	if !l.reserve() {
		return nil, net.ErrClosed
	}
	conn, err := l.quic.Accept(ctx)
	if err != nil {
		l.conns.Done()
		return nil, err
	}
	l.handshakes.accepted(conn)
	return newConn(l.ctx, l.options.Pacing.around(l.sessionOn(conn)), hostRole, l.conns.Done), nil
}

// sessionOn returns the session for the protocol that a client chose in its handshake.
func (l *Listener) sessionOn(conn *quic.Conn) session {
	if conn.ConnectionState().TLS.NegotiatedProtocol == alpn {
		return hostSession(conn)
	}
	return l.web.serve(conn, &l.conns)
}

// AllowsPass reports whether a pass is the one that lets in a browser from any page.
func (l *Listener) AllowsPass(pass string) bool { return l.options.passes(pass) }

func (o *ListenOptions) passes(pass string) bool {
	return o.AllowPass && subtle.ConstantTimeCompare([]byte(pass), []byte(o.Key.Pass())) == 1
}

// reserve counts a connection to come, unless the listener is closing.
func (l *Listener) reserve() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.ctx.Err() != nil {
		return false
	}
	l.conns.Add(1)
	return true
}

// Refused returns how many handshakes have been turned away because too many were under way.
func (l *Listener) Refused() int64 {
	l.handshakes.mu.Lock()
	defer l.handshakes.mu.Unlock()
	return l.handshakes.refused
}

// Addr returns the address of the socket, with its real port.
func (l *Listener) Addr() net.Addr { return l.quic.Addr() }

// Close tells every client still connected that the host has shut down, waits
// for their goroutines, and closes the socket. Only the first call counts.
func (l *Listener) Close() error { return l.close() }

func (l *Listener) shutDown() error {
	l.mu.Lock()
	l.cancel(shuttingDown)
	l.mu.Unlock()

	err := l.quic.Close()
	// A closed listener yields the clients that nobody accepted, then fails.
	for {
		conn, err := l.quic.Accept(context.Background())
		if err != nil {
			break
		}
		l.sessionOn(conn).close(shuttingDown)
	}
	l.conns.Wait()
	return errors.Join(err, l.endpoint.close())
}
