package replicate

import (
	"slices"
	"strings"
	"unsafe"

	"example.com/headstart/net/internal/bitio"
)

// residual codes how an exact value differs from the one that was expected:
//
//	for each tuple that often does: a bit, and if that is set its differences
//	for each other that does: a set bit, its distance from the last such, and its differences
//	a clear bit
type residual struct {
	*layout
	comparison
	predicted     comparison // all but the confirmed fields
	often, seldom [][]*field
}

// recent is the string that was coded last. Entities that change together often share one.
type recent string

func residualOf(l *layout) residual {
	r := residual{layout: l, comparison: comparisonOf(l.fields())}
	r.predicted = comparisonOf(slices.DeleteFunc(l.fields(), func(f *field) bool { return f.confirmed }))
	for _, tuple := range l.tuples {
		if tuple[0].often {
			r.often = append(r.often, tuple)
		} else {
			r.seldom = append(r.seldom, tuple)
		}
	}
	return r
}

func differs(tuple []*field, a, b unsafe.Pointer) bool {
	if f := tuple[0]; f.storage == text {
		return *f.text(a) != *f.text(b)
	}
	return slices.ContainsFunc(tuple, func(f *field) bool { return f.load(a) != f.load(b) })
}

func (c *residual) write(w *bitio.Writer, expected, actual unsafe.Pointer, last *recent) {
	for _, tuple := range c.often {
		if w.Bool(differs(tuple, expected, actual)) {
			writeTuple(w, tuple, expected, actual, last)
		}
	}
	next := 0
	for i, tuple := range c.seldom {
		if differs(tuple, expected, actual) {
			w.Bool(true)
			w.Uint(int64(i-next), 0)
			writeTuple(w, tuple, expected, actual, last)
			next = i + 1
		}
	}
	w.Bool(false)
}

// read turns the expected value into the actual one.
func (c *residual) read(r *bitio.Reader, p unsafe.Pointer, last *recent) {
	for _, tuple := range c.often {
		if r.Bool() {
			readTuple(r, tuple, p, last)
		}
	}
	for next := 0; r.Bool() && r.Require(next < len(c.seldom)); next++ {
		next += int(r.Uint(0, int64(len(c.seldom)-1-next)))
		readTuple(r, c.seldom[next], p, last)
	}
}

func writeTuple(w *bitio.Writer, tuple []*field, expected, actual unsafe.Pointer, last *recent) {
	for _, f := range tuple {
		switch f.storage {
		case text:
			writeEdit(w, *f.text(expected), *f.text(actual), last)
		case flag: // it has flipped
		default:
			writeSigned(w, f.load(actual)-f.load(expected), f.bits)
		}
	}
}

func readTuple(r *bitio.Reader, tuple []*field, p unsafe.Pointer, last *recent) {
	for _, f := range tuple {
		switch f.storage {
		case text:
			*f.text(p) = readEdit(r, *f.text(p), f.max, last)
		case flag:
			f.store(p, 1-f.load(p))
		default:
			r.Require(f.store(p, f.load(p)+readSigned(r, f.bits)))
		}
	}
}

// writeEdit writes a string as the last one again, or as the expected one with bytes taken off
// its front and added to its end. That suits a queue, and costs any other change little more than its length.
func writeEdit(w *bitio.Writer, expected, actual string, last *recent) {
	if w.Bool(actual == string(*last)) {
		return
	}
	dropped := 0
	for !strings.HasPrefix(actual, expected[dropped:]) {
		dropped++
	}
	w.Uint(int64(dropped), lengthOrder)
	writeText(w, actual[len(expected)-dropped:])
	*last = recent(actual)
}

func readEdit(r *bitio.Reader, expected string, most int, last *recent) string {
	if !r.Bool() {
		kept := expected[r.Uint(lengthOrder, int64(len(expected))):]
		*last = recent(readText(r, kept, most-len(kept)))
	}
	r.Require(len(*last) <= most)
	return string(*last)
}
