package wire

import (
	"encoding/binary"
	"errors"
)

// packed is a message that travels as a datagram. It is a run of varints, since
// msgpack's types and lengths would cost more than most datagrams have to say.
type packed interface {
	pack(to []byte) []byte
	// unpack fills an empty message, which then shares data's memory.
	unpack(data []byte) error
}

var errTooLarge = errors.New("a number in it is too large")

// appendUint suits a number that is never negative, and appendInt one that may be.
func appendUint[N ~int64](to []byte, n N) []byte { return binary.AppendUvarint(to, uint64(n)) }
func appendInt[N ~int64](to []byte, n N) []byte  { return binary.AppendVarint(to, int64(n)) }

// withFlag and splitFlag keep a flag in a number's lowest bit.
func withFlag(n int64, flag bool) int64 {
	if flag {
		return n<<1 | 1
	}
	return n << 1
}

func splitFlag(n int64) (int64, bool) { return n >> 1, n&1 != 0 }

// An unpacker reads a datagram from the front. After its first error it has nothing left.
type unpacker struct {
	rest []byte
	err  error
}

func (u *unpacker) fail(err error) {
	if u.err == nil {
		u.rest, u.err = nil, err
	}
}

func (u *unpacker) uint() int64 {
	n, size := binary.Uvarint(u.rest)
	u.skip(size)
	return int64(n)
}

func (u *unpacker) int() int64 {
	n, size := binary.Varint(u.rest)
	u.skip(size)
	return n
}

// skip passes a varint, given its size as package binary reports it.
func (u *unpacker) skip(size int) {
	switch {
	case size == 0:
		u.fail(errTruncated)
	case size < 0:
		u.fail(errTooLarge)
	default:
		u.rest = u.rest[size:]
	}
}

func (u *unpacker) bytes(n int64) (data []byte) {
	if n < 0 || n > int64(len(u.rest)) {
		u.fail(errTruncated)
		return nil
	}
	data, u.rest = u.rest[:n:n], u.rest[n:]
	return data
}
