package transport

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"sync"
	"time"

	"example.com/headstart/net/fault"
)

// A tunnel is a session on a byte stream, for where UDP does not get through. The stream is a WebSocket,
// and inside that runs TLS under the host's own key, so it is as private as QUIC on plain HTTP and through any proxy.
//
// It carries records: a kind, a length in two bytes, and a body. flight.go keeps it from sending more than TCP can deliver.
type tunnel struct {
	conn   *tls.Conn
	remote net.Addr
	// streamWindow is how many unread bytes of the stream the peer may make this end hold, and peerWindow the reverse.
	streamWindow, peerWindow int64

	ctx       context.Context // cancelled, with the cause, when the tunnel ends
	cancel    context.CancelCauseFunc
	workers   sync.WaitGroup
	datagrams chan []byte
	queued    Signal

	mu       sync.Mutex
	changed  sync.Cond // more may be sent, or read from the stream, or the tunnel has ended
	flight   flight
	outgoing []byte    // records
	ackBy    time.Time // zero if no acknowledgement is owed
	last     []byte    // the closing record, once there is one

	received   int64 // bytes of records that count in the peer's flight
	receivedAt time.Time
	unread     bytes.Buffer // of the stream
	// Of the stream's bytes: how many this end has read and written, and how many the peer is known to have read.
	read, written, peerRead int64
	streamEnd               int64 // of its last record, in the flight
	payload                 Path  // only its counts
}

type recordKind byte

const (
	datagramRecord recordKind = iota
	streamRecord
	pingRecord  // has no body, and is acknowledged at once
	ackRecord   // three uvarints: bytes of the records above that have come, bytes of the stream that have been read, and microseconds held
	closeRecord // a 32-bit code, and a reason
)

const (
	recordHeader = 3
	// maxRecord bounds a body. It is so small that a datagram never waits long behind the stream.
	maxRecord = 2 * packetSize
	// ackDelay is how long an acknowledgement waits for something else to go with.
	ackDelay = 40 * time.Millisecond
	// streamShare is how much of the window the stream may fill, so that it leaves room for datagrams.
	streamShare = 0.5
	// clientReceiveWindow is a client's streamWindow.
	clientReceiveWindow = 1 << 20
	// tunnelQueue is how many datagrams may wait to be read, as in quic-go.
	tunnelQueue = 128
	// closeWait is how long the closing record gets to leave.
	closeWait = time.Second
)

var errBadRecord = fault.Errorf("transport.bad_record", "a malformed record came through the WebSocket")

func newTunnel(conn *tls.Conn, remote net.Addr, r role) *tunnel {
	t := &tunnel{
		conn: conn, remote: remote, streamWindow: clientReceiveWindow, peerWindow: hostReceiveWindow,
		datagrams: make(chan []byte, tunnelQueue), queued: NewSignal(), flight: flight{window: firstWindow},
	}
	if r == hostRole {
		t.streamWindow, t.peerWindow = t.peerWindow, t.streamWindow
	}
	t.changed.L = &t.mu
	t.ctx, t.cancel = context.WithCancelCause(context.Background())
	t.queue(pingRecord, nil) // for a first round trip
	t.workers.Go(func() { t.end(t.readRecords()) })
	t.workers.Go(func() { t.end(t.writeRecords()) })
	t.workers.Go(func() {
		<-t.ctx.Done()
		t.mu.Lock()
		closing := t.last != nil
		t.mu.Unlock()
		if closing { // the writer hangs up, unless it is stuck
			time.AfterFunc(closeWait, t.hangUp)
		} else {
			t.hangUp()
		}
	})
	return t
}

// hangUp goes round TLS, whose own farewell could block.
func (t *tunnel) hangUp() { _ = t.conn.NetConn().Close() } // it may be closed already

func (t *tunnel) end(cause error) {
	t.cancel(cause)
	t.mu.Lock()
	defer t.mu.Unlock()
	t.changed.Broadcast()
}

// lostTunnel makes any accident a silence, and so worth dialling again.
func lostTunnel(err error) error {
	return fault.Errorf("transport.socket_cut", "%w (the WebSocket was cut: %s)", ErrSilent, printable(err.Error()))
}

func appendRecord(to []byte, kind recordKind, body []byte) []byte {
	return append(binary.BigEndian.AppendUint16(append(to, byte(kind)), uint16(len(body))), body...)
}

// queue has a record sent that the peer will acknowledge. It needs the lock.
func (t *tunnel) queue(kind recordKind, body []byte) {
	t.outgoing = appendRecord(t.outgoing, kind, body)
	t.flight.depart(recordHeader+len(body), time.Now())
	t.queued.Raise()
}

// oweAck has an acknowledgement sent within some time. It needs the lock.
func (t *tunnel) oweAck(within time.Duration) {
	if by := time.Now().Add(within); t.ackBy.IsZero() || by.Before(t.ackBy) {
		t.ackBy = by
		t.queued.Raise()
	}
}

func (t *tunnel) writeRecords() error {
	defer t.hangUp()
	timer, wrote := time.NewTimer(0), time.Now()
	defer timer.Stop()
	var records []byte
	for {
		ended, wake := t.ctx.Err() != nil, wrote.Add(keepAlivePeriod)
		t.mu.Lock()
		if len(t.outgoing) == 0 && !time.Now().Before(wake) {
			t.queue(pingRecord, nil)
		}
		records = records[:0]
		if !t.ackBy.IsZero() && (len(t.outgoing) > 0 || !time.Now().Before(t.ackBy)) {
			ack := binary.AppendUvarint(binary.AppendUvarint(nil, uint64(t.received)), uint64(t.read))
			records, t.ackBy = appendRecord(records, ackRecord, binary.AppendUvarint(ack, uint64(time.Since(t.receivedAt).Microseconds()))), time.Time{}
		} else if !t.ackBy.IsZero() {
			wake = t.ackBy
		}
		if records, t.outgoing = append(records, t.outgoing...), t.outgoing[:0]; ended {
			records = append(records, t.last...)
		}
		t.payload.Sent += int64(len(records))
		t.mu.Unlock()

		if len(records) > 0 {
			if _, err := t.conn.Write(records); err != nil {
				return lostTunnel(err)
			}
			wrote = time.Now()
		}
		if ended {
			return nil
		}
		timer.Reset(time.Until(wake))
		select {
		case <-t.queued:
		case <-timer.C:
		case <-t.ctx.Done():
		}
	}
}

func (t *tunnel) readRecords() error {
	silence := time.AfterFunc(IdleTimeout, func() { t.end(fault.Errorf("transport.silent_for", "%w for %v", ErrSilent, IdleTimeout)) })
	defer silence.Stop()
	var header [recordHeader]byte
	for {
		if _, err := io.ReadFull(t.conn, header[:]); err != nil {
			return lostTunnel(err)
		}
		size := binary.BigEndian.Uint16(header[1:])
		if size > maxRecord {
			return errBadRecord
		}
		body := make([]byte, size)
		if _, err := io.ReadFull(t.conn, body); err != nil {
			return lostTunnel(err)
		}
		silence.Reset(IdleTimeout)
		if err := t.take(recordKind(header[0]), body); err != nil {
			return err
		}
	}
}

// take acts on a record from the peer.
func (t *tunnel) take(kind recordKind, body []byte) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.payload.Received += int64(recordHeader + len(body))
	wait := ackDelay
	switch kind {
	case datagramRecord:
		if len(body) > MaxDatagram {
			return errBadRecord
		}
		select {
		case t.datagrams <- body:
		default:
		}
	case streamRecord:
		if int64(t.unread.Len()+len(body)) > t.streamWindow {
			return fmt.Errorf("the unread part of the stream is %w of %d", ErrTooLong, t.streamWindow)
		}
		t.unread.Write(body)
		t.changed.Broadcast()
		wait = 0
	case pingRecord:
		wait = 0 // since a hidden tab's timers hardly run
	case ackRecord:
		return t.takeAck(bytes.NewReader(body))
	case closeRecord:
		var code CloseCode
		n, _ := binary.Decode(body, binary.BigEndian, &code) // if it is too short for one, it is all reason
		return &ClosedError{Code: code, Reason: printable(string(body[n:]))}
	default:
		return errBadRecord
	}
	t.received, t.receivedAt = t.received+int64(recordHeader+len(body)), time.Now()
	if !t.ackBy.IsZero() && !t.receivedAt.Before(t.ackBy) {
		t.queued.Raise() // the timer is late
	}
	t.oweAck(wait)
	return nil
}

func (t *tunnel) takeAck(body *bytes.Reader) error {
	var numbers [3]uint64
	for i := range numbers {
		var err error
		if numbers[i], err = binary.ReadUvarint(body); err != nil || numbers[i] > 1<<50 {
			return errBadRecord
		}
	}
	total, read, held := int64(numbers[0]), int64(numbers[1]), time.Duration(numbers[2])*time.Microsecond
	if read > t.written || !t.flight.acknowledge(total, held, time.Now()) {
		return errBadRecord
	}
	t.peerRead = max(t.peerRead, read)
	t.changed.Broadcast()
	return nil
}

// await blocks until ready, or the tunnel's end. It needs the lock.
func (t *tunnel) await(ready func() bool) error {
	for t.ctx.Err() == nil && !ready() {
		t.changed.Wait()
	}
	return context.Cause(t.ctx)
}

// sendDatagrams returns only once there is room for the next batch. So what has to wait does so
// in the [datagramQueue], where a newer one can replace it, and a host codes no snapshot meanwhile.
func (t *tunnel) sendDatagrams(_ context.Context, batch [][]byte) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, datagram := range batch {
		t.queue(datagramRecord, datagram)
	}
	return t.await(func() bool { return t.flight.admits(1, time.Now()) })
}

func (t *tunnel) receiveDatagram(ctx context.Context) ([]byte, error) {
	select {
	case datagram := <-t.datagrams:
		return datagram, nil
	case <-t.ctx.Done():
		return nil, context.Cause(t.ctx)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (t *tunnel) stream(context.Context) (io.ReadWriter, error) { return t, nil }

// Read reads the stream.
func (t *tunnel) Read(b []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err := t.await(func() bool { return t.unread.Len() > 0 }); err != nil {
		return 0, err
	}
	n, _ := t.unread.Read(b) // it is not empty
	t.read += int64(n)
	t.oweAck(ackDelay)
	return n, nil
}

// Write writes the stream. One record may always be on its way, so that datagrams cannot starve it.
func (t *tunnel) Write(b []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for n := 0; n < len(b); {
		credit := func() int { return int(t.peerRead + t.peerWindow - t.written) }
		if err := t.await(func() bool {
			return credit() > 0 && (t.flight.acked >= t.streamEnd || t.flight.admits(streamShare, time.Now()))
		}); err != nil {
			return n, err
		}
		size := min(len(b)-n, maxRecord, credit())
		t.queue(streamRecord, b[n:n+size])
		n, t.written, t.streamEnd = n+size, t.written+int64(size), t.flight.sent
	}
	return len(b), nil
}

func (t *tunnel) path() Path {
	t.mu.Lock()
	defer t.mu.Unlock()
	path := t.payload
	path.RTT, path.Jitter, path.Window = t.flight.rtt, t.flight.jitter, t.flight.window
	return path
}

func (t *tunnel) close(frame closeFrame) {
	t.mu.Lock()
	if t.ctx.Err() == nil {
		t.last = appendRecord(nil, closeRecord, append(binary.BigEndian.AppendUint32(nil, uint32(frame.code)), frame.reason...))
	}
	t.mu.Unlock()
	t.end(net.ErrClosed)
}

// release waits for an ended tunnel's goroutines.
func (t *tunnel) release() { t.workers.Wait() }

func (t *tunnel) remoteAddr() net.Addr      { return t.remote }
func (t *tunnel) lifetime() context.Context { return t.ctx }
func (t *tunnel) explain(err error) error   { return err } // they are made in this package's terms
