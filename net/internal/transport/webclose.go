//go:build !js

package transport

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
)

const (
	// lingerTime is how long a closed session's connection is kept, to carry the reason.
	lingerTime = 2 * time.Second
	// maxLingering bounds those connections, which the host no longer counts as clients.
	maxLingering = 256

	closeSessionCapsule http3.CapsuleType = 0x2843 // WT_CLOSE_SESSION
)

// hangUp waits for the session's end, tells the browser why, and closes the connection.
//
// A page is never shown the reason in QUIC's own close. It needs one sent within
// the session, and so the connection must last until that has arrived.
func (s *webSession) hangUp() {
	<-s.ctx.Done()
	frame := closeFrameFor(s.explain(s.ctx.Err()))
	defer func() { _ = s.conn.CloseWithError(quic.ApplicationErrorCode(http3.ErrCodeNoError), frame.reason) }() // it cannot fail
	select {
	case s.web.lingering <- struct{}{}:
		defer func() { <-s.web.lingering }()
	default:
		return
	}

	linger, cancel := context.WithTimeout(s.conn.Context(), lingerTime)
	defer cancel()
	select {
	case <-s.opened: // perhaps only now, for a browser that was refused before it asked
	case <-linger.Done():
		return
	}
	if s.sendReason(frame) == nil {
		<-linger.Done() // not just until the browser replies: Chromium does that before it tells the page
	}
}

// sendReason closes the session from this end, and leaves the rest to the browser.
//
// The library's CloseWithError also resets the streams at once. Chromium acts on
// that first, and tells the page only "Connection lost".
func (s *webSession) sendReason(frame closeFrame) error {
	var capsule bytes.Buffer
	value := append(binary.BigEndian.AppendUint32(nil, uint32(frame.code)), frame.reason...)
	if err := http3.WriteCapsule(&capsule, closeSessionCapsule, value); err != nil {
		return err
	}
	if err := s.request.TryWriteAll(capsule.Bytes()); err != nil { // a browser that is not reading is not waited for
		return err
	}
	return s.request.Close()
}

// awaitReason holds back an error until the session has ended, or should have.
//
// When a browser closes, its stream and its datagrams may fail before its reason
// has been read; and that reason decides whether its seat is kept.
func (s *webSession) awaitReason(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	select {
	case <-s.ctx.Done():
	case <-ctx.Done():
	case <-time.After(lingerTime):
	}
	return err
}

// A webStream is a session's message stream, whose errors await the reason.
type webStream struct {
	stream  io.ReadWriter
	session *webSession
}

func (s webStream) Read(p []byte) (int, error) {
	n, err := s.stream.Read(p)
	return n, s.session.awaitReason(context.Background(), err)
}

func (s webStream) Write(p []byte) (int, error) {
	n, err := s.stream.Write(p)
	return n, s.session.awaitReason(context.Background(), err)
}
