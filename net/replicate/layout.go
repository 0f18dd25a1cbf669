package replicate

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"
)

const (
	maxID = math.MaxUint32
	// maxFields bounds the numbers and strings in one type.
	maxFields = 1 << 12
	// mostInTuple is the most numbers in a struct that is sent as one, as a vector is.
	mostInTuple = 3
)

// layout is where the fields of a type lie. It stands in for reflection once a match is running.
type layout struct {
	name    string
	use     use
	id      *field     // nil if it has none
	tuples  [][]*field // all else that is sent, in order; each is one field or a small struct of numbers
	strings []*field
	floats  []*field
	skipped []extent
	stored  []*field // among those, the ones that a record keeps
}

// extent is a run of bytes in a value.
type extent struct{ offset, size uintptr }

func (e extent) of(p unsafe.Pointer) []byte {
	return unsafe.Slice((*byte)(unsafe.Add(p, e.offset)), e.size)
}

func address[E any](e *E) unsafe.Pointer { return unsafe.Pointer(e) }

// use is what a type is for.
type use uint8

const (
	entity  use = iota // it has an ID
	single             // a value or an event
	message            // it may have sets
)

func layoutOf[E any](use use) (*layout, error) {
	t := reflect.TypeFor[E]()
	l := &layout{name: t.String(), use: use}
	if err := l.add(l.name, t, 0, tag{max: defaultMaxString}); err != nil {
		return nil, err
	}
	if use == entity && l.id == nil {
		return nil, fmt.Errorf(`%s has no field with the tag net:"id"`, l.name)
	}
	if use != entity && l.id != nil { // where nothing is listed by it, it is data like the rest
		l.tuples, l.id = append(l.tuples, []*field{l.id}), nil
	}
	return l, nil
}

// add takes in a value of some type at an offset.
func (l *layout) add(name string, t reflect.Type, offset uintptr, given tag) error {
	switch kind := t.Kind(); {
	case len(l.tuples) >= maxFields:
		return fmt.Errorf("%s has more than %d fields: make a list of its parts", l.name, maxFields)
	case given.role == skipped && hasPointers(t):
		return fmt.Errorf("%s is not sent, and so must be a plain value, not a %s", name, t)
	case given.role == skipped:
		l.skipped = append(l.skipped, extent{offset, t.Size()})
	case kind == reflect.Struct:
		return l.addStruct(name, t, offset, given)
	case kind == reflect.Array:
		for i := range t.Len() {
			if err := l.add(fmt.Sprintf("%s[%d]", name, i), t.Elem(), offset+uintptr(i)*t.Elem().Size(), given); err != nil {
				return err
			}
		}
	case given.role == membership && l.use == message && kind == reflect.Slice && t.Elem().Kind() == reflect.Uint32:
		l.tuples = append(l.tuples, []*field{{name: name, extent: extent{offset, t.Size()}, storage: idSet, tag: given}})
	case given.role == ownership && !storageOf(t).unsigned():
		return fmt.Errorf("%s cannot be the owner, which is an unsigned integer", name)
	case storageOf(t) == none:
		return fmt.Errorf("%s is a %s, and only booleans, numbers, strings, and structs and arrays of them can be sent", name, t)
	case given.role == stored && storageOf(t) == text:
		return fmt.Errorf("%s is not sent, and so must be a plain value, not a string", name)
	case given.role == stored:
		l.skipped = append(l.skipped, extent{offset, t.Size()})
		l.stored = append(l.stored, &field{name: name, extent: extent{offset, t.Size()}, storage: storageOf(t)})
	case given.role == identity && (l.id != nil || !storageOf(t).unsigned()):
		return fmt.Errorf("%s cannot be the ID, which is one unsigned integer", name)
	case given.role == identity:
		l.id = &field{name: name, extent: extent{offset, t.Size()}, storage: storageOf(t), tag: given}
	default:
		f := &field{name: name, extent: extent{offset, t.Size()}, storage: storageOf(t), tag: given}
		if l.tuples = append(l.tuples, []*field{f}); f.storage == text {
			l.strings = append(l.strings, f)
		} else if f.storage.float() {
			l.floats = append(l.floats, f)
		}
	}
	return nil
}

func (l *layout) addStruct(name string, t reflect.Type, offset uintptr, given tag) error {
	first, tuple := len(l.tuples), name != l.name && t.NumField() <= mostInTuple
	for f := range t.Fields() {
		inner, err := given.with(f.Tag.Get("net"))
		if err != nil {
			return fmt.Errorf("%s.%s: %w", name, f.Name, err)
		}
		if err := l.add(name+"."+f.Name, f.Type, offset+f.Offset, inner); err != nil {
			return err
		}
		tuple = tuple && inner == given && storageOf(f.Type).number()
	}
	if tuple && len(l.tuples) > first {
		l.tuples = append(l.tuples[:first], slices.Concat(l.tuples[first:]...))
	}
	return nil
}

func hasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return hasPointers(t.Elem())
	case reflect.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return hasPointers(f.Type) })
	default:
		return storageOf(t) == none || storageOf(t) == text
	}
}

// fields returns all that is sent, but the ID.
func (l *layout) fields() []*field { return slices.Concat(l.tuples...) }

// checkPublic reports a tag that promises to keep a field from some clients, in a part that goes to all alike.
func (l *layout) checkPublic() error {
	for _, f := range l.fields() {
		if f.private || f.role == ownership {
			return fmt.Errorf("%s is tagged owner or private, which only an entity of a Tracked list can be", f.name)
		}
	}
	return nil
}

// scrub zeroes what is not sent, as a client has it.
func (l *layout) scrub(p unsafe.Pointer) {
	for _, e := range l.skipped {
		clear(e.of(p))
	}
}

// checkValues reports a field whose value cannot be sent.
func (l *layout) checkValues(p unsafe.Pointer) error {
	for _, f := range l.floats {
		if x := f.value(p); !(math.Abs(x) <= math.MaxFloat64) {
			return fmt.Errorf("replicate: %s is %v, and only finite numbers can be sent", f.name, x)
		}
	}
	for _, f := range l.strings {
		if n := len(*f.text(p)); n > f.max {
			return fmt.Errorf("replicate: %s has %d bytes, and its tag's max is %d", f.name, n, f.max)
		}
	}
	return nil
}

// comparison tells quickly whether two values agree in some fields.
type comparison struct {
	extents []extent // of the numbers, with neighbours joined
	strings []*field
}

func comparisonOf(fields []*field) (c comparison) {
	for _, f := range fields {
		switch n := len(c.extents); {
		case f.storage == text:
			c.strings = append(c.strings, f)
		case n > 0 && c.extents[n-1].offset+c.extents[n-1].size == f.offset:
			c.extents[n-1].size += f.size
		default:
			c.extents = append(c.extents, f.extent)
		}
	}
	return c
}

func (c *comparison) same(a, b unsafe.Pointer) bool {
	for _, e := range c.extents {
		if string(e.of(a)) != string(e.of(b)) {
			return false
		}
	}
	for _, f := range c.strings {
		if *f.text(a) != *f.text(b) {
			return false
		}
	}
	return true
}
