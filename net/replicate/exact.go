package replicate

import (
	"cmp"
	"slices"

	"example.com/headstart/net/internal/entropy"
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
	// code codes the part of a state against its forecast, and reports whether the two are the same.
	code(c *stateCoder[V]) bool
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
	s.describe("exact", l, cmp.Or(x.Max, defaultMax))
	joined := *x
	joined.Max, joined.residual, joined.poseFields = cmp.Or(x.Max, defaultMax), residualOf(l, &s.statePlan), poseFieldsOf(l)
	s.numbers[x], s.lists, s.exact = len(s.lists), append(s.lists, &joined), append(s.exact, &joined)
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

// code codes a list that is not as expected:
//
//	for each expected entity: whether it is as expected and, if not, whether it is gone, or else its residual
//	for each new entity: its ID, and its residual from the new one before it
func (x *Exact[V, E]) code(c *stateCoder[V]) (same bool) {
	r, list := &x.residual, x.Of(&c.state.View)
	expected, base, earlier := *x.Of(c.expected), *x.Of(&c.base.View), c.earlier
	c.earlier = earlier[len(base):]
	first := len(c.state.changes)
	if c.Bool(r.odds.allSame, !c.Reading() && x.equal(expected, *list, &r.comparison)) {
		if c.Reading() {
			*list = append((*list)[:0], expected...)
		}
		c.state.changes = unchanged(c.state.changes, len(expected))
		return true
	}

	// A reader builds the list as it goes, and a writer passes along it.
	actual := *list
	if c.Reading() {
		actual, *list = nil, (*list)[:0]
	}
	var neighbour changes
	for i := 0; i < len(expected) && c.Err() == nil; i++ {
		e, id := &expected[i], x.id(&expected[i])
		for len(base) > 0 && x.id(&base[0]) < id {
			base, earlier = base[1:], earlier[1:]
		}
		clues := clues{expected: address(e), base: address(e), neighbour: neighbour}
		if len(base) > 0 && x.id(&base[0]) == id {
			clues.base, clues.earlier = address(&base[0]), earlier[0]
		}
		for len(actual) > 0 && x.id(&actual[0]) < id {
			actual = actual[1:]
		}
		alive := len(actual) > 0 && x.id(&actual[0]) == id
		differs := c.Bool(r.odds.differs.In(r.situation(&clues)), !alive || !r.same(address(e), address(&actual[0])))
		if differs && c.Bool(r.odds.gone, !alive) {
			continue
		}
		if c.Reading() {
			*list = append(*list, *e)
			actual = (*list)[len(*list)-1:]
		}
		if neighbour = 0; differs {
			neighbour = x.change(c, &clues, &actual[0])
		}
		c.state.changes = append(c.state.changes, neighbour)
	}
	if added := x.codeNew(c, expected); added > 0 { // the list's changes no longer line up with it
		c.state.changes = unchanged(c.state.changes[:first], len(*list))
	}
	return false
}

// unchanged appends the changes of so many entities that have none.
func unchanged(list []changes, n int) []changes {
	list = slices.Grow(list, n)[:len(list)+n]
	clear(list[len(list)-n:])
	return list
}

func (x *Exact[V, E]) change(c *stateCoder[V], clues *clues, e *E) changes {
	changed := x.residual.code(&c.Coder, clues, address(e), &c.recent)
	c.Require(!c.Reading() || x.Valid == nil || c.Err() == nil && x.Valid(e))
	return changed
}

// codeNew codes the entities that were not expected, and returns how many they are.
func (x *Exact[V, E]) codeNew(c *stateCoder[V], expected []E) (n int) {
	list, odds := x.Of(&c.state.View), &x.residual.odds
	actual := *list
	if c.Reading() {
		actual = nil
	}
	for previous := &x.blank; ; previous, actual, n = &actual[0], actual[1:], n+1 {
		for len(actual) > 0 && len(expected) > 0 && x.id(&expected[0]) <= x.id(&actual[0]) {
			if x.id(&expected[0]) == x.id(&actual[0]) {
				actual = actual[1:]
			}
			expected = expected[1:]
		}
		if !c.Bool(odds.more.In(min(n, 1)), len(actual) > 0) || !c.Require(len(*list) < x.Max) {
			break
		}
		if c.Reading() {
			*list = append(*list, *previous)
			actual = (*list)[len(*list)-1:]
		}
		last := x.id(previous)
		c.Require(x.residual.id.store(address(&actual[0]), last+1+entropy.UpTo(&c.Coder, odds.gap, x.id(&actual[0])-last-1, maxID-1-last)))
		x.change(c, &clues{expected: address(previous), base: address(previous), earlier: everything}, &actual[0])
	}
	if c.Reading() && n > 0 {
		slices.SortFunc(*list, func(a, b E) int { return cmp.Compare(x.id(&a), x.id(&b)) })
		c.Require(x.check(&c.state.View) == nil)
	}
	return n
}

func (x *Exact[V, E]) equal(a, b []E, by *comparison) bool {
	for i := range min(len(a), len(b)) {
		if x.id(&a[i]) != x.id(&b[i]) || !by.same(address(&a[i]), address(&b[i])) {
			return false
		}
	}
	return len(a) == len(b)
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
	s.exact = append(s.exact, &Value[V, T]{v.Of, v.Valid, residualOf(l, &s.statePlan)})
	s.describe("value", l, 1)
	return l.checkPublic()
}

func (v *Value[V, T]) check(view *V) error        { return v.residual.checkValues(address(v.Of(view))) }
func (v *Value[V, T]) copy(dst, src *V)           { *v.Of(dst) = *v.Of(src) }
func (v *Value[V, T]) take(dst, view *V, _ Owner) { v.copy(dst, view) }
func (v *Value[V, T]) scrub(view *V)              { v.residual.scrub(address(v.Of(view))) }

func (v *Value[V, T]) code(c *stateCoder[V]) (same bool) {
	r, expected, actual := &v.residual, v.Of(c.expected), v.Of(&c.state.View)
	if c.Reading() {
		*actual = *expected
	}
	if same = c.Bool(r.odds.allSame, r.same(address(expected), address(actual))); !same {
		r.code(&c.Coder, &clues{expected: address(expected), base: address(v.Of(&c.base.View))}, address(actual), &c.recent)
		c.Require(!c.Reading() || v.Valid == nil || c.Err() == nil && v.Valid(actual))
	}
	return same
}
