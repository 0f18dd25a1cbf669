package datafile

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// field is one "key = value", copied out of the parser, which reuses its nodes.
type field struct {
	key     string // folded
	at      Offset
	written []byte // the value as the file has it
	value
	items []value // of a list
}

type value struct {
	kind   unstable.Kind
	text   string
	number float64 // NaN if it is not a number, and so in no range
}

func valueOf(node *unstable.Node) value { return value{node.Kind, string(node.Data), number(node)} }

func (s *Source) field(node *unstable.Node) field {
	key, at, keyEnd := s.key(node)
	_, written, _ := bytes.Cut(s.Text[keyEnd:node.Raw.Offset+node.Raw.Length], []byte("="))
	f := field{key: key, at: at, written: written, value: valueOf(node.Value())}
	for items := node.Value().Children(); f.kind == unstable.Array && items.Next(); {
		f.items = append(f.items, valueOf(items.Node()))
	}
	return f
}

// key returns the folded key of a header or a field, and where it starts and
// ends. The format has no dotted keys, so one comes back whole, to be refused.
func (s *Source) key(node *unstable.Node) (key string, start, end Offset) {
	parts := node.Key()
	parts.Next()
	first := parts.Node()
	last := first
	for parts.Next() {
		last = parts.Node()
	}
	start, end = Offset(first.Raw.Offset), Offset(last.Raw.Offset+last.Raw.Length)
	if first != last || len(first.Data) == 0 {
		return Fold(Excerpt(s.Text[start:end])), start, end
	}
	return Fold(Excerpt(first.Data)), start, end
}

// number returns the value of a whole or decimal number, or NaN.
func number(node *unstable.Node) float64 {
	digits := strings.ReplaceAll(string(node.Data), "_", "")
	if n, err := strconv.ParseInt(digits, 0, 64); err == nil && node.Kind == unstable.Integer {
		return float64(n)
	}
	if n, err := strconv.ParseFloat(digits, 64); err == nil && node.Kind == unstable.Float {
		return n
	}
	return math.NaN()
}
