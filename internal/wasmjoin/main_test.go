package main

import (
	"bytes"
	"errors"
	"testing"
)

// program has "cd" at address 5 and "ab" at 1, between two other sections.
const program = header + "\x01\x01T" + "\x0b\x0f\x02\x00\x41\x05\x0b\x02cd\x00\x41\x01\x0b\x02ab" + "\x00\x01N"

func TestSegmentsAreJoinedAndOtherSectionsKept(t *testing.T) {
	const want = header + "\x01\x01T" + "\x0b\x0d\x01\x00\x41\x00\x0b\x07\x00ab\x00\x00cd" + "\x00\x01N"
	if got, err := join([]byte(program)); string(got) != want || err != nil {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func TestWhatIsNotAWholeProgramIsRefused(t *testing.T) {
	for _, bad := range []string{"", "<html>", program[:20], header + "\x0b\x03\x01\x01\x00"} {
		if _, err := join([]byte(bad)); !errors.Is(err, errFormat) {
			t.Errorf("%q gives the error %v", bad, err)
		}
	}
}

func FuzzJoiningAgainChangesNothing(f *testing.F) {
	f.Add([]byte(program))
	f.Fuzz(func(t *testing.T, data []byte) {
		once, err := join(data)
		if err != nil || len(once) > mostMemory {
			return
		}
		if twice, err := join(once); err != nil || !bytes.Equal(once, twice) {
			t.Errorf("joining %q again gives the error %v, or another program", data, err)
		}
	})
}
