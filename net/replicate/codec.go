package replicate

import (
	"fmt"
	"slices"
	"unsafe"

	"example.com/headstart/net/internal/entropy"
)

// Codec sends one value by itself, such as an order, by the same tags as an event. It is safe to
// share between goroutines.
//
// Such a value may also have sets of IDs: slices of a 32-bit unsigned type, with the tag
// net:"set,max=N". They are sent as runs, so a squad takes a few bytes and an army no more.
type Codec[T any] struct {
	layout *layout
	fields []*field
	blank  T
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
	return &Codec[T]{layout: l, fields: l.fields()}, nil
}

// Encode returns v in bytes. A set must be ascending, from 1, and within its limit.
func (c *Codec[T]) Encode(v *T) ([]byte, error) {
	if err := c.layout.checkValues(address(v)); err != nil {
		return nil, err
	}
	for _, f := range c.fields {
		if f.storage == idSet && !validSet(*f.set(address(v)), f.max) {
			return nil, fmt.Errorf("replicate: %s must be at most %d IDs that rise from 1", f.name, f.max)
		}
	}
	var coder entropy.Coder
	coder.Write(nil)
	c.code(&coder, *v)
	return coder.Finish(), nil
}

// Decode reads what anyone may have sent. Each number is within its type, and each float finite.
func (c *Codec[T]) Decode(data []byte) (T, error) {
	var coder entropy.Coder
	coder.Read(nil, data)
	v := c.code(&coder, c.blank)
	return v, coder.End()
}

func (c *Codec[T]) code(coder *entropy.Coder, v T) T {
	for _, f := range c.fields {
		if f.storage == idSet {
			*f.set(address(&v)) = codeSet(coder, *f.set(address(&v)), f.max)
		} else {
			f.code(coder, 0, address(&c.blank), address(&v))
		}
	}
	return v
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

func validSet(ids []ID, most int) bool {
	var last ID
	for _, id := range ids {
		if id <= last {
			return false
		}
		last = id
	}
	return len(ids) <= most
}

// codeSet codes a set's size, and then for each run in it the gap before that, and its length.
func codeSet(c *entropy.Coder, ids []ID, most int) []ID {
	size := entropy.UpTo(c, 0, len(ids), most)
	if c.Reading() && size > 0 {
		ids = make([]ID, size)
	}
	var last int64
	for rest := ids; len(rest) > 0 && c.Err() == nil; {
		run := 1
		for run < len(rest) && rest[run] == rest[run-1]+1 {
			run++
		}
		last += entropy.UpTo(c, 0, int64(rest[0])-last-1, maxID)
		run = 1 + entropy.UpTo(c, 0, run-1, len(rest)-1)
		for i := 0; c.Reading() && i < run; i++ {
			rest[i] = ID(last) + 1 + ID(i)
		}
		last, rest = last+int64(run), rest[run:]
		c.Require(last <= maxID)
	}
	return ids
}
