package transport

import (
	"crypto/tls"
	"time"

	"github.com/quic-go/quic-go"
)

// packetSize is the most UDP bytes in a packet. It is the least that QUIC allows,
// and so passes any hop that QUIC can: a VPN's 1,280 bytes leave 1,232 under IPv6.
const packetSize = 1200

// MaxDatagram is the most bytes that one datagram may hold. The rest of a packet
// has room for QUIC's longest header, its tag, and WebTransport's session number.
const MaxDatagram = 1150

// The most bytes in one message, by who sends it. A host takes little on trust
// from strangers, whereas a client has to be sent the map.
const (
	MaxClientMessage = 4 << 10
	MaxHostMessage   = 4 << 20
)

// IdleTimeout is the silence after which either end gives a connection up.
const IdleTimeout = 15 * time.Second

const (
	// alpn never changes. Versions are compared in the first message, where a
	// mismatch can be explained; here it would be a bare TLS alert.
	alpn = "headstart"

	keepAlivePeriod = 2 * time.Second

	// hostReceiveWindow is the most unread stream bytes that a client can make
	// the host hold.
	hostReceiveWindow = 4 * MaxClientMessage
	// hostStreamWindow is less, since a departure waits while the whole window is spent.
	hostStreamWindow = hostReceiveWindow / 2
	noStreams        = -1 // quic-go reads 0 as its default of 100

	// maxUnsent is the bytes that may wait in a messageQueue before the peer is given up
	// on, besides room for two of the largest message that it has been sent.
	maxUnsent = 128 << 10
)

// A role is what differs between the two ends of a connection.
type role struct {
	maxSend    int  // bytes in a message going out
	maxReceive int  // bytes in a message coming in
	pads       bool // whether to write padding to the stream
}

var (
	hostRole   = role{maxSend: MaxHostMessage, maxReceive: MaxClientMessage}
	clientRole = role{maxSend: MaxClientMessage, maxReceive: MaxHostMessage, pads: true}
)

// quicConfig returns the settings that both ends share.
func quicConfig() *quic.Config {
	return &quic.Config{
		EnableDatagrams:         true,
		HandshakeIdleTimeout:    IdleTimeout,
		MaxIdleTimeout:          IdleTimeout,
		KeepAlivePeriod:         keepAlivePeriod,
		MaxIncomingStreams:      noStreams,
		MaxIncomingUniStreams:   1, // for the peer's departure
		InitialPacketSize:       packetSize,
		DisablePathMTUDiscovery: true, // its probes would spend the window on sizes that we never use
	}
}

func hostConfig() *quic.Config {
	config := quicConfig()
	config.MaxIncomingStreams = 1
	config.InitialStreamReceiveWindow = hostStreamWindow
	config.MaxStreamReceiveWindow = hostStreamWindow
	config.InitialConnectionReceiveWindow = hostReceiveWindow
	config.MaxConnectionReceiveWindow = hostReceiveWindow
	return config
}

func hostTLS(certificate func() *tls.Certificate) *tls.Config {
	return &tls.Config{
		NextProtos:             []string{alpn},
		GetCertificate:         func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return certificate(), nil },
		SessionTicketsDisabled: true, // no client resumes, so a ticket is wasted bytes
	}
}

func clientTLS() *tls.Config {
	return &tls.Config{
		NextProtos: []string{alpn},
		// No authority vouches for a host. TLS still checks that it holds the
		// key it shows, and DialOptions.Trust then judges that key.
		InsecureSkipVerify: true,
		// The default post-quantum key share takes a second packet each way,
		// and on a lossy link each is another chance of a timeout.
		CurvePreferences: []tls.CurveID{tls.X25519},
	}
}
