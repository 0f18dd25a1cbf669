package replicate

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"example.com/headstart/net/internal/bitio"
)

// aspect is a part of a tracked entity that is sent when it changes, apart from the others.
type aspect uint8

const (
	presence aspect = iota // that the entity is there, with its constants; or that it is gone
	movement               // its position, and all that goes with that
	firstGroup
	maxAspects = firstGroup + 4
)

// aspects is a set of them.
type aspects uint8

func (s aspects) has(a aspect) bool { return s&a.alone() != 0 }
func (a aspect) alone() aspects     { return 1 << a }

// format is a tracked type's fields, by what they are for.
type format struct {
	*layout
	position, velocity, angles, motion, constants []*field
	groups                                        []group
	steady, jump, owner                           *field // nil if it has none

	step, movingStep float64 // of the position
	all              aspects
}

// group is fields that are sent when any of them changes.
type group struct {
	name   string
	fields []*field
	comparison
}

// turnSteps is how finely an angle is sent, unless its tag says.
const turnSteps = 256

func formatOf(l *layout) (format, error) {
	f := format{layout: l, step: 1, movingStep: 1}
	for _, field := range l.fields() {
		if err := f.add(field); err != nil {
			return f, fmt.Errorf("%s %w", field.name, err)
		}
	}
	switch {
	case len(f.position) > mostInTuple:
		return f, fmt.Errorf("%s has a position of %d numbers, and the most is %d", l.name, len(f.position), mostInTuple)
	case len(f.velocity) != 0 && len(f.velocity) != len(f.position):
		return f, fmt.Errorf("%s has a position of %d numbers, and a velocity of %d", l.name, len(f.position), len(f.velocity))
	case f.owner == nil && slices.ContainsFunc(l.fields(), func(f *field) bool { return f.private }):
		return f, fmt.Errorf("%s has a private field, and so needs an owner field that is not private", l.name)
	case len(f.groups) > int(maxAspects-firstGroup):
		return f, fmt.Errorf("%s has %d groups, and the most is %d", l.name, len(f.groups), maxAspects-firstGroup)
	}
	for i := range f.groups {
		f.groups[i].comparison = comparisonOf(f.groups[i].fields)
	}
	f.all = (firstGroup + aspect(len(f.groups))).alone() - 1
	return f, l.checkWhole()
}

func (f *format) add(field *field) error {
	spatial := field.role == position || field.role == velocity
	if spatial && field.step == 0 && !field.storage.float() {
		field.step = 1
	}
	switch {
	case spatial && (!field.storage.number() || field.step == 0):
		return fmt.Errorf(`must be a number and, if it is a float, have a precision such as net:"%s,step=0.01"`, roleNames[field.role])
	case spatial && field.rough != 0 && math.Abs(math.Remainder(field.rough/field.step, 1)) > 1e-9:
		return fmt.Errorf("is rounded to %v, which is not a multiple of its step", field.rough)
	case field.role == position && len(f.position) > 0 && field.tag != f.position[0].tag,
		field.role == velocity && len(f.velocity) > 0 && field.tag != f.velocity[0].tag:
		return fmt.Errorf("must have the same tag as the rest of the %s", roleNames[field.role])
	case field.role == angle && !field.storage.float() && (!field.storage.unsigned() || field.size > 2),
		field.role == steady && field.storage != flag, field.role == jump && !field.storage.number():
		return fmt.Errorf("has the wrong type for the tag %q; see go doc replicate", roleNames[field.role])
	}
	if field.private {
		return nil
	}
	switch field.role {
	case ownership:
		f.owner, f.constants = field, append(f.constants, field)
	case position:
		f.position, f.step, f.movingStep = append(f.position, field), field.step, cmp.Or(field.rough, field.step)
	case velocity:
		f.velocity = append(f.velocity, field)
	case angle:
		field.step = cmp.Or(field.step, field.turn()/turnSteps)
		f.angles = append(f.angles, field)
	case motion:
		f.motion = append(f.motion, field)
	case constant:
		f.constants = append(f.constants, field)
	case steady:
		f.steady = field
	case jump:
		f.jump = field
	default:
		i := slices.IndexFunc(f.groups, func(g group) bool { return g.name == field.group })
		if i < 0 {
			i, f.groups = len(f.groups), append(f.groups, group{name: field.group})
		}
		f.groups[i].fields = append(f.groups[i].fields, field)
	}
	return nil
}

// changed reports whether a client would be told anything else of one value's group than of another's.
func (g *group) changed(a, b unsafe.Pointer) bool {
	return !g.same(a, b) && slices.ContainsFunc(g.fields, func(f *field) bool {
		if f.storage == text {
			return *f.text(a) != *f.text(b)
		}
		return f.sent(a) != f.sent(b)
	})
}

// copyFields makes some of dst's fields those of src.
func copyFields(fields []*field, dst, src unsafe.Pointer) {
	for _, f := range fields {
		if f.storage == text {
			*f.text(dst) = *f.text(src)
		} else {
			copy(f.of(dst), f.of(src))
		}
	}
}

// bounds is the range of a list's positions, in their steps. It heads the list's news in each
// block, so that a position takes only the bits that the part of the world in use calls for.
type bounds struct {
	bits   int
	signed bool
}

const (
	boundsWidth = 6
	boundsBits  = boundsWidth + 1
)

func (b bounds) write(w *bitio.Writer) {
	w.Bits(uint64(b.bits), boundsWidth)
	w.Bool(b.signed)
}

func readBounds(r *bitio.Reader) bounds {
	b := bounds{int(r.Bits(boundsWidth)), r.Bool()}
	r.Require(b.bits <= bits.Len64(maxSteps))
	return b
}

// write codes some aspects of an entity, but for its presence.
func (f *format) write(w *bitio.Writer, p unsafe.Pointer, set aspects, b bounds) {
	if set == f.all {
		writeFields(w, f.constants, p)
	}
	if set.has(movement) {
		f.writeMovement(w, p, b)
	}
	for i := range f.groups {
		if set.has(firstGroup + aspect(i)) {
			writeFields(w, f.groups[i].fields, p)
		}
	}
}

func (f *format) read(r *bitio.Reader, p unsafe.Pointer, set aspects, b bounds) {
	if set == f.all {
		readFields(r, f.constants, p)
	}
	if set.has(movement) {
		f.readMovement(r, p, b)
	}
	for i := range f.groups {
		if set.has(firstGroup + aspect(i)) {
			readFields(r, f.groups[i].fields, p)
		}
	}
}

func writeFields(w *bitio.Writer, fields []*field, p unsafe.Pointer) {
	for _, f := range fields {
		f.writeWhole(w, p)
	}
}

func readFields(r *bitio.Reader, fields []*field, p unsafe.Pointer) {
	for _, f := range fields {
		f.readWhole(r, p)
	}
}
