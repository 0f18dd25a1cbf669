package replicate

import (
	"cmp"
	"slices"

	"example.com/headstart/net/internal/bitio"
)

// exactPart is a part of a view that arrives bit for bit.
type exactPart[V any] interface {
	check(view *V) error
	// copy makes dst's part that of src. It may reuse dst's memory.
	copy(dst, src *V)
	// take is copy, but only of what a client is sent exactly.
	take(dst, view *V, owner Owner)
	agree(a, b *V) bool
	difference(a, b *V) string
	// scrub zeroes the fields that are not sent, so that no forecast can depend on them.
	scrub(view *V)
	// write and read code one view against another, and report whether the two are the same.
	write(w *bitio.Writer, expected, actual *V, last *recent) bool
	read(r *bitio.Reader, expected, actual *V, last *recent) bool
}

// Exact is a list of entities that arrives bit for bit: those that the client predicts.
type Exact[V, E any] struct {
	// Of returns the list in a view. It is sorted by ID.
	Of func(*V) *[]E
	// Max is the most entities that it holds; 16,384 if it is zero.
	Max int
	// Valid, if set, vets each entity that a client decodes, so that a faulty host
	// cannot make the game's own code panic. One that fails ends the connection.
	Valid func(*E) bool
	// Still, if set, reports that an entity is not going anywhere, though it may just have moved. With
	// prediction off, such a one is not carried on when a snapshot is late.
	Still func(*E) bool

	residual   residual
	poseFields poseFields
	owner      *field // if it stands for a client's own part of a tracked list
	blank      E      // what the first new entity is coded against
}

func (x *Exact[V, E]) join(s *Schema[V]) error {
	l, err := partLayout[E](entity, x.Of)
	if err != nil {
		return err
	}
	joined := *x
	joined.Max, joined.residual, joined.poseFields = cmp.Or(x.Max, defaultMax), residualOf(l), poseFieldsOf(l)
	s.numbers[x], s.lists, s.exact = len(s.lists), append(s.lists, &joined), append(s.exact, &joined)
	s.describe("exact", l, joined.Max)
	return l.checkPublic()
}

func (x *Exact[V, E]) take(dst, view *V, owner Owner) {
	if x.owner == nil {
		x.copy(dst, view)
	} else {
		*x.Of(dst) = appendOwned((*x.Of(dst))[:0], *x.Of(view), x.owner, owner)
	}
}

func (x *Exact[V, E]) id(e *E) int64 { return x.residual.id.load(address(e)) }

func (x *Exact[V, E]) check(view *V) error { return checkList(x.residual.layout, *x.Of(view), x.Max) }

func (x *Exact[V, E]) copy(dst, src *V) { *x.Of(dst) = append((*x.Of(dst))[:0], *x.Of(src)...) }

func (x *Exact[V, E]) scrub(view *V) {
	list := *x.Of(view)
	for i := range list {
		x.residual.scrub(address(&list[i]))
	}
}

// write codes two lists, each with a set bit before every item and a clear one at its end:
//
//	for each expected entity that differs or is gone: its distance from the last such, and its residual
//	for each new entity: its ID, and its residual from the new one before it
func (x *Exact[V, E]) write(w *bitio.Writer, expectedView, actualView *V, last *recent) (same bool) {
	expected, actual := *x.Of(expectedView), *x.Of(actualView)
	next, kept, rest := 0, 0, actual
	for i := range expected {
		id := x.id(&expected[i])
		for len(rest) > 0 && x.id(&rest[0]) < id {
			rest = rest[1:]
		}
		alive := len(rest) > 0 && x.id(&rest[0]) == id
		if !alive || !x.residual.same(address(&expected[i]), address(&rest[0])) {
			w.Bool(true)
			w.Uint(int64(i-next), 0)
			if next = i + 1; w.Bool(alive) {
				x.residual.write(w, address(&expected[i]), address(&rest[0]), last)
			}
		}
		if alive {
			kept, rest = kept+1, rest[1:]
		}
	}
	w.Bool(false)

	previous := &x.blank
	for i := 0; i < len(actual) && kept < len(actual); i++ {
		e := &actual[i]
		for len(expected) > 0 && x.id(&expected[0]) < x.id(e) {
			expected = expected[1:]
		}
		if len(expected) == 0 || x.id(&expected[0]) != x.id(e) {
			w.Bool(true)
			w.Uint(x.id(e)-x.id(previous)-1, 0)
			x.residual.write(w, address(previous), address(e), last)
			previous = e
		}
	}
	w.Bool(false)
	return next == 0 && kept == len(actual)
}

func (x *Exact[V, E]) read(r *bitio.Reader, expectedView, actualView *V, last *recent) (same bool) {
	expected := *x.Of(expectedView)
	list := slices.Grow((*x.Of(actualView))[:0], len(expected))
	change := func() {
		e := &list[len(list)-1]
		x.residual.read(r, address(e), last)
		r.Require(x.Valid == nil || r.Err() == nil && x.Valid(e))
	}
	for same = true; r.Bool(); same = false {
		gap := r.Uint(0, int64(len(expected)-1))
		if r.Err() != nil {
			return false
		}
		if list = append(list, expected[:gap]...); r.Bool() {
			list = append(list, expected[gap])
			change()
		}
		expected = expected[gap+1:]
	}
	list = append(list, expected...)

	sorted := true
	for previous := &x.blank; r.Bool() && r.Require(len(list) < x.Max); same = false {
		id := x.id(previous) + 1 + r.Uint(0, maxID-1-x.id(previous))
		sorted = sorted && (len(list) == 0 || x.id(&list[len(list)-1]) < id)
		list = append(list, *previous)
		previous = &list[len(list)-1]
		r.Require(x.residual.id.store(address(previous), id))
		change()
	}
	if *x.Of(actualView) = list; !sorted {
		slices.SortFunc(list, func(a, b E) int { return cmp.Compare(x.id(&a), x.id(&b)) })
		r.Require(x.check(actualView) == nil)
	}
	return same
}

// Value is a single struct that arrives bit for bit, such as the score.
type Value[V, T any] struct {
	// Of returns it in a view.
	Of func(*V) *T
	// Valid is as [Exact.Valid].
	Valid func(*T) bool

	residual residual
}

func (v *Value[V, T]) join(s *Schema[V]) error {
	l, err := partLayout[T](single, v.Of)
	if err != nil {
		return err
	}
	s.exact = append(s.exact, &Value[V, T]{v.Of, v.Valid, residualOf(l)})
	s.describe("value", l, 1)
	return l.checkPublic()
}

func (v *Value[V, T]) check(view *V) error        { return v.residual.checkValues(address(v.Of(view))) }
func (v *Value[V, T]) copy(dst, src *V)           { *v.Of(dst) = *v.Of(src) }
func (v *Value[V, T]) take(dst, view *V, _ Owner) { v.copy(dst, view) }
func (v *Value[V, T]) scrub(view *V)              { v.residual.scrub(address(v.Of(view))) }

func (v *Value[V, T]) write(w *bitio.Writer, expected, actual *V, last *recent) (same bool) {
	from, to := address(v.Of(expected)), address(v.Of(actual))
	if same = w.Bool(v.residual.same(from, to)); !same {
		v.residual.write(w, from, to, last)
	}
	return same
}

func (v *Value[V, T]) read(r *bitio.Reader, expected, actual *V, last *recent) (same bool) {
	v.copy(actual, expected)
	if same = r.Bool(); !same {
		v.residual.read(r, address(v.Of(actual)), last)
		r.Require(v.Valid == nil || r.Err() == nil && v.Valid(v.Of(actual)))
	}
	return same
}
