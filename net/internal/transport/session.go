package transport

import (
	"context"
	"io"
	"net"
	"time"
)

// A session is the connection under a [Conn]: datagrams and one stream, with
// calls that block. It is all that another carrier, such as WebTransport, has
// to provide. Closing it unblocks every call, the stream's included.
type session interface {
	// sendDatagrams blocks until the whole batch has left in packets, which is later
	// than its being queued, and keeps none of it. One goroutine calls it.
	sendDatagrams(ctx context.Context, batch [][]byte) error
	receiveDatagram(ctx context.Context) ([]byte, error)
	// stream is called once. A host blocks in it until the client first writes.
	stream(ctx context.Context) (io.ReadWriter, error)

	path() Path
	remoteAddr() net.Addr

	// close tells the peer, unless the session has ended already.
	close(closeFrame)
	// lifetime is cancelled, with the cause, when the session ends.
	lifetime() context.Context
	// explain turns an error from any of the above into this package's terms.
	explain(err error) error
}

// Path is what congestion control has learnt of the way to the peer.
// About Window bytes can be sent in each RTT.
type Path struct {
	RTT    time.Duration // smoothed round trip
	Jitter time.Duration // mean deviation from it
	// Sent and Received count the bytes of UDP payload so far, QUIC's own included.
	Sent, Received int64
	Window         int // congestion window, in bytes
}
