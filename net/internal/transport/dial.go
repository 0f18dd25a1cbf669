package transport

import (
	"context"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"

	"github.com/quic-go/quic-go"

	"example.com/headstart/net/fault"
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
	// WrapStream does the same for a WebSocket.
	WrapStream func(net.Conn) net.Conn
	Pacing     Pacing
	// Page, if set, is where the host's page is, with a slash at its end. The WebSocket is beside it.
	// Unless there is a Referral, the page says which UDP port to try, and Address is only the page's own.
	Page    *url.URL
	Carrier Carrier
	// Trust decides whether this is the right host. It is called once, after
	// the handshake has proved that the host holds the key and before anything
	// of ours is sent. It is told whether an authority vouches for that key under
	// the name that was dialled. If it is nil, any host will do.
	Trust func(key identity.Fingerprint, vouched bool) error
	// Roots are the authorities; nil means the system's.
	Roots *x509.CertPool
	// Referral, if set, has a browser join the host at Address, and not the one that served its page.
	Referral *Referral
}

// Carrier says when to try a WebSocket, which a dial with a Socket never does.
type Carrier uint8

// The choices.
const (
	// PreferUDP tries one if UDP has not got through in a second.
	PreferUDP Carrier = iota
	// Either tries both at once, for a client that has needed one before.
	Either
	OnlyWebSocket
)

// Referral is what one host tells a browser, so that it can join another.
type Referral struct {
	Hashes [][]byte // as in [JoinInfo]
	Pass   string   // see [ListenOptions.AllowPass]
}

// PassParameter carries that pass in a session's URL.
const PassParameter = "pass"

// JoinInfo is join.json, in which a page's server says how to reach its host.
type JoinInfo struct {
	Host string `json:"host"` // as it stands in a URL
	Port uint16 `json:"port"`
	// Hashes are of the certificates to accept. With none, an authority must vouch for the host.
	Hashes [][]byte `json:"hashes"`
	// Key is the fingerprint of the host's.
	Key string `json:"key"`
	// Refusal, if set, says why the page that asked will not be let in by any way.
	Refusal string `json:"refusal,omitempty"`
	// NoUDP, if set, says why WebTransport will fail for it, though a WebSocket may not.
	NoUDP string `json:"noUDP,omitempty"`
}

// parseJoinInfo reads the answer of a page's server, or says what is wrong in a player's words.
func parseJoinInfo(server string, status int, text []byte) (d JoinInfo, err error) {
	switch {
	case status >= 500: // a proxy's, for a host that is down
		return d, fault.Errorf("transport.not_ready", "the host at %s is not ready (HTTP status %d). It may have stopped, or be starting again", server, status)
	case json.Unmarshal(text, &d) == nil && d.Refusal != "":
		return d, errors.New(printable(d.Refusal))
	case d.Host == "" || d.Port == 0:
		return d, fault.Errorf("transport.no_host_behind", "there is no host behind the page at %s (HTTP status %d for join.json)", server, status)
	}
	return d, nil
}

// Dial blocks until it has joined a host, has failed, or ctx ends; ctx has no
// hold on the Conn. If nothing answers within four seconds, the error matches
// [ErrSilent]. An error from Trust is returned as it is.
//
// A browser has no sockets. Unless it is given one, it joins the host that
// served its page, over WebTransport or a WebSocket.
func Dial(ctx context.Context, options DialOptions) (*Conn, error) {
	if options.Socket == nil {
		return dialNetwork(ctx, options)
	}
	return dialQUIC(ctx, options)
}

// A dialer holds the sockets of one dial: the one that it was given, or one for each address that it tries.
type dialer struct {
	DialOptions
	endpoints []endpoint
}

// toward returns an endpoint that reaches ip.
func (d *dialer) toward(ip netip.Addr) (endpoint, error) {
	if d.Socket == nil {
		socket, err := bindToward(ip)
		if err != nil {
			return endpoint{}, fmt.Errorf("%w: %w", errNoSocket, err)
		}
		d.endpoints = append(d.endpoints, newEndpoint(socket, d.Wrap))
	}
	return d.endpoints[len(d.endpoints)-1], nil
}

func dialQUIC(ctx context.Context, options DialOptions) (*Conn, error) {
	d := dialer{DialOptions: options}
	if d.Socket != nil {
		d.endpoints = []endpoint{newEndpoint(d.Socket, d.Wrap)}
	}
	conn, kept, err := d.connect(ctx)
	for _, e := range d.endpoints {
		if e != kept {
			_ = e.close() // nobody is left to act on an error
		}
	}
	if err != nil {
		return nil, err
	}
	return newConn(context.Background(), options.Pacing.around(clientSession(conn)), clientRole, func() { _ = kept.close() }), nil
}

// vouched reports whether a chain leads from an authority to a host.
func vouched(chain []*x509.Certificate, host address, roots *x509.CertPool) bool {
	if len(chain[0].DNSNames)+len(chain[0].IPAddresses) == 0 { // a host's own certificate names nobody
		return false
	}
	options := x509.VerifyOptions{DNSName: host.host, Roots: roots, Intermediates: x509.NewCertPool()}
	for _, certificate := range chain[1:] {
		options.Intermediates.AddCert(certificate)
	}
	_, err := chain[0].Verify(options)
	return err == nil
}

// connect finds a host that is trusted, and words any failure for the player.
func (d *dialer) connect(ctx context.Context) (*quic.Conn, endpoint, error) {
	host, err := parseAddress(d.Address)
	if err != nil {
		return nil, endpoint{}, err
	}
	ips, err := host.candidates(ctx)
	if err != nil {
		return nil, endpoint{}, err
	}
	best := d.race(ctx, ips, host.port)
	switch err := best.err; {
	case err != nil && ctx.Err() != nil:
		return nil, endpoint{}, fault.Errorf("transport.gave_up", "gave up on %s at UDP port %d: %w", host.host, host.port, ctx.Err())
	case errors.Is(err, ErrSilent):
		return nil, endpoint{}, fault.Errorf("transport.udp_silent", "%w from %s on UDP port %d: check the address, that the host is running, and that its firewall lets UDP in",
			ErrSilent, host.host, host.port)
	case err != nil:
		return nil, endpoint{}, fault.Errorf("transport.udp_failed", "cannot join %s on UDP port %d: %w", host.host, host.port, err)
	case d.Trust != nil:
		// TLS 1.3 does not finish without a certificate, and a signature by its key.
		chain := best.conn.ConnectionState().TLS.PeerCertificates
		if err := d.Trust(identity.FingerprintOf(chain[0]), vouched(chain, host, d.Roots)); err != nil {
			clientSession(best.conn).close(closeFrame{reason: "the client does not trust this host's key"})
			return nil, endpoint{}, err
		}
	}
	return best.conn, best.from, nil
}
