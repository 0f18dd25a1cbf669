package transport

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/qlogwriter"
)

const (
	// answerTimeout is how long a player waits to learn that nobody is there.
	// It bounds only the first packet back: a host that has answered gets
	// QUIC's far longer handshake timeout, which a slow, lossy link needs.
	answerTimeout = 4 * time.Second
	// stagger is the head start that each address has on the next (RFC 8305).
	stagger = 250 * time.Millisecond
)

// An outcome is how the handshake with one address ended.
type outcome struct {
	conn *quic.Conn
	from endpoint // set with conn
	err  error
}

// race shakes hands with all of a host's addresses and keeps the first to
// finish. UDP gives no prompt refusal, so trying them in turn would cost a
// timeout for each wrong one. It returns once every attempt has stopped.
func (d *dialer) race(ctx context.Context, ips []netip.Addr, port uint16) outcome {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	answerBy := time.Now().Add(answerTimeout)
	outcomes := make(chan outcome)
	for i, ip := range ips {
		to := &net.UDPAddr{IP: net.IP(ip.AsSlice()).To16(), Port: int(port), Zone: ip.Zone()}
		e, err := d.toward(ip)
		go func() {
			if err != nil {
				outcomes <- outcome{err: err}
				return
			}
			select {
			case <-time.After(time.Duration(i) * stagger):
				outcomes <- handshake(ctx, e, to, answerBy)
			case <-ctx.Done():
				outcomes <- outcome{err: ctx.Err()}
			}
		}()
	}

	var best outcome
	for i := range ips {
		o := <-outcomes
		switch {
		case best.conn != nil && o.conn != nil:
			clientSession(o.conn).close(closeFrame{reason: "the client joined by another address"})
		case o.conn != nil:
			best = o
			cancel()
		case best.conn == nil && (i == 0 || errorRank(o.err) > errorRank(best.err)):
			best = o
		}
	}
	return best
}

// errorRank orders failures by how much they say about the host.
func errorRank(err error) int {
	if failed, ok := errors.AsType[*quic.TransportError](err); ok && failed.ErrorCode == quic.InternalError || errors.Is(err, errNoSocket) {
		return 0 // the socket cannot send there, as when the machine has no IPv6
	}
	if errors.Is(err, ErrSilent) {
		return 1
	}
	return 2 // something answered
}

// handshake blocks until one address has completed a handshake or failed to.
func handshake(ctx context.Context, e endpoint, to net.Addr, answerBy time.Time) outcome {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	t := new(tracer)
	silence := time.AfterFunc(time.Until(answerBy), func() {
		if !t.heard.Load() {
			cancel(ErrSilent)
		}
	})
	defer silence.Stop()

	config := quicConfig()
	config.Tracer = func(context.Context, bool, quic.ConnectionID) qlogwriter.Trace { return t }
	conn, err := e.Dial(ctx, to, clientTLS(), config)
	if err != nil {
		return outcome{err: explainQUIC(err)}
	}
	return outcome{conn: conn, from: e}
}
