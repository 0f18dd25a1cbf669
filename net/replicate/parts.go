package replicate

import (
	"slices"

	"example.com/headstart/net/internal/bitio"
	"example.com/headstart/predict"
)

// A coded state is cut into chunks, and a datagram carries one run of them, as
// long as its budget allows. Nearly always that is the whole state.
const (
	chunkBytes = 16
	// maxStateBytes bounds what a host can make a client set aside.
	maxStateBytes = 2 << 20
	// partHeaderBytes is the most that writePart adds to its chunks.
	partHeaderBytes      = 16
	usualPartHeaderBytes = 5

	sizeOrder bitio.Order = 4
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
	coded bitio.Writer
	owed  []bool // by chunk: never sent, or lost
	parts int    // sent so far
}

// seal marks all that has been coded as owed.
func (p *outgoing) seal(tick predict.Tick) {
	n := chunksIn(len(p.coded.Bytes()))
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
		if longer := (span{s.first, s.count + 1}); len(longer.of(p.coded.Bytes())) > bytes {
			break
		}
	}
	return s
}

// writePart writes s into a snapshot of the given tick.
func (p *outgoing) writePart(w *bitio.Writer, tick predict.Tick, s span) {
	coded := p.coded.Bytes()
	w.Uint(int64(len(coded)), sizeOrder)
	if whole := tick == p.tick && s.count == len(p.owed); !w.Bool(whole) {
		w.Uint(int64(tick-p.tick), gapOrder)
		w.Uint(int64(s.first), sizeOrder)
		w.Uint(int64(s.count-1), sizeOrder)
	}
	for _, b := range s.of(coded) {
		w.Bits(uint64(b), 8)
	}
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
func (a *assembly) readPart(r *bitio.Reader, tick predict.Tick) (complete bool) {
	size := int(r.Uint(sizeOrder, maxStateBytes))
	chunks := chunksIn(size)
	s := span{0, chunks}
	if !r.Bool() {
		tick -= predict.Tick(r.Uint(gapOrder, int64(tick)))
		s.first = int(r.Uint(sizeOrder, int64(chunks-1)))
		s.count = 1 + int(r.Uint(sizeOrder, int64(chunks-s.first-1)))
	}
	if !r.Require(size > 0 && tick >= a.tick) {
		return false
	}
	if tick > a.tick || a.coded == nil {
		a.tick, a.missing = tick, chunks
		a.coded, a.have = slices.Grow(a.coded[:0], size)[:size], slices.Grow(a.have[:0], chunks)[:chunks]
		clear(a.have)
	}
	if !r.Require(size == len(a.coded) && 8*len(s.of(a.coded)) <= r.Left()) {
		return false
	}

	part := s.of(a.coded)
	for i := range part {
		part[i] = byte(r.Bits(8))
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
