package scenario

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// source is the text of a file, kept so that a fault can say where it is.
type source struct {
	path string
	text []byte // UTF-8
}

// newSource decodes a file by its byte-order mark, if it has one.
func newSource(path string, data []byte) (source, error) {
	text, _, err := transform.Bytes(encoding.BOMOverride(transform.Nop), data)
	if err != nil {
		return source{}, fmt.Errorf("%s: %w", path, err)
	}
	return source{path, text}, nil
}

// offset counts bytes into a source. Lines are counted only for a fault.
type offset uint32

// line returns the number of the line that holds an offset, from 1.
func (s *source) line(at offset) int { return 1 + bytes.Count(s.text[:at], []byte("\n")) }

// lineText returns the line that holds an offset.
func (s *source) lineText(at offset) []byte {
	start := bytes.LastIndexByte(s.text[:at], '\n') + 1
	line, _, _ := bytes.Cut(s.text[start:], []byte("\n"))
	return line
}

// fault returns an error in the form that editors can jump to.
func (s *source) fault(at offset, key, cause string) error {
	return fmt.Errorf("%s:%d: %s: %s", s.path, s.line(at), key, cause)
}

// excerpt makes a piece of a file fit for a message: short, printable and on one line.
func excerpt(text []byte) string {
	const most = 40 // characters
	short := []rune(fmt.Sprintf("%.*s", most+1, bytes.TrimSpace(text)))
	if len(short) > most {
		short[most] = '…'
	}
	for i, r := range short {
		if !unicode.IsPrint(r) {
			short[i] = ' '
		}
	}
	return strings.Join(strings.Fields(string(short)), " ")
}

// fold returns the form in which keys, words and names are compared.
func fold(word string) string { return strings.ToLower(strings.TrimSpace(word)) }
