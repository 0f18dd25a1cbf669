package replicate

import (
	"fmt"
	"math"
	"strings"
	"unsafe"

	"example.com/headstart/net/internal/entropy"
)

// maxWholeBytes is the most that a tracked entity or an event may take, so that it fits a datagram.
const maxWholeBytes = 768

// odds is where in a model a field's changes are learnt.
type odds struct {
	change  entropy.Number
	cleared entropy.Flag
}

// plan gives some fields their odds, in so many contexts.
func plan(p *entropy.Plan, contexts int, fields ...*field) {
	for _, f := range fields {
		if f.cleared = p.Flags(f.name, 2*contexts); f.storage != flag {
			f.change = p.Numbers(f.name, contexts)
		}
	}
}

// code codes the field at p, as a change from the one at base. Both ends are left with the same at p.
func (f *field) code(c *entropy.Coder, context int, base, p unsafe.Pointer) {
	change, cleared := f.change.In(context), f.cleared.In(2*context)
	if f.storage == text {
		*f.text(p) = codeEdit(c, change, *f.text(base), *f.text(p), f.max)
		return
	}
	was, n := f.sent(base), f.sent(p)
	switch {
	case f.storage == flag:
		n = int64(entropy.Index(c.Bool(cleared.In(int(was)), n != 0)))
	case was != 0 && c.Bool(cleared, n == 0), was == 0 && f.storage.float() && c.Bool(cleared.In(1), n == 0):
		n = 0
	case was == 0 && f.storage == f32 && f.step == 0: // its bits are no nearer to zero than to anything
		n = int64(int32(c.Bits(cleared, uint64(n), 32)))
	case was == 0 && f.storage == f64 && f.step == 0:
		n = int64(c.Bits(cleared, uint64(n), 64))
	case f.role == angle && f.step == 0 && f.storage.unsigned() && f.size < 8:
		n = (was + c.Int(change, f.from(was, n))) & (1<<(8*f.size) - 1)
	default:
		n = was + c.Int(change, n-was)
	}
	if f.step > 0 {
		c.Require(f.setValue(p, float64(n)*f.step))
	} else {
		c.Require(f.store(p, n))
	}
}

// from returns how far n is from was. An angle goes the short way round.
func (f *field) from(was, n int64) int64 {
	if f.role == angle && f.storage.unsigned() {
		unused := 64 - 8*f.size
		return (n - was) << unused >> unused
	}
	return n - was
}

func codeFields(c *entropy.Coder, fields []*field, context int, base, p unsafe.Pointer) {
	for _, f := range fields {
		f.code(c, context, base, p)
	}
}

// codeEdit codes a string as an earlier one with bytes taken off its front and added to its
// end. That suits a queue, and costs any other change little more than its length.
func codeEdit(c *entropy.Coder, n entropy.Number, was, s string, most int) string {
	dropped, added := 0, ""
	if !c.Reading() {
		for !strings.HasPrefix(s, was[dropped:]) {
			dropped++
		}
		added = s[len(was)-dropped:]
	}
	kept := was[entropy.UpTo(c, n, dropped, len(was)):]
	if added = c.Text(n, added, most-len(kept)); c.Reading() {
		return kept + added
	}
	return s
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
			bytes += 5*int(f.size)/2 + 2 // its bits, its length in unary, and a surprise
		}
	}
	if bytes > maxWholeBytes {
		return fmt.Errorf("%s can take %d bytes, and at most %d fit a datagram: give it fewer fields or shorter strings", l.name, bytes, maxWholeBytes)
	}
	return l.checkSteps()
}
