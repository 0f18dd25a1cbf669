package course

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
)

// This file is a briefing's format, and so part of the source that a host and its clients must share.

// entry has the fields of a scenario's Files.
type entry = struct {
	Name      string
	Text, Map []byte
}

// A briefing is a list of entries, compressed. Each is a byte for its sort, then the three
// parts of an [entry], each after its length. The comments say which are used.
type entrySort byte

const (
	unitsEntry    entrySort = iota + 1 // Text: the table that the lessons after it use
	settingsEntry                      // Text
	lessonEntry                        // all three
	runningEntry                       // the same, for the lesson that the host runs
	builtInEntry                       // Name: the built-in lesson that it runs
	faultEntry                         // Text
)

func appendEntry(plain []byte, s entrySort, f entry) []byte {
	plain = append(plain, byte(s))
	for _, part := range [][]byte{[]byte(f.Name), f.Text, f.Map} {
		plain = append(binary.AppendUvarint(plain, uint64(len(part))), part...)
	}
	return plain
}

func deflate(plain []byte) []byte {
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.DefaultCompression) // the level is valid, and a buffer takes any write
	_, _ = w.Write(plain)
	_ = w.Close()
	return packed.Bytes()
}

func cutEntry(plain []byte) (s entrySort, f entry, rest []byte, ok bool) {
	var parts [3][]byte
	s, rest = entrySort(plain[0]), plain[1:]
	for i := range parts {
		length, n := binary.Uvarint(rest)
		if n <= 0 || length > uint64(len(rest)-n) {
			return s, f, nil, false
		}
		parts[i], rest = rest[n:][:length], rest[n:][length:]
	}
	return s, entry{Name: string(parts[0]), Text: parts[1], Map: parts[2]}, rest, true
}
