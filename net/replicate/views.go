package replicate

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"
)

// These are what a host and a client do with whole views, without knowing their parts.

// CopyExact makes the exact parts of dst those of src, and may reuse dst's memory. In an owned
// list it takes every entity.
func (s *Schema[V]) CopyExact(dst, src *V) {
	for _, part := range s.exact {
		part.copy(dst, src)
	}
}

// TakeExact is CopyExact for a client: it takes only what that would be sent.
func (s *Schema[V]) TakeExact(dst, view *V, owner Owner) {
	for _, part := range s.exact {
		part.take(dst, view, owner)
		part.scrub(dst)
	}
}

// Agree reports whether two views are the same in all that is predicted: their exact parts, but for confirmed fields.
func (s *Schema[V]) Agree(a, b *V) bool {
	return !slices.ContainsFunc(s.exact, func(part exactPart[V]) bool { return !part.agree(a, b) })
}

// Difference names the first field in which two views do not [Schema.Agree], with its two values, or returns "".
func (s *Schema[V]) Difference(a, b *V) string {
	for _, part := range s.exact {
		if difference := part.difference(a, b); difference != "" {
			return difference
		}
	}
	return ""
}

// ClearEvents empties a view's lists of events, as is done before each step.
func (s *Schema[V]) ClearEvents(view *V) {
	for _, part := range s.events {
		part.clear(view)
	}
}

// String describes all that decides the bits of a block, so that two ends can tell whether they agree.
func (s *Schema[V]) String() string { return strings.Join(s.described, "\n") }

func (l *layout) String() string {
	var text strings.Builder
	for _, tuple := range l.tuples {
		for _, f := range tuple {
			fmt.Fprintf(&text, "%s %d %v,", strings.TrimPrefix(f.name, l.name), f.storage, f.tag)
		}
		text.WriteByte(';')
	}
	return text.String()
}

func (c *residual) difference(a, b unsafe.Pointer) string {
	for _, f := range c.fields() {
		if !f.confirmed && differs([]*field{f}, a, b) {
			return fmt.Sprintf("%s is %s, and %s", f.name, f.show(a), f.show(b))
		}
	}
	return ""
}

func (f *field) show(p unsafe.Pointer) string {
	switch {
	case f.storage == text:
		return fmt.Sprintf("%q", *f.text(p))
	case f.storage == flag:
		return fmt.Sprint(f.load(p) != 0)
	case f.storage.float():
		return fmt.Sprint(f.value(p))
	}
	return fmt.Sprint(f.load(p))
}

func (x *Exact[V, E]) agree(a, b *V) bool {
	return x.equal(*x.Of(a), *x.Of(b), &x.residual.predicted)
}

func (x *Exact[V, E]) difference(a, b *V) string {
	from, to := *x.Of(a), *x.Of(b)
	for i := range min(len(from), len(to)) {
		if x.id(&from[i]) != x.id(&to[i]) {
			return fmt.Sprintf("%s is %d, and %d", x.residual.id.name, x.id(&from[i]), x.id(&to[i]))
		}
		if difference := x.residual.difference(address(&from[i]), address(&to[i])); difference != "" {
			return fmt.Sprintf("%s, in the entity with ID %d", difference, x.id(&from[i]))
		}
	}
	if len(from) != len(to) {
		return fmt.Sprintf("the number of %s is %d, and %d", x.residual.name, len(from), len(to))
	}
	return ""
}

func (v *Value[V, T]) agree(a, b *V) bool {
	return v.residual.predicted.same(address(v.Of(a)), address(v.Of(b)))
}

func (v *Value[V, T]) difference(a, b *V) string {
	return v.residual.difference(address(v.Of(a)), address(v.Of(b)))
}
