package transport

import (
	"context"
	"errors"
	"io"
	"net"

	"github.com/quic-go/quic-go"

	"example.com/headstart/net/fault"
)

// A quicSession is a session on a plain QUIC connection.
type quicSession struct {
	conn      *quic.Conn
	departure *departure
	// getStream opens the stream on a client, and accepts it on a host.
	getStream func(context.Context) (*quic.Stream, error)
}

func hostSession(conn *quic.Conn) quicSession {
	return quicSession{conn: conn, departure: &departure{conn: conn}, getStream: conn.AcceptStream}
}

func clientSession(conn *quic.Conn) quicSession {
	return quicSession{conn: conn, departure: &departure{conn: conn}, getStream: conn.OpenStreamSync}
}

func (s quicSession) sendDatagrams(ctx context.Context, batch [][]byte) error {
	return s.departure.send(ctx, batch, s.conn.SendDatagram)
}

func (s quicSession) receiveDatagram(ctx context.Context) ([]byte, error) {
	return s.conn.ReceiveDatagram(ctx)
}

func (s quicSession) stream(ctx context.Context) (io.ReadWriter, error) {
	return s.getStream(ctx)
}

func (s quicSession) path() Path {
	stats := s.conn.ConnectionStats()
	return Path{
		Sent: int64(stats.BytesSent), Received: int64(stats.BytesReceived),
		RTT: stats.SmoothedRTT, Jitter: stats.MeanDeviation, Window: int(stats.CongestionWindow),
	}
}

func (s quicSession) close(frame closeFrame) {
	_ = s.conn.CloseWithError(quic.ApplicationErrorCode(frame.code), frame.reason) // it cannot fail
}

func (s quicSession) remoteAddr() net.Addr      { return s.conn.RemoteAddr() }
func (s quicSession) lifetime() context.Context { return s.conn.Context() }
func (s quicSession) explain(err error) error   { return explainQUIC(err) }

// explainQUIC lets no text of the peer's through without making it printable.
func explainQUIC(err error) error {
	if closed, ok := errors.AsType[*quic.ApplicationError](err); ok && closed.Remote {
		return &ClosedError{Code: CloseCode(closed.ErrorCode), Reason: printable(closed.ErrorMessage)}
	}
	if failed, ok := errors.AsType[*quic.TransportError](err); ok && failed.Remote {
		// A close that overlaps the handshake travels without its reason.
		if failed.ErrorCode == quic.ApplicationErrorErrorCode {
			return &ClosedError{}
		}
		if failed.ErrorCode == quic.ConnectionRefused {
			return errBusy
		}
		return fault.Errorf("transport.quic_failed", "QUIC failed: %s", printable(failed.Error()))
	}
	if _, ok := errors.AsType[*quic.IdleTimeoutError](err); ok {
		return fault.Errorf("transport.silent_for", "%w for %v", ErrSilent, IdleTimeout)
	}
	if _, ok := errors.AsType[*quic.StatelessResetError](err); ok {
		return ErrRestarted
	}
	return err
}
