package transport

import (
	"encoding/binary"
	"fmt"
	"io"
)

// On the stream, a frame is a big-endian length and then a message of that many
// bytes. A length of zero is padding, which the reader skips.
const frameHeader = 4

// padding is what a client writes every keepAlivePeriod. A restarted host sends
// a stateless reset only in reply to a packet larger than the reset's 42 bytes
// (RFC 9000, 10.3.3), and QUIC's own keep-alive is smaller. Without padding a
// quiet client would have to sit out the idle timeout.
var padding [8 * frameHeader]byte

func appendFrame(frames, message []byte) []byte {
	frames = binary.BigEndian.AppendUint32(frames, uint32(len(message)))
	return append(frames, message...)
}

// readFrame blocks until it has a whole message. The length is the peer's
// claim, so it is checked against limit before anything is allocated.
func readFrame(r io.Reader, limit int) ([]byte, error) {
	var header [frameHeader]byte
	var length uint32
	for length == 0 {
		if _, err := io.ReadFull(r, header[:]); err != nil {
			return nil, err
		}
		length = binary.BigEndian.Uint32(header[:])
	}
	if length > uint32(limit) {
		return nil, fmt.Errorf("a message of %d bytes is %w of %d", length, ErrTooLong, limit)
	}
	message := make([]byte, length)
	if _, err := io.ReadFull(r, message); err != nil {
		return nil, err
	}
	return message, nil
}
