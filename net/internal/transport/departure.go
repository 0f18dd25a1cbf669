package transport

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/quic-go/quic-go"
)

// A departure sees datagrams into their packets, by means of a stream that is always
// about to be written and never is. No byte of it is sent, and the peer never learns of it.
//
// Offering that stream a byte does two things for which quic-go has no other call:
//   - The offer is turned down as a packet is packed, after the datagrams. So it
//     tells when congestion control has let them go.
//   - quic-go adds a waiting acknowledgement to a packet only if a stream has something
//     to say. Otherwise it sends that by itself, and nearly doubles the packets.
type departure struct {
	conn   *quic.Conn
	stream *quic.SendStream // opened for the first datagram, and so after any that HTTP/3 needs
}

var offered = []byte{0}

func acceptNone(int) int { return 0 }

// send gives each of a batch to queue, and blocks until all have left or ctx ends.
// Every call must have the same ctx.
func (d *departure) send(ctx context.Context, batch [][]byte, queue func([]byte) error) (err error) {
	if d.stream == nil {
		if d.stream, err = d.conn.OpenUniStream(); err != nil {
			return fmt.Errorf("cannot open a stream to pace datagrams by: %w", err)
		}
		d.stream.SetPriority(0, false)                                               // or a long message would hold it up
		context.AfterFunc(ctx, func() { _ = d.stream.SetWriteDeadline(time.Now()) }) // it cannot fail
	}
	for _, datagram := range batch {
		if err := queue(datagram); err != nil {
			return err
		}
		if _, err := d.stream.WriteWithLimit(offered, acceptNone); !errors.Is(err, quic.ErrWriteLimitReached) {
			return err
		}
	}
	return nil
}
