package transport

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"net"

	"github.com/quic-go/quic-go"

	"example.com/headstart/net/internal/identity"
)

// DialOptions say which host to join, and how.
type DialOptions struct {
	// Address is anything that [NormalizeAddress] accepts.
	Address string
	// Socket, if set, is used instead of a new one. It is closed when the Conn
	// ends, or when Dial fails.
	Socket net.PacketConn
	// Wrap, if set, puts an artificial link around each socket that is opened.
	// Closing what it returns must close that socket.
	Wrap func(net.PacketConn) net.PacketConn
	// Trust decides whether this is the right host. It is called once, after
	// the handshake has proved that the host holds the key and before anything
	// of ours is sent. It is told whether an authority vouches for that key under
	// the name that was dialled. If it is nil, any host will do.
	Trust func(key identity.Fingerprint, vouched bool) error
	// Roots are the authorities; nil means the system's.
	Roots *x509.CertPool
}

// Dial blocks until it has joined a host, has failed, or ctx ends; ctx has no
// hold on the Conn. If nothing answers within four seconds, the error matches
// [ErrSilent]. An error from Trust is returned as it is.
//
// A browser has no sockets. Unless it is given one, it joins the host that
// served its page, over WebTransport, and only Wrap applies.
func Dial(ctx context.Context, options DialOptions) (*Conn, error) {
	if options.Socket == nil {
		return dialNetwork(ctx, options)
	}
	return dialQUIC(ctx, options)
}

func dialQUIC(ctx context.Context, options DialOptions) (*Conn, error) {
	sockets := newSockets(options)
	conn, e, err := connect(ctx, sockets, options.Address)
	sockets.closeBut(e)
	if err != nil {
		return nil, err
	}
	release := func() { _ = e.close() } // nobody is left to act on an error
	s := clientSession(conn)
	// TLS 1.3 does not finish without a certificate, and a signature by its key.
	chain := conn.ConnectionState().TLS.PeerCertificates
	if options.Trust != nil {
		if err := options.Trust(identity.FingerprintOf(chain[0]), vouched(chain, options.Address, options.Roots)); err != nil {
			s.close(closeFrame{reason: "the client does not trust this host's key"})
			release()
			return nil, err
		}
	}
	return newConn(context.Background(), s, clientRole, release), nil
}

// vouched reports whether a chain leads from an authority to the host at an address.
func vouched(chain []*x509.Certificate, typed string, roots *x509.CertPool) bool {
	host, err := parseAddress(typed)
	if err != nil || len(chain[0].DNSNames)+len(chain[0].IPAddresses) == 0 { // a host's own certificate names nobody
		return false
	}
	options := x509.VerifyOptions{DNSName: host.host, Roots: roots, Intermediates: x509.NewCertPool()}
	for _, certificate := range chain[1:] {
		options.Intermediates.AddCert(certificate)
	}
	_, err = chain[0].Verify(options)
	return err == nil
}

// connect finds the host, and words any failure for the player.
func connect(ctx context.Context, sockets *sockets, typed string) (*quic.Conn, *endpoint, error) {
	host, err := parseAddress(typed)
	if err != nil {
		return nil, nil, err
	}
	ips, err := host.candidates(ctx)
	if err != nil {
		return nil, nil, err
	}
	best := race(ctx, sockets, ips, host.port)
	switch err := best.err; {
	case err == nil:
		return best.conn, best.from, nil
	case ctx.Err() != nil:
		return nil, nil, fmt.Errorf("gave up on %s at UDP port %d: %w", host.host, host.port, ctx.Err())
	case errors.Is(err, ErrSilent):
		return nil, nil, fmt.Errorf("%w from %s on UDP port %d: check the address, that the host is running, and that its firewall lets UDP in",
			ErrSilent, host.host, host.port)
	default:
		return nil, nil, fmt.Errorf("cannot join %s on UDP port %d: %w", host.host, host.port, err)
	}
}
