package transport

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"net"
	"net/netip"
	"net/url"
	"sync"
	"time"

	"github.com/quic-go/quic-go"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/internal/identity"
)

const (
	// udpStart is how long UDP is tried by itself. QUIC has sent its first packet three times by then.
	udpStart = time.Second
	// tunnelTimeout is how long a WebSocket may take to open, and the handshake inside it.
	tunnelTimeout = 10 * time.Second
	// SocketPath is where the WebSocket is, relative to the page.
	SocketPath = "socket"
	// PortParameter carries, in its URL, the UDP port of the host that a client is looking for.
	PortParameter = "port"
)

// A way is one kind of attempt to reach a host. It must call trust before it sends anything.
type way func(ctx context.Context, trust func(identity.Fingerprint, bool) error) (*Conn, error)

// either tries UDP, and a WebSocket too if that has not got through in a second. It keeps the first to succeed.
// If both fail, it returns the error of each. A host that is not trusted one way is not tried the other.
func either(ctx context.Context, options DialOptions, udp, socket way) (conn *Conn, udpErr, socketErr error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var (
		mu       sync.Mutex
		distrust error
		conns    [2]*Conn
		attempts sync.WaitGroup
	)
	trust := func(key identity.Fingerprint, vouched bool) error {
		mu.Lock()
		defer mu.Unlock()
		if options.Trust != nil && distrust == nil {
			if distrust = options.Trust(key, vouched); distrust != nil {
				cancel()
			}
		}
		return distrust
	}
	udpFailed := make(chan struct{})
	attempts.Go(func() {
		if options.Carrier == OnlyWebSocket {
			udpErr = fault.Errorf("transport.udp_untried", "UDP was not tried")
		} else if conns[0], udpErr = udp(ctx, trust); udpErr == nil {
			cancel()
		}
		close(udpFailed)
	})
	attempts.Go(func() {
		if options.Carrier == PreferUDP {
			select {
			case <-time.After(udpStart):
			case <-udpFailed:
			}
		}
		if socketErr = ctx.Err(); socketErr != nil {
			return
		}
		if conns[1], socketErr = socket(ctx, trust); socketErr == nil {
			cancel()
		}
	})
	attempts.Wait()
	switch {
	case conns[0] != nil && conns[1] != nil:
		conns[1].Close("the client has joined by UDP")
		return conns[0], nil, nil
	case conns[0] != nil || conns[1] != nil:
		return cmp.Or(conns[0], conns[1]), nil, nil
	case distrust != nil:
		return nil, distrust, nil
	}
	return nil, udpErr, socketErr
}

// bothFailed words the errors of either, for a host whose page is known.
func bothFailed(options DialOptions, udpErr, socketErr error) error {
	switch {
	case socketErr == nil:
		return udpErr
	case options.Carrier == OnlyWebSocket:
		return socketErr
	}
	return fault.Errorf("transport.neither_way", "%w. Nor did UDP get through: %w", socketErr, udpErr)
}

// socketURL returns the address of the WebSocket beside a page.
func socketURL(page *url.URL, referral *Referral) string {
	socket := page.ResolveReference(&url.URL{Path: SocketPath})
	socket.Scheme = map[string]string{"http": "ws", "https": "wss"}[socket.Scheme]
	if referral != nil && referral.Pass != "" {
		socket.RawQuery = url.Values{PassParameter: {referral.Pass}}.Encode()
	}
	return socket.String()
}

// enterTunnel shakes hands with the host at the other end of a stream, which it takes over. judge is given that host's certificates.
func enterTunnel(ctx context.Context, stream net.Conn, options DialOptions, judge func([]*x509.Certificate) error) (*Conn, error) {
	if options.WrapStream != nil {
		stream = options.WrapStream(stream)
	}
	config := clientTLS()
	config.MinVersion = tls.VersionTLS13
	secure := tls.Client(stream, config)
	err := secure.HandshakeContext(ctx)
	if err != nil {
		err = fault.Errorf("transport.tunnel_silent", "%w from a host at the other end of the WebSocket (%s)", ErrSilent, printable(err.Error()))
	} else {
		err = judge(secure.ConnectionState().PeerCertificates)
	}
	if err != nil {
		_ = stream.Close() // there is a better error
		return nil, err
	}
	t := newTunnel(secure, stream.RemoteAddr(), clientRole)
	return newConn(context.Background(), t, clientRole, t.release), nil
}

// Tunnel is Accept for a client that has opened a WebSocket, from some address. It takes the
// stream over, and counts the handshake against the same limits.
func (l *Listener) Tunnel(ctx context.Context, stream net.Conn, from netip.AddrPort) (conn *Conn, err error) {
	if l.options.WrapStream != nil {
		stream = l.options.WrapStream(stream)
	}
	if !l.reserve() {
		return nil, errors.Join(net.ErrClosed, stream.Close())
	}
	ctx, cancel := context.WithTimeout(ctx, tunnelTimeout)
	defer cancel() // which takes it off the count
	defer context.AfterFunc(l.ctx, cancel)()
	remote, config := net.UDPAddrFromAddrPort(from), hostTLS(l.certificate)
	config.MinVersion = tls.VersionTLS13
	secure := tls.Server(stream, config)
	if _, err = l.handshakes.begin(ctx, &quic.ClientInfo{RemoteAddr: remote, AddrVerified: true}); err == nil {
		err = secure.HandshakeContext(ctx)
	}
	if err != nil {
		l.conns.Done()
		_ = stream.Close() // there is a better error
		return nil, err
	}
	t := newTunnel(secure, remote, hostRole)
	return newConn(l.ctx, t, hostRole, func() { t.release(); l.conns.Done() }), nil
}
