// Package bitio packs numbers into as few bits as they need.
//
// Numbers of no fixed size use Exp-Golomb codes. In the code of order k, numbers
// under 2^k take k+1 bits, and each doubling beyond that takes two more.
package bitio

import (
	"errors"
	"math/bits"
)

// Order is the order of an Exp-Golomb code: about the bits in a typical number.
type Order uint8

// maxBits bounds one read or write, so that it fits a word beside a partial byte.
const maxBits = 48

// Writer appends bits to a buffer, the first in the top bit of a byte. The zero
// value is ready to use.
type Writer struct {
	buf  []byte
	used int // bits
}

// Reset empties the writer and keeps its memory.
func (w *Writer) Reset() { w.buf, w.used = w.buf[:0], 0 }

// Len returns the number of bits written.
func (w *Writer) Len() int { return w.used }

// Bytes returns what was written, padded with zeros. It is valid until the next write.
func (w *Writer) Bytes() []byte { return w.buf }

// Bits writes the low n bits of v.
func (w *Writer) Bits(v uint64, n int) {
	for n > 0 {
		free := -w.used & 7
		if free == 0 {
			w.buf, free = append(w.buf, 0), 8
		}
		take := min(free, n)
		n -= take
		w.buf[len(w.buf)-1] |= byte(v>>n&(1<<take-1)) << (free - take)
		w.used += take
	}
}

// Bool writes one bit, and returns it so that the caller can branch on it.
func (w *Writer) Bool(b bool) bool {
	var v uint64
	if b {
		v = 1
	}
	w.Bits(v, 1)
	return b
}

// Uint writes v, which must be from 0 to under 2^47.
func (w *Writer) Uint(v int64, k Order) {
	code := uint64(v) + 1<<k
	n := bits.Len64(code)
	w.Bits(0, n-1-int(k))
	w.Bits(code, n)
}

// UintLen returns the number of bits that Uint writes.
func UintLen(v int64, k Order) int { return 2*bits.Len64(uint64(v)+1<<k) - 1 - int(k) }

// ErrMalformed says that the bits ran out, or held a number outside its range.
var ErrMalformed = errors.New("malformed bit stream")

// Reader reads what a [Writer] wrote. After its first fault every read gives
// zero, so a caller checks [Reader.Err] once, at the end.
type Reader struct {
	buf    []byte
	used   int // bits
	failed bool
}

// NewReader returns a reader of buf.
func NewReader(buf []byte) Reader { return Reader{buf: buf} }

// Err returns ErrMalformed if any read or requirement has failed.
func (r *Reader) Err() error {
	if r.failed {
		return ErrMalformed
	}
	return nil
}

// Require fails the reader unless ok, and reports whether all is well so far.
func (r *Reader) Require(ok bool) bool {
	r.failed = r.failed || !ok
	return !r.failed
}

// Left returns the number of bits not yet read.
func (r *Reader) Left() int { return 8*len(r.buf) - r.used }

// Bits reads n bits.
func (r *Reader) Bits(n int) uint64 {
	if !r.Require(n <= maxBits && n <= r.Left()) {
		return 0
	}
	var v uint64
	for n > 0 {
		left := 8 - r.used&7
		take := min(left, n)
		v = v<<take | uint64(r.buf[r.used/8])>>(left-take)&(1<<take-1)
		r.used += take
		n -= take
	}
	return v
}

// Bool reads one bit.
func (r *Reader) Bool() bool { return r.Bits(1) == 1 }

// Uint reads a number that must not exceed most.
func (r *Reader) Uint(k Order, most int64) int64 {
	n := int(k)
	for !r.Bool() && r.Require(n < maxBits) {
		n++
	}
	v := int64(1<<n | r.Bits(n) - 1<<k)
	if !r.Require(v <= most) {
		return 0
	}
	return v
}
