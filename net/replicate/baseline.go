package replicate

import (
	"slices"

	"example.com/headstart/predict"
)

// baselines is what both ends know that the client has of a tracked list: all that was in the
// blocks which it has acknowledged. Updates are coded as changes from that, so each
// block can be read whichever later ones were lost. Both ends keep one, and keep it alike.
type baselines[E any] struct {
	form *format
	of   map[ID]*baseline[E]
	free []*baseline[E]
	none baseline[E]
	// journal has the updates that are in later blocks, oldest first.
	journal []update[E]
}

// baseline is the acknowledged aspects of one entity. The rest of it is zero.
type baseline[E any] struct {
	has aspects
	Sample[E]
}

// update is some aspects of an entity, as a block has them. Presence
// alone says that the entity is gone; one that appears comes with every aspect.
type update[E any] struct {
	seq Seq
	id  ID
	set aspects
	Sample[E]
}

func (u *update[E]) gone() bool { return u.set == presence.alone() }

// applyTo brings those aspects of a sample up to date.
func (u *update[E]) applyTo(s *Sample[E], f *format) {
	if u.set.has(presence) {
		s.Since, s.Cause = u.Since, u.Cause
	}
	if u.set.has(movement) {
		s.Tick = u.Tick
	}
	for a, fields := range f.fields {
		if u.set.has(aspect(a)) && !u.gone() {
			copyFields(fields, address(&s.Entity), address(&u.Entity))
		}
	}
}

func (b *baselines[E]) find(id ID) *baseline[E] {
	if base := b.of[id]; base != nil {
		return base
	}
	return &b.none
}

// upTo returns the journal's updates that are in blocks up to seq.
func (b *baselines[E]) upTo(seq Seq) []update[E] {
	n := 0
	for n < len(b.journal) && b.journal[n].seq <= seq {
		n++
	}
	return b.journal[:n]
}

// settle takes those updates from the journal, and applies them if they arrived.
func (b *baselines[E]) settle(seq Seq, arrived bool) {
	updates := b.upTo(seq)
	for i := 0; arrived && i < len(updates); i++ {
		b.apply(&updates[i])
	}
	b.journal = slices.Delete(b.journal, 0, len(updates))
}

func (b *baselines[E]) apply(u *update[E]) {
	base := b.of[u.id]
	if u.gone() {
		if delete(b.of, u.id); base != nil {
			b.free = append(b.free, base)
		}
		return
	}
	if base == nil {
		base = reuse(&b.free)
		*base, b.of[u.id] = baseline[E]{}, base
	}
	base.has |= u.set
	u.applyTo(&base.Sample, b.form)
}

// forget starts again from nothing, as if no block up to seq had arrived.
func (b *baselines[E]) forget(seq Seq) {
	b.settle(seq, false)
	clear(b.of)
}

// code codes the journal's last update, but for its ID, in a snapshot of the given tick.
func (b *baselines[E]) code(c *blockCoder, tick predict.Tick) *update[E] {
	u := &b.journal[len(b.journal)-1]
	f, base := b.form, b.find(u.id)
	u.set = f.codeAspects(c, u.set, base.has, f.moves(address(&base.Entity)))
	if u.set.has(presence) {
		u.Since, u.Cause = tick-c.age(f.odds.since, tick-u.Since, tick), c.cause(f.odds.cause, u.Cause)
	}
	if u.gone() {
		return u
	}
	if u.set.has(movement) {
		u.Tick = tick - c.age(f.odds.age, tick-u.Tick, tick)
		f.codeMovement(c, address(&base.Entity), address(&u.Entity), base.has.has(movement), u.Tick-base.Tick)
	}
	for a, fields := range f.fields {
		if a := aspect(a); a != movement && u.set.has(a) {
			codeFields(&c.Coder, fields, int(base.has>>a&1), address(&base.Entity), address(&u.Entity))
		}
	}
	return u
}

// reuse takes a value from a free list, or makes one.
func reuse[T any](free *[]*T) *T {
	n := len(*free)
	if n == 0 {
		return new(T)
	}
	t := (*free)[n-1]
	*free = (*free)[:n-1]
	return t
}
