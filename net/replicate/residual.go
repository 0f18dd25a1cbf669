package replicate

import (
	"slices"
	"unsafe"

	"example.com/headstart/net/internal/entropy"
)

// residual codes how an exact value differs from the one that was expected: for
// each tuple, whether it does, and if so by how much.
type residual struct {
	*layout
	comparison
	predicted comparison // all but the confirmed fields
	odds      residualOdds
}

type residualOdds struct {
	allSame, differs, gone, more entropy.Flag
	gap                          entropy.Number
	changed, stayed              []entropy.Flag // by tuple
}

// changes says which of an entity's tuples were not as expected. Those past its width share bits.
type changes uint32

const everything = ^changes(0)

func (s changes) has(tuple int) int { return int(s >> (tuple % 32) & 1) }

// clues are what both ends know of a value before it is coded.
type clues struct {
	expected, base unsafe.Pointer // its forecast, and what that was made from
	// The changes that it had in the baseline, and those of the entity before it.
	earlier, neighbour changes
}

func residualOf(l *layout, p *entropy.Plan) residual {
	r := residual{layout: l, comparison: comparisonOf(l.fields())}
	r.predicted = comparisonOf(slices.DeleteFunc(l.fields(), func(f *field) bool { return f.confirmed }))
	which := l.name + ": which"
	r.odds = residualOdds{allSame: p.Flags(which, 1), differs: p.Flags(which, 18), gone: p.Flags(which, 1), more: p.Flags(which, 2), gap: p.Numbers(which, 1)}
	for _, tuple := range l.tuples {
		name := tuple[0].name
		r.odds.changed, r.odds.stayed = append(r.odds.changed, p.Flags(name, 64)), append(r.odds.stayed, p.Flags(name, 2))
		for _, f := range tuple {
			f.step = 0 // that is for those who are not sent it exactly
			plan(p, 4, f)
		}
	}
	return r
}

// situation is the context of whether an entity is as expected.
func (r *residual) situation(c *clues) int {
	some := func(s changes) int { return entropy.Index(s != 0) + entropy.Index(s&(s-1) != 0) }
	return (some(c.earlier)*3+some(c.neighbour))*2 + entropy.Index(r.same(c.expected, c.base))
}

func differs(tuple []*field, a, b unsafe.Pointer) bool {
	if f := tuple[0]; f.storage == text {
		return *f.text(a) != *f.text(b)
	}
	return slices.ContainsFunc(tuple, func(f *field) bool { return f.load(a) != f.load(b) })
}

// distance returns about the bits that one tuple of numbers takes, as a change from another.
func distance(tuple []*field, a, b unsafe.Pointer) (bits int) {
	for _, f := range tuple {
		bits += entropy.Magnitude(f.from(f.load(a), f.load(b)), 64)
	}
	return bits
}

// code codes the value at p. A reader must have made that the expected one.
func (r *residual) code(c *entropy.Coder, clues *clues, p unsafe.Pointer, recent *string) (changed changes) {
	count, last := 0, 0
	for i, tuple := range r.tuples {
		f, from, foreseen := tuple[0], clues.expected, differs(tuple, clues.expected, clues.base)
		context := clues.earlier.has(i) | clues.neighbour.has(i)<<1 | entropy.Index(foreseen)<<2 | last<<3 | min(count, 3)<<4
		if last = entropy.Index(c.Bool(r.odds.changed[i].In(context), differs(tuple, from, p))); last == 0 {
			continue
		}
		changed, count = changed|1<<(i%32), count+1
		switch {
		case f.storage == flag:
			f.store(p, 1-f.load(from))
		case f.storage == text && c.Bool(r.odds.stayed[i], *f.text(p) == *recent) && c.Require(len(*recent) <= f.max):
			*f.text(p) = *recent
		case f.storage == text:
			f.code(c, 0, from, p)
			*recent = *f.text(p)
		default:
			// A forecast that is wrong often has something happen that did not.
			situation := entropy.Index(foreseen)
			if foreseen && c.Bool(r.odds.stayed[i].In(clues.earlier.has(i)), distance(tuple, clues.base, p) < distance(tuple, from, p)) {
				from, situation = clues.base, 2
			}
			for _, f := range tuple {
				f.code(c, situation, from, p)
				if entropy.Magnitude(f.from(f.load(from), f.load(p)), 8) < 3 {
					situation = 3
				}
			}
		}
	}
	return changed
}
