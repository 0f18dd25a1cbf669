package replicate

import (
	"math"
	"math/bits"
	"reflect"
	"unsafe"
)

// storage is how a field lies in memory.
type storage uint8

const (
	none storage = iota
	text
	idSet
	flag
	u8
	u16
	u32
	u64
	i8
	i16
	i32
	i64
	f32
	f64
)

func storageOf(t reflect.Type) storage {
	width := storage(bits.Len(uint(t.Size())) - 1)
	switch t.Kind() {
	case reflect.String:
		return text
	case reflect.Bool:
		return flag
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return u8 + width
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return i8 + width
	case reflect.Float32:
		return f32
	case reflect.Float64:
		return f64
	default:
		return none
	}
}

func (s storage) number() bool   { return s >= u8 }
func (s storage) unsigned() bool { return u8 <= s && s <= u64 }
func (s storage) float() bool    { return s >= f32 }

// field is one boolean, number or string in a value. Its methods take the value's address.
type field struct {
	name string
	extent
	storage storage
	tag
	odds
}

func (f *field) text(p unsafe.Pointer) *string { return (*string)(unsafe.Add(p, f.offset)) }

// load returns an integer, a boolean as 0 or 1, or the bits of a float.
func (f *field) load(p unsafe.Pointer) int64 {
	switch p = unsafe.Add(p, f.offset); f.storage {
	case i32, f32:
		return int64(*(*int32)(p))
	case u32:
		return int64(*(*uint32)(p))
	case flag, u8:
		return int64(*(*uint8)(p))
	case i8:
		return int64(*(*int8)(p))
	case u16:
		return int64(*(*uint16)(p))
	case i16:
		return int64(*(*int16)(p))
	default:
		return *(*int64)(p)
	}
}

// store undoes load, and reports whether the field can hold n. A float must be finite.
func (f *field) store(p unsafe.Pointer, n int64) bool {
	switch at := unsafe.Add(p, f.offset); {
	case f.storage == flag:
		*(*bool)(at) = n != 0
	case f.size == 1:
		*(*uint8)(at) = uint8(n)
	case f.size == 2:
		*(*uint16)(at) = uint16(n)
	case f.size == 4:
		*(*uint32)(at) = uint32(n)
	default:
		*(*int64)(at) = n
	}
	return f.load(p) == n && (!f.storage.float() || math.Abs(f.value(p)) <= math.MaxFloat64)
}

// value returns a number of any sort.
func (f *field) value(p unsafe.Pointer) float64 {
	switch at := unsafe.Add(p, f.offset); f.storage {
	case i32:
		return float64(*(*int32)(at))
	case f32:
		return float64(*(*float32)(at))
	case f64:
		return *(*float64)(at)
	default:
		return float64(f.load(p))
	}
}

// setValue stores the nearest that the field has to x, and reports whether x is in its range.
func (f *field) setValue(p unsafe.Pointer, x float64) bool {
	switch f.storage {
	case f32:
		return f.store(p, int64(int32(math.Float32bits(float32(x)))))
	case f64:
		return f.store(p, int64(math.Float64bits(x)))
	default:
		return f.store(p, int64(math.Round(x)))
	}
}

// holds reports whether an integer's type reaches x.
func (f *field) holds(x float64) bool {
	span := math.Ldexp(1, 8*int(f.size))
	if f.storage.unsigned() {
		return x < span
	}
	return -span/2 <= x && x < span/2
}

// maxSteps bounds a rounded number, in its steps.
const maxSteps = 1 << 40

// steps returns a number as a count of steps. What is not a number counts as none.
func (f *field) steps(p unsafe.Pointer, step float64) int64 {
	n := math.Round(f.value(p) / step)
	if math.IsNaN(n) {
		return 0
	}
	return int64(min(max(n, -maxSteps), maxSteps))
}

// round makes a number a multiple of step, or the one nearer to zero if that would not fit.
func (f *field) round(p unsafe.Pointer, step float64) {
	if n := float64(f.steps(p, step)); !f.setValue(p, n*step) {
		f.setValue(p, (n-math.Copysign(1, n))*step)
	}
}

// owns reports whether an entity is a client's own, by its owner field, which may be nil.
func (f *field) owns(p unsafe.Pointer, owner Owner) bool {
	return f != nil && owner != 0 && f.load(p) == int64(owner)
}
