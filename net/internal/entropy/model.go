package entropy

import (
	"sort"
)

// Model is the odds of every decision in a format. The writer's and the reader's
// must start alike, and then stay so. The zero value has even odds for all.
//
// One is copied for every datagram, and most of a format's contexts never
// arise. So it holds only the pages of odds that have been used.
type Model struct {
	index []uint32 // for each page of flags, its place in pages counted from 1, or 0
	pages [][pageFlags]odds
}

const pageFlags = 32

// Set makes m a copy of from.
func (m *Model) Set(from *Model) {
	m.index, m.pages = append(m.index[:0], from.index...), append(m.pages[:0], from.pages...)
}

// of returns a flag's odds, which are valid until the next call.
func (m *Model) of(f Flag) *odds {
	page := int(uint32(f) / pageFlags)
	if page >= len(m.index) {
		m.index = append(m.index, make([]uint32, page+1-len(m.index))...)
	}
	if m.index[page] == 0 {
		m.pages = append(m.pages, [pageFlags]odds{})
		m.index[page] = uint32(len(m.pages))
	}
	return &m.pages[m.index[page]-1][uint32(f)%pageFlags]
}

// Flag names a decision in a [Model]. One decision made in different
// contexts has a Flag for each, which lie side by side.
type Flag int32

// In returns the flag for a context, counted from 0.
func (f Flag) In(context int) Flag { return f + Flag(context) }

// Index returns 1 for true and 0 for false, to make a context with.
func Index(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Plan hands out the flags of a format. The zero value is ready to use.
type Plan struct {
	flags     int
	decisions []named
}

// named is a decision, whose flags run from first to the next one's.
type named struct {
	first Flag
	name  string
}

func (p *Plan) name(f Flag) string {
	return p.decisions[sort.Search(len(p.decisions), func(i int) bool { return p.decisions[i].first > f })-1].name
}

// Flags adds a decision that has so many contexts. Its name is for a [Tally].
func (p *Plan) Flags(name string, contexts int) Flag {
	first := Flag(p.flags)
	p.flags, p.decisions = p.flags+contexts, append(p.decisions, named{first, name})
	return first
}

// Numbers adds a number that has so many contexts.
func (p *Plan) Numbers(name string, contexts int) Number {
	return Number(p.Flags(name, contexts*numberFlags))
}

// odds is, in its top oddsBits, how much likelier than even a decision is to be
// false and, in the rest, how often it has been made.
type odds int16

const (
	oddsBits  = 12
	countBits = 16 - oddsBits
	even      = 1 << (oddsBits - 1)
)

// memory is, by an odds' count, over about how many decisions it averages. The first few
// weigh much, so that a new context is soon of use.
var memory = [1 << countBits]int32{3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 24, 29, 35, 44, 56}

// weights are their reciprocals, in 1/65536.
var weights = func() (w [len(memory)]int32) {
	for i, n := range memory {
		w[i] = 1 << 16 / n
	}
	return w
}()

// ofFalse returns the chance of false, in 1/4096. It is never 0 or 1.
func (o odds) ofFalse() uint32 { return uint32(even + o>>countBits) }

func (o *odds) learn(v bool) {
	lean, count := int32(*o>>countBits), *o&(1<<countBits-1)
	if v {
		lean += (1 - even - lean) * weights[count] >> 16
	} else {
		lean -= (1 - even + lean) * weights[count] >> 16
	}
	*o = odds(lean)<<countBits | min(count+1, 1<<countBits-1)
}
