package wire

import (
	"errors"

	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

const (
	maxDepth = 16
	// maxItems bounds an array or a map. An item of one byte can decode into a
	// struct of a hundred, so the bytes left are no bound on memory by themselves.
	maxItems = 1024
)

var (
	errTruncated = errors.New("it ends early")
	errTrailing  = errors.New("bytes follow its end")
	errTooDeep   = errors.New("it is nested too deeply")
	errTooMany   = errors.New("it has too many items")
	errType      = errors.New("it holds a type that no message uses")
)

// guard walks one msgpack value without allocating. The decoder believes length
// prefixes and recurses without limit, so eight bytes could otherwise end the
// process in a way that recover cannot catch.
func guard(data []byte) error {
	rest, err := skip(data, maxDepth)
	if err == nil && len(rest) > 0 {
		return errTrailing
	}
	return err
}

// skip returns what follows the first value in data.
func skip(data []byte, depth int) ([]byte, error) {
	if len(data) == 0 {
		return nil, errTruncated
	}
	f, ok := formatOf(data[0])
	if !ok {
		return nil, errType
	}
	data = data[1:]
	if len(data) < f.prefix {
		return nil, errTruncated
	}
	length := f.length
	for _, b := range data[:f.prefix] {
		length = length<<8 | int64(b)
	}
	data = data[f.prefix:]

	switch {
	case length > int64(len(data)):
		return nil, errTruncated
	case f.values == 0:
		return data[length:], nil
	case length > maxItems:
		return nil, errTooMany
	case depth == 0:
		return nil, errTooDeep
	}
	for range length * f.values {
		var err error
		if data, err = skip(data, depth-1); err != nil {
			return nil, err
		}
	}
	return data, nil
}

// format is what a value's first byte says of the rest.
type format struct {
	length int64 // the length, where the first byte gives it
	prefix int   // or else the number of bytes that give it
	values int64 // values in each item of a container; 0 where the length counts bytes
}

func formatOf(c byte) (f format, ok bool) {
	switch {
	case msgpcode.IsFixedNum(c), c == msgpcode.Nil, c == msgpcode.False, c == msgpcode.True:
	case c >= msgpcode.Uint8 && c <= msgpcode.Int64:
		f.length = 1 << ((c - msgpcode.Uint8) % 4)
	case c == msgpcode.Float, c == msgpcode.Double: // no field takes one, but a later build's Hello may hold one
		f.length = 4 << (c - msgpcode.Float)
	case msgpcode.IsFixedString(c):
		f.length = int64(c & msgpcode.FixedStrMask)
	case c >= msgpcode.Str8 && c <= msgpcode.Str32:
		f.prefix = 1 << (c - msgpcode.Str8)
	case msgpcode.IsBin(c):
		f.prefix = 1 << (c - msgpcode.Bin8)
	case msgpcode.IsFixedArray(c):
		f.length, f.values = int64(c&msgpcode.FixedArrayMask), 1
	case c == msgpcode.Array16, c == msgpcode.Array32:
		f.prefix, f.values = 2<<(c-msgpcode.Array16), 1
	case msgpcode.IsFixedMap(c):
		f.length, f.values = int64(c&msgpcode.FixedMapMask), 2
	case c == msgpcode.Map16, c == msgpcode.Map32:
		f.prefix, f.values = 2<<(c-msgpcode.Map16), 2
	default: // extensions
		return f, false
	}
	return f, true
}
