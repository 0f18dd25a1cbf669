package replicate

import (
	"fmt"
	"slices"
	"unsafe"

	"example.com/headstart/net/internal/bitio"
)

// Codec sends one value by itself, such as an order, by the same tags as an event. It is safe to
// share between goroutines.
//
// Such a value may also have sets of IDs: slices of a 32-bit unsigned type, with the tag
// net:"set,max=N". They are sent as runs, so a squad takes a few bytes and an army no more.
type Codec[T any] struct {
	layout *layout
	fields []*field
}

// NewCodec returns the codec of a type, or says which field cannot be sent.
func NewCodec[T any]() (*Codec[T], error) {
	l, err := layoutOf[T](message)
	if err == nil {
		err = l.checkSteps()
	}
	if err != nil {
		return nil, fmt.Errorf("replicate: %w", err)
	}
	return &Codec[T]{l, l.fields()}, nil
}

// Encode returns v in bytes. A set must be ascending, from 1, and within its limit.
func (c *Codec[T]) Encode(v *T) ([]byte, error) {
	if err := c.layout.checkValues(address(v)); err != nil {
		return nil, err
	}
	var w bitio.Writer
	for _, f := range c.fields {
		if f.storage != idSet {
			f.writeWhole(&w, address(v))
		} else if ids := *f.set(address(v)); !writeSet(&w, ids) || len(ids) > f.max {
			return nil, fmt.Errorf("replicate: %s must be at most %d IDs that rise from 1", f.name, f.max)
		}
	}
	return w.Bytes(), nil
}

// Decode reads what anyone may have sent. Each number is within its type, and each float finite.
func (c *Codec[T]) Decode(data []byte) (v T, err error) {
	r := bitio.NewReader(data)
	for _, f := range c.fields {
		if f.storage == idSet {
			*f.set(address(&v)) = readSet(&r, f.max)
		} else {
			f.readWhole(&r, address(&v))
		}
	}
	r.Require(r.Left() < 8)
	return v, r.Err()
}

// Members returns how many IDs the sets in v hold in all.
func (c *Codec[T]) Members(v *T) (n int) {
	for _, f := range c.fields {
		if f.storage == idSet {
			n += len(*f.set(address(v)))
		}
	}
	return n
}

// SameButFloats reports whether two values differ in nothing but their floats.
func (c *Codec[T]) SameButFloats(a, b *T) bool {
	for i, f := range c.fields {
		if f.storage == idSet {
			if !slices.Equal(*f.set(address(a)), *f.set(address(b))) {
				return false
			}
		} else if !f.storage.float() && differs(c.fields[i:i+1], address(a), address(b)) {
			return false
		}
	}
	return true
}

// HasSets reports whether the type has any.
func (c *Codec[T]) HasSets() bool {
	return slices.ContainsFunc(c.fields, func(f *field) bool { return f.storage == idSet })
}

// String describes the type, so that two ends can tell whether they agree.
func (c *Codec[T]) String() string { return c.layout.String() }

func (f *field) set(p unsafe.Pointer) *[]ID { return (*[]ID)(unsafe.Add(p, f.offset)) }

// writeSet reports whether ids rise.
func writeSet(w *bitio.Writer, ids []ID) bool {
	w.Uint(int64(len(ids)), 2)
	for last := ID(0); len(ids) > 0; {
		if ids[0] <= last {
			return false
		}
		run := 1
		for run < len(ids) && int64(ids[run]) == int64(ids[run-1])+1 {
			run++
		}
		w.Uint(int64(ids[0]-last-1), 1)
		w.Uint(int64(run-1), 0)
		last, ids = ids[run-1], ids[run:]
	}
	return true
}

func readSet(r *bitio.Reader, most int) (ids []ID) {
	count := r.Uint(2, int64(most))
	ids = slices.Grow(ids, int(count))
	var last int64
	for int64(len(ids)) < count && r.Err() == nil {
		first := last + 1 + r.Uint(1, maxID)
		last = first + r.Uint(0, count-int64(len(ids))-1)
		for id := first; id <= last && r.Require(id <= maxID); id++ {
			ids = append(ids, ID(id))
		}
	}
	return ids
}
