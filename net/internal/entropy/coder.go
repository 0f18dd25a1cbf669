// Package entropy is an adaptive binary range coder. It spends on each decision about as many
// bits as the decision is surprising, which can be far less than one.
//
// A [Coder] both writes and reads. Each method takes the value to write, which a reader ignores,
// and returns the value that was written or read. So a format is one function, and its two
// directions cannot drift apart. All arithmetic is in integers, and alike on every platform.
package entropy

import (
	"errors"
	"math"
	"slices"
)

const (
	// The interval is widened by a byte whenever it is narrower than this.
	narrowest = 1 << 24
	// A reader looks so many bytes ahead of what it has decoded. Past the end they are zeros.
	lookahead = 3
)

// ErrMalformed says that the bytes ran out, or held a value outside its range.
var ErrMalformed = errors.New("malformed bit stream")

// Coder narrows an interval with each decision, in proportion to its odds. The output is
// a number within the last interval. A Coder reuses its memory.
//
// After a reader's first fault every read gives zero, so its caller checks [Coder.Err] once, at the end.
type Coder struct {
	// Model is the odds that decisions are coded by, and it learns from each. While it is nil, all odds are even.
	Model *Model

	reading, failed bool
	// For a writer, low is the interval's bottom. For a reader it is how far above that the number lies.
	low   uint64
	width uint32

	digits    []uint16 // written; in base 256, with their carries still in them
	decisions []decision
	data      []byte
	next      int // in data
}

// decision is one that has been written, and what the model held before it.
type decision struct {
	flag   Flag
	before odds
	value  bool
	raw    uint8 // if it is not zero, the decision is so many bits that have no model
}

// Write begins an output.
func (c *Coder) Write(m *Model) {
	*c = Coder{Model: m, width: math.MaxUint32, digits: c.digits[:0], decisions: c.decisions[:0], data: c.data}
}

// Read begins to read data. A coder that has read must not write.
func (c *Coder) Read(m *Model, data []byte) {
	*c = Coder{Model: m, reading: true, width: math.MaxUint32, data: data}
	for range lookahead + 1 {
		c.shift()
	}
}

// Reading reports whether c is a reader.
func (c *Coder) Reading() bool { return c.reading }

// Bool codes one decision.
func (c *Coder) Bool(f Flag, v bool) bool {
	if c.Model == nil {
		return c.raw(f, Index(v), 1) == 1
	}
	o := c.Model.of(f)
	split := c.width >> oddsBits * o.ofFalse()
	if c.reading {
		v = c.low >= uint64(split) && !c.failed
	} else {
		c.decisions = append(c.decisions, decision{flag: f, before: *o, value: v})
	}
	if o.learn(v); v {
		c.narrow(split, c.width-split)
	} else {
		c.narrow(0, split)
	}
	return v
}

// Bits codes the low n bits of v as they are. They are counted as a cost of f.
func (c *Coder) Bits(f Flag, v uint64, n int) (coded uint64) {
	for ; n > 0; n -= 8 {
		some := min(n, 8)
		coded = coded<<some | uint64(c.raw(f, int(v>>(n-some)&(1<<some-1)), some))
	}
	return coded
}

func (c *Coder) raw(f Flag, v, n int) int {
	share := c.width >> n
	if !c.reading {
		c.decisions = append(c.decisions, decision{flag: f, raw: uint8(n)})
	} else if v = int(uint32(c.low) / share); !c.Require(v < 1<<n) {
		return 0
	}
	c.narrow(uint32(v)*share, share)
	return v
}

func (c *Coder) narrow(offset, width uint32) {
	if c.reading {
		c.low -= uint64(offset)
	} else {
		c.low += uint64(offset)
	}
	for c.width = width; c.width < narrowest; c.width <<= 8 {
		c.shift()
	}
}

// shift moves one byte out, or in.
func (c *Coder) shift() {
	if !c.reading {
		c.digits, c.low = append(c.digits, uint16(c.low/narrowest)), c.low%narrowest<<8
		return
	}
	if c.low <<= 8; c.next < len(c.data) {
		c.low |= uint64(c.data[c.next])
	}
	c.next++
	c.Require(c.next <= len(c.data)+lookahead)
}

// Len returns the bytes that a writer's output would take if it ended now.
func (c *Coder) Len() int { return len(c.digits) + 1 }

// Mark is a point in a writer's output.
type Mark struct {
	low               uint64
	width             uint32
	digits, decisions int
}

// Mark returns the present point.
func (c *Coder) Mark() Mark { return Mark{c.low, c.width, len(c.digits), len(c.decisions)} }

// Undo takes back all that was written after m, and what the model learnt from it. What a
// value costs is known only once it is written, so this is how a block is filled.
func (c *Coder) Undo(m Mark) {
	for _, d := range slices.Backward(c.decisions[m.decisions:]) {
		if d.raw == 0 {
			*c.Model.of(d.flag) = d.before
		}
	}
	c.low, c.width, c.digits, c.decisions = m.low, m.width, c.digits[:m.digits], c.decisions[:m.decisions]
}

// Finish ends a writer's output and returns it. It is valid until the next Finish.
func (c *Coder) Finish() []byte {
	c.low += narrowest - 1 // rounded up, it is still within the interval whatever zeros follow
	c.shift()
	c.data = slices.Grow(c.data[:0], len(c.digits))[:len(c.digits)]
	var carry uint16
	for i, digit := range slices.Backward(c.digits) {
		c.data[i], carry = byte(digit+carry), (digit+carry)>>8
	}
	return c.data
}

// Require fails a reader unless ok, and reports whether all is well so far.
func (c *Coder) Require(ok bool) bool {
	c.failed = c.failed || c.reading && !ok
	return !c.failed
}

// Err returns ErrMalformed if any read or requirement has failed.
func (c *Coder) Err() error {
	if c.failed {
		return ErrMalformed
	}
	return nil
}

// End is Err, for a reader that should have used its data up.
func (c *Coder) End() error {
	c.Require(c.next == len(c.data)+lookahead)
	return c.Err()
}
