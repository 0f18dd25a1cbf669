package bitio

import (
	"bytes"
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	_ "example.com/headstart/internal/seeded"
)

const largest = 1<<47 - 1

// field is one of each thing that can be written.
type field struct {
	raw      uint64
	width    int
	flag     bool
	unsigned int64
	order    Order
}

var fields = rapid.Custom(func(t *rapid.T) field {
	return field{
		raw:      rapid.Uint64().Draw(t, "raw"),
		width:    rapid.IntRange(0, maxBits).Draw(t, "width"),
		flag:     rapid.Bool().Draw(t, "flag"),
		unsigned: rapid.Int64Range(0, largest).Draw(t, "unsigned"),
		order:    Order(rapid.IntRange(0, 16).Draw(t, "order")),
	}
})

func TestWhatIsWrittenIsRead(t *testing.T) {
	var w Writer // reused, so that old bits would show
	rapid.Check(t, func(t *rapid.T) {
		written := rapid.SliceOf(fields).Draw(t, "fields")
		w.Reset()
		for _, f := range written {
			w.Bits(f.raw, f.width)
			w.Bool(f.flag)
			w.Uint(f.unsigned, f.order)
		}
		r := NewReader(w.Bytes())
		for _, want := range written {
			want.raw &= 1<<want.width - 1
			got := field{r.Bits(want.width), want.width, r.Bool(), r.Uint(want.order, largest), want.order}
			if got != want {
				t.Fatalf("read %+v, want %+v", got, want)
			}
		}
		if padding := -w.Len() & 7; r.Left() != padding || r.Bits(padding) != 0 || r.Err() != nil {
			t.Fatalf("the stream does not end in %d clear bits: %v", padding, r.Err())
		}
	})
}

func TestUintLenIsWhatUintWrites(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := fields.Draw(t, "field")
		var w Writer
		if w.Uint(f.unsigned, f.order); w.Len() != UintLen(f.unsigned, f.order) {
			t.Fatalf("wrote %d bits, but UintLen says %d", w.Len(), UintLen(f.unsigned, f.order))
		}
	})
}

func TestTheCodeIsExpGolomb(t *testing.T) {
	var w Writer
	for v := range int64(5) {
		w.Uint(v, 0)
	}
	if want := []byte{0b1_010_011_0, 0b0100_0010, 0b1_0000000}; !bytes.Equal(w.Bytes(), want) {
		t.Errorf("0 to 4 are %08b, want %08b", w.Bytes(), want)
	}
}

func TestANumberOutsideItsRangeIsRefused(t *testing.T) {
	for v := range int64(8) {
		var w Writer
		w.Uint(v, 1)
		r := NewReader(w.Bytes())
		if got, want := r.Uint(1, 5), v; (r.Err() == nil) != (v <= 5) || r.Err() == nil && got != want {
			t.Errorf("%d, of at most 5: got %d, %v", v, got, r.Err())
		}
	}
}

func TestAfterAFaultEveryReadGivesZero(t *testing.T) {
	ones := bytes.Repeat([]byte{0xff}, 16)
	for name, c := range map[string]struct {
		data  []byte
		fault func(*Reader)
	}{
		"past the end":      {ones[:2], func(r *Reader) { r.Bits(17) }},
		"too wide":          {ones, func(r *Reader) { r.Bits(maxBits + 1) }},
		"endless number":    {append(make([]byte, 9), ones...), func(r *Reader) { r.Uint(0, math.MaxInt64) }},
		"empty range":       {ones, func(r *Reader) { r.Uint(0, -1) }},
		"unmet requirement": {ones, func(r *Reader) { r.Require(false) }},
	} {
		r := NewReader(c.data)
		c.fault(&r)
		if r.Bool() || r.Bits(3) != 0 || r.Uint(2, 9) != 0 || r.Require(true) || !errors.Is(r.Err(), ErrMalformed) {
			t.Errorf("%s: the reader carries on", name)
		}
	}
}

// Each number has one code, so what is accepted must write back as the same bits.
func FuzzReader(f *testing.F) {
	f.Add([]byte{0xa6, 0x42, 0x80}, uint8(0), int64(100))
	f.Add([]byte{0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6}, uint8(3), int64(largest))
	f.Fuzz(func(t *testing.T, data []byte, order uint8, most int64) {
		var w Writer
		for r := NewReader(data); ; {
			v := r.Uint(Order(order), most)
			if r.Err() != nil {
				break
			}
			if v < 0 || v > most {
				t.Fatalf("read %d, outside 0 to %d", v, most)
			}
			w.Uint(v, Order(order))
		}
		if n := w.Len() / 8; !bytes.Equal(w.Bytes()[:n], data[:n]) {
			t.Errorf("%x writes back as %x", data, w.Bytes())
		}
	})
}
