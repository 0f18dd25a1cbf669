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

// closeMark, in place of a length, says that the next frame is the last, and holds
// a 32-bit [CloseCode] and a reason. It is for pages: when one closes its session,
// Firefox drops the connection without sending either.
const closeMark = 1 << 31

func closingFrames(last closeFrame) []byte {
	message := append(binary.BigEndian.AppendUint32(nil, uint32(last.code)), last.reason...)
	return appendFrame(binary.BigEndian.AppendUint32(nil, closeMark), message)
}

// readFrame blocks until it has a whole message. After a closeMark, it returns a [*ClosedError].
func readFrame(r io.Reader, limit int) ([]byte, error) {
	length, err := readLength(r)
	closing := length == closeMark
	if closing {
		length, err = readLength(r)
	}
	if err != nil {
		return nil, err
	}
	if length > uint32(limit) { // it is the peer's claim, so it is checked before anything is allocated
		return nil, fmt.Errorf("a message of %d bytes is %w of %d", length, ErrTooLong, limit)
	}
	message := make([]byte, length)
	if _, err := io.ReadFull(r, message); err != nil {
		return nil, err
	}
	if closing {
		var code CloseCode
		n, _ := binary.Decode(message, binary.BigEndian, &code) // if it is too short for one, it is all reason
		return nil, &ClosedError{Code: code, Reason: printable(string(message[n:]))}
	}
	return message, nil
}

// readLength returns the next that is not padding.
func readLength(r io.Reader) (length uint32, err error) {
	for length == 0 && err == nil {
		err = binary.Read(r, binary.BigEndian, &length)
	}
	return length, err
}
