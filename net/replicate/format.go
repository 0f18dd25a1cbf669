package replicate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"unsafe"

	"example.com/headstart/net/internal/entropy"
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
	rate             float64 // ticks a second
	all              aspects
	fields           [][]*field // by aspect
	odds             trackOdds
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
	f.fields = [][]*field{presence: f.constants, movement: slices.Concat(f.position, f.velocity, f.angles, f.motion)}
	for i, g := range f.groups {
		f.groups[i].comparison, f.fields = comparisonOf(g.fields), append(f.fields, g.fields)
	}
	f.all = aspect(len(f.fields)).alone() - 1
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

// trackOdds are those of a tracked list's updates, besides their fields'.
type trackOdds struct {
	more, aspects, moves, coarse, alike, rough entropy.Flag
	gap, since, cause, age                     entropy.Number
}

const gapContexts = 5

// plan gives the format its odds.
func (f *format) plan(p *entropy.Plan) {
	which, when := f.name+": which", f.name+": when"
	f.odds = trackOdds{
		more: p.Flags(which, 2), gap: p.Numbers(which, gapContexts), aspects: p.Flags(which, 8<<maxAspects),
		since: p.Numbers(when, 1), cause: p.Numbers(when, 1), age: p.Numbers(when, 1),
	}
	f.planMovement(p)
	for a, fields := range f.fields {
		if aspect(a) != movement {
			plan(p, 2, fields...)
		}
	}
}

// codeAspects codes which aspects an update has, given those that the baseline has and whether that moves.
func (f *format) codeAspects(c *blockCoder, set, has aspects, moves bool) (coded aspects) {
	for a := range aspect(len(f.fields)) {
		situation := entropy.Index(has != 0) + entropy.Index(moves) + 4*entropy.Index(c.last.set.has(a))
		if c.Bool(f.odds.aspects.In(situation<<maxAspects|int(a.alone()|coded)), set.has(a)) {
			coded |= a.alone()
		}
	}
	c.Require(coded != 0 && (!coded.has(presence) || coded == presence.alone() || coded == f.all))
	c.last.set = coded
	return coded
}
