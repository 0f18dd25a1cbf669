package replicate

import (
	"fmt"
	"math"
	"unsafe"

	"example.com/headstart/net/internal/bitio"
)

// Tracked entities and events are sent whole, and not as differences, so they mean the
// same whichever earlier datagrams were lost.

const (
	// escape stands for a number that is too large for its code, and is followed by all 64 bits of it.
	escape = 1 << 45
	// maxWholeBytes is the most that an entity or an event may take, so that it fits a datagram.
	maxWholeBytes = 768

	lengthOrder bitio.Order = 3
)

func writeUnsigned(w *bitio.Writer, n uint64, order bitio.Order) {
	if w.Uint(int64(min(n, escape)), order); n >= escape {
		w.Bits(n>>32, 32)
		w.Bits(n, 32)
	}
}

func readUnsigned(r *bitio.Reader, order bitio.Order) uint64 {
	if n := r.Uint(order, escape); n < escape {
		return uint64(n)
	}
	return r.Bits(32)<<32 | r.Bits(32)
}

// writeSigned folds n, so that small numbers of either sign are short.
func writeSigned(w *bitio.Writer, n int64, order bitio.Order) {
	writeUnsigned(w, uint64(n<<1^n>>63), order)
}

func readSigned(r *bitio.Reader, order bitio.Order) int64 {
	n := readUnsigned(r, order)
	return int64(n>>1) ^ -int64(n&1)
}

func writeText(w *bitio.Writer, s string) {
	w.Uint(int64(len(s)), lengthOrder)
	for i := range len(s) {
		w.Bits(uint64(s[i]), 8)
	}
}

// readText returns before, and after it up to so many bytes from r.
func readText(r *bitio.Reader, before string, most int) string {
	n := int(r.Uint(lengthOrder, int64(most)))
	if !r.Require(8*n <= r.Left()) || n == 0 {
		return before
	}
	b := append(make([]byte, 0, len(before)+n), before...)
	for range n {
		b = append(b, byte(r.Bits(8)))
	}
	return string(b)
}

// sent returns the number that stands for a field that is not a string.
func (f *field) sent(p unsafe.Pointer) int64 {
	if f.step == 0 {
		return f.load(p)
	}
	n := f.steps(p, f.step)
	if !f.storage.float() && !f.holds(float64(n)*f.step) { // rounded past the end of its type
		n -= int64(math.Copysign(1, float64(n)))
	}
	return n
}

func (f *field) writeWhole(w *bitio.Writer, p unsafe.Pointer) {
	if f.storage == text {
		writeText(w, *f.text(p))
		return
	}
	switch n := f.sent(p); {
	case f.storage == flag:
		w.Bool(n != 0)
	case f.optional && !w.Bool(n != 0):
	case f.storage.float() && f.step == 0:
		w.Bits(uint64(n), 8*int(f.size))
	case f.storage.unsigned():
		writeUnsigned(w, uint64(n), f.bits)
	default:
		writeSigned(w, n, f.bits+1)
	}
}

func (f *field) readWhole(r *bitio.Reader, p unsafe.Pointer) {
	var n int64
	switch {
	case f.storage == text:
		*f.text(p) = readText(r, "", f.max)
		return
	case f.storage == flag:
		n = int64(r.Bits(1))
	case f.optional && !r.Bool():
	case f.storage == f32 && f.step == 0:
		n = int64(int32(r.Bits(32)))
	case f.storage == f64 && f.step == 0:
		n = int64(r.Bits(32)<<32 | r.Bits(32))
	case f.storage.unsigned():
		n = int64(readUnsigned(r, f.bits))
	default:
		n = readSigned(r, f.bits+1)
	}
	if f.step > 0 {
		r.Require(f.setValue(p, float64(n)*f.step))
	} else {
		r.Require(f.store(p, n))
	}
}

// checkSteps reports a field that cannot be rounded as its tag says.
func (l *layout) checkSteps() error {
	for _, f := range l.fields() {
		switch {
		case f.step > 0 && !f.storage.number():
			return fmt.Errorf("%s has a step, but is not a number", f.name)
		case f.step > 0 && !f.storage.float() && f.step != float64(int64(f.step)):
			return fmt.Errorf("%s is an integer, so its step must be whole", f.name)
		}
	}
	return nil
}

// checkWhole reports what keeps a type from being sent whole in a datagram.
func (l *layout) checkWhole() error {
	var bytes int
	for _, f := range l.fields() {
		switch {
		case f.private:
		case f.storage == text:
			bytes += f.max + 3
		default:
			bytes += 5*int(f.size)/2 + 2 // the longest code for it
		}
	}
	if bytes > maxWholeBytes {
		return fmt.Errorf("%s can take %d bytes, and at most %d fit a datagram: give it fewer fields or shorter strings", l.name, bytes, maxWholeBytes)
	}
	return l.checkSteps()
}
