package datafile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Source is the text of a file, kept so that a fault can say where it is.
type Source struct {
	Path string
	Text []byte // UTF-8
}

// NewSource decodes a file by its byte-order mark, if it has one.
func NewSource(path string, data []byte) Source {
	text, _, _ := transform.Bytes(encoding.BOMOverride(transform.Nop), data) // it replaces what it cannot decode
	return Source{path, text}
}

// Offset counts bytes into a source. Lines are counted only for a fault.
type Offset uint32

// Line returns the number of the line that holds an offset, from 1.
func (s *Source) Line(at Offset) int { return 1 + bytes.Count(s.Text[:at], []byte("\n")) }

// lineText returns the line that holds an offset.
func (s *Source) lineText(at Offset) []byte {
	start := bytes.LastIndexByte(s.Text[:at], '\n') + 1
	line, _, _ := bytes.Cut(s.Text[start:], []byte("\n"))
	return line
}

// Fault returns an error in the form that editors can jump to.
func (s *Source) Fault(at Offset, key, cause string) error {
	return errors.New(s.where(at, key) + ": " + cause)
}

func (s *Source) where(at Offset, key string) string {
	return fmt.Sprintf("%s:%d: %s", s.Path, s.Line(at), key)
}

// Excerpt makes a piece of a file fit for a message: short, printable and on one line.
func Excerpt(text []byte) string {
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

// Fold returns the form in which keys, words and names are compared.
func Fold(word string) string { return strings.ToLower(strings.TrimSpace(word)) }
