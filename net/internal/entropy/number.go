package entropy

import "math/bits"

// Number names a number in a [Model]. It is coded as its length in bits, in unary, and then those
// bits. So the model learns how large such numbers are and, of small ones, which are common.
type Number Flag

// A number's flags, in order.
const (
	lengthFlags = 13 // greater lengths share the last
	signFlags   = 1
	// A number of 2 to modelledLength bits has three flags, for the two bits after its first.
	modelledLength = 7

	numberFlags = lengthFlags + signFlags + 3*(modelledLength-1)
)

// In returns the number for a context, counted from 0.
func (n Number) In(context int) Number { return n + Number(context*numberFlags) }

// Uint codes any v.
func (c *Coder) Uint(n Number, v uint64) uint64 {
	length := 0
	for want := bits.Len64(v); length < 64 && c.Bool(Flag(n).In(min(length, lengthFlags-1)), length < want); {
		length++
	}
	if length < 2 {
		return uint64(length)
	}
	top, left := uint64(1), length-1
	for tree := Flag(n).In(lengthFlags + signFlags + 3*(length-2)); length <= modelledLength && left > 0 && top < 4; left-- {
		top = top<<1 | uint64(Index(c.Bool(tree.In(int(top-1)), v>>(left-1)&1 == 1)))
	}
	return top<<left | c.Bits(Flag(n), v, left)
}

// Int codes any v.
func (c *Coder) Int(n Number, v int64) int64 {
	size := int64(c.Uint(n, uint64(max(v, -v))))
	if size != 0 && c.Bool(Flag(n).In(lengthFlags), v < 0) {
		return -size
	}
	return size
}

// UpTo codes a v from 0 to most. Any other fails a reader.
func UpTo[N ~int | ~int64 | ~uint8](c *Coder, n Number, v, most N) N {
	if coded := c.Uint(n, uint64(v)); !c.reading || c.Require(most >= 0 && coded <= uint64(most)) {
		return N(coded)
	}
	return 0
}

// Bytes codes b as it is, in place.
func (c *Coder) Bytes(f Flag, b []byte) {
	for i := range b {
		b[i] = byte(c.raw(f, int(b[i]), 8))
	}
}

// Text codes a string of at most so many bytes.
func (c *Coder) Text(n Number, s string, most int) string {
	length := UpTo(c, n, len(s), min(most, len(c.data)))
	if !c.reading {
		for i := range length {
			c.raw(Flag(n), int(s[i]), 8)
		}
		return s
	}
	b := make([]byte, length)
	c.Bytes(Flag(n), b)
	return string(b)
}

// Magnitude returns the length of v in bits, up to most, to make a context with.
func Magnitude(v int64, most int) int { return min(bits.Len64(uint64(max(v, -v))), most) }
