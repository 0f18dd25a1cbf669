package wire

import (
	"errors"
	"strings"
	"testing"
)

// traps would each harm a msgpack decoder that was handed them.
var traps = []struct {
	name, data string
	want       error
}{
	{"nothing", "", errTruncated},
	{"4 GiB of bytes", "\x81\xa5units\xc6\xff\xff\xff\xff", errTruncated},
	{"4 GiB of string", "\x81\xdb\xff\xff\xff\xff", errTruncated},
	{"4 billion orders", "\x95\x01\x01\x90\x01\xdd\xff\xff\xff\xff", errTruncated},
	{"4 billion fields", "\xdf\xff\xff\xff\xff", errTruncated},
	{"a cut length", "\xc6\x00\x00", errTruncated},
	{"a cut number", "\xcf\x00\x00", errTruncated},
	{"a key with no value", "\x81\x01", errTruncated},
	{"an order in every byte", "\x95\x01\x01\x90\x01\xdc\xff\xff" + strings.Repeat("\xc0", 0xffff), errTooMany},
	{"deep arrays in an unknown field", "\x81\xa1x" + strings.Repeat("\x91", 1<<20) + "\x01", errTooDeep},
	{"deep maps", strings.Repeat("\x81\xa1x", maxDepth+1) + "\x01", errTooDeep},
	{"a timestamp", "\x81\xa1x\xd6\xff\x00\x00\x00\x00", errType},
	{"4 GiB of extension", "\xc9\xff\xff\xff\xff\x01", errType},
	{"the code that means nothing", "\xc1", errType},
	{"a second message", "\x80\x80", errTrailing},
}

func TestEveryTrapIsRefusedBeforeItIsDecoded(t *testing.T) {
	for _, trap := range traps {
		data := []byte(trap.data)
		for _, target := range []Message{new(Hello), new(Notice), new(Request)} {
			var codec Codec
			if err := codec.Decode(data, target); !errors.Is(err, trap.want) || codec.decoder != nil {
				t.Errorf("%s, as %T: got %v, want %v", trap.name, target, err, trap.want)
			}
		}
		if allocs := testing.AllocsPerRun(5, func() { _ = guard(data) }); allocs > 0 {
			t.Errorf("%s: the guard allocates", trap.name)
		}
	}
}

func TestTheGuardKnowsTheLengthOfEveryFormat(t *testing.T) {
	for _, value := range []string{
		"\x7f", "\xe0", "\xc0", "\xc2", "\xc3",
		"\xcc1", "\xcd12", "\xce1234", "\xcf12345678", "\xd01", "\xd112", "\xd21234", "\xd312345678",
		"\xca1234", "\xcb12345678",
		"\xa1x", "\xd9\x01x", "\xda\x00\x01x", "\xdb\x00\x00\x00\x01x",
		"\xc4\x01x", "\xc5\x00\x01x", "\xc6\x00\x00\x00\x01x",
		"\x911", "\xdc\x00\x011", "\xdd\x00\x00\x00\x011",
		"\x8112", "\xde\x00\x0112", "\xdf\x00\x00\x00\x0112",
		strings.Repeat("\x91", maxDepth) + "1",
	} {
		data := []byte(value + "1")
		short, whole, long := guard(data[:len(value)-1]), guard(data[:len(value)]), guard(data)
		if !errors.Is(short, errTruncated) || whole != nil || !errors.Is(long, errTrailing) {
			t.Errorf("%x: cut gives %v, whole %v, and lengthened %v", value, short, whole, long)
		}
	}
}

func TestAFloatNeverBecomesAField(t *testing.T) {
	for _, float := range []string{"\xca\x7f\xc0\x00\x00", "\xcb\x7f\xf8\x00\x00\x00\x00\x00\x00"} { // NaN
		if err := new(Codec).Decode([]byte("\x81\xa8protocol"+float), new(Hello)); err == nil {
			t.Errorf("%x was accepted", float)
		}
	}
}
