package replicate

import (
	"slices"

	"example.com/headstart/net/internal/entropy"
	"example.com/headstart/predict"
)

// A coded state is cut into chunks, and a datagram carries one run of them, as
// long as its budget allows. Nearly always that is the whole state.
const (
	chunkBytes = 16
	// maxStateBytes bounds what a host can make a client set aside.
	maxStateBytes = 2 << 20
	// partHeaderBytes is the most that writePart adds to its chunks.
	partHeaderBytes      = 24
	usualPartHeaderBytes = 5
)

// span is a run of chunks.
type span struct{ first, count int }

func chunksIn(bytes int) int { return (bytes + chunkBytes - 1) / chunkBytes }

func (s span) of(coded []byte) []byte {
	return coded[s.first*chunkBytes : min((s.first+s.count)*chunkBytes, len(coded))]
}

// outgoing is the host's side of a coded state on its way.
type outgoing struct {
	tick  predict.Tick
	coded []byte
	owed  []bool // by chunk: never sent, or lost
	parts int    // sent so far
}

// seal marks all that has been coded as owed.
func (p *outgoing) seal(tick predict.Tick) {
	n := chunksIn(len(p.coded))
	p.tick, p.parts, p.owed = tick, 0, slices.Grow(p.owed[:0], n)[:n]
	p.owe(span{0, n}, true)
}

func (p *outgoing) owe(s span, owed bool) {
	for i := range s.count {
		p.owed[s.first+i] = owed
	}
}

// next returns the first run of owed chunks that fits in the given bytes. It is
// empty only if nothing is owed.
func (p *outgoing) next(bytes int) span {
	s := span{first: slices.Index(p.owed, true)}
	if s.first < 0 {
		return span{}
	}
	for s.count = 1; s.first+s.count < len(p.owed) && p.owed[s.first+s.count]; s.count++ {
		if longer := (span{s.first, s.count + 1}); len(longer.of(p.coded)) > bytes {
			break
		}
	}
	return s
}

// part is what a block has of a state.
type part struct {
	tick predict.Tick // the state's
	size int          // of all of it, in bytes
	span
}

// code codes all but its bytes, for a snapshot of the given tick.
func (p *part) code(c *blockCoder, odds *blockOdds, tick predict.Tick) {
	p.size = entropy.UpTo(&c.Coder, odds.size, p.size, maxStateBytes)
	chunks := chunksIn(p.size)
	if c.Bool(odds.whole, p.tick == tick && p.count == chunks) {
		p.tick, p.span = tick, span{0, chunks}
		return
	}
	p.tick = tick - c.age(odds.rare, tick-p.tick, tick)
	p.first = entropy.UpTo(&c.Coder, odds.rare, p.first, chunks-1)
	p.count = 1 + entropy.UpTo(&c.Coder, odds.rare, p.count-1, chunks-p.first-1)
}

// writePart writes s into a snapshot of the given tick.
func (p *outgoing) writePart(c *blockCoder, odds *blockOdds, tick predict.Tick, s span) {
	(&part{p.tick, len(p.coded), s}).code(c, odds, tick)
	c.Bytes(odds.state, s.of(p.coded))
	p.owe(s, false)
	p.parts++
}

// assembly is the client's side. The host never goes back to a state once it
// has begun a later one, so one assembly is enough.
type assembly struct {
	tick    predict.Tick
	coded   []byte
	have    []bool // by chunk
	missing int
}

// readPart reads a part from a snapshot of the given tick, and reports whether
// it was the last that its state lacked.
func (a *assembly) readPart(c *blockCoder, odds *blockOdds, tick predict.Tick) (complete bool) {
	var s part
	if s.code(c, odds, tick); !c.Require(s.size > 0 && s.tick >= a.tick) {
		return false
	}
	if chunks := chunksIn(s.size); s.tick > a.tick || a.coded == nil {
		a.tick, a.missing = s.tick, chunks
		a.coded, a.have = slices.Grow(a.coded[:0], s.size)[:s.size], slices.Grow(a.have[:0], chunks)[:chunks]
		clear(a.have)
	}
	if !c.Require(s.size == len(a.coded)) {
		return false
	}
	if c.Bytes(odds.state, s.of(a.coded)); c.Err() != nil {
		return false
	}
	lacked := a.missing
	for i := s.first; i < s.first+s.count; i++ {
		if !a.have[i] {
			a.have[i] = true
			a.missing--
		}
	}
	return lacked > 0 && a.missing == 0
}
