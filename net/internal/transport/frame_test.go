package transport

import (
	"bytes"
	"io"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

func TestFramesAreReadWholeAcrossPaddingAndShortReads(t *testing.T) {
	frames := appendFrame(append(appendFrame(nil, []byte("one")), padding[:]...), []byte("two"))
	stream := iotest.OneByteReader(bytes.NewReader(frames))
	for _, want := range []string{"one", "two"} {
		if got, err := readFrame(stream, len(want)); string(got) != want {
			t.Errorf("read %q, %v; want %q", got, err, want)
		}
	}
	_, err := readFrame(stream, 1)
	wantIs(t, err, io.EOF)
}

func TestHugeLengthIsRefusedFromItsHeaderAlone(t *testing.T) {
	_, err := readFrame(bytes.NewReader([]byte{0xff, 0xff, 0xff, 0xff}), MaxHostMessage)
	wantMention(t, err, "4294967295 bytes is over the limit")
}

func FuzzReadFrame(f *testing.F) {
	f.Add(appendFrame(bytes.Clone(padding[:]), []byte("hello")))
	f.Add(closingFrames(closeFrame{Farewell, "bye"}))
	f.Add([]byte{0xff, 0xff, 0xff, 0xff})
	f.Fuzz(func(t *testing.T, data []byte) {
		stream := bytes.NewReader(data)
		for {
			message, err := readFrame(stream, MaxClientMessage)
			if err != nil {
				return
			}
			read := data[:len(data)-stream.Len()]
			if len(message) == 0 || len(message) > MaxClientMessage || !bytes.HasSuffix(read, appendFrame(nil, message)) {
				t.Fatalf("read %x out of %x", message, read)
			}
		}
	})
}

func FuzzPrintable(f *testing.F) {
	f.Add("a\r\n\x1b[J\xff界")
	f.Fuzz(func(t *testing.T, text string) {
		got := printable(text)
		if len(got) > maxReason || !utf8.ValidString(got) || bytes.ContainsAny([]byte(got), "\x00\r\n\x1b\u202e") {
			t.Errorf("printable(%q) = %q", text, got)
		}
	})
}
