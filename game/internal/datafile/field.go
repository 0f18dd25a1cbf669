package datafile

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// field is one "key = value", copied out of the parser, which reuses its nodes.
// A value that is not a number reads as NaN, and so lies in no range.
type field struct {
	key     string // folded
	at      Offset
	written []byte // the value as the file has it
	kind    unstable.Kind

	text   string
	number float64
	x, y   float64  // of a list of two
	texts  []string // of a list of nothing else; nil for any other value
}

func (s *Source) field(node *unstable.Node) field {
	key, at, keyEnd := s.key(node)
	_, written, _ := bytes.Cut(s.Text[keyEnd:node.Raw.Offset+node.Raw.Length], []byte("="))
	value := node.Value()
	f := field{key: key, at: at, written: written, kind: value.Kind, text: string(value.Data), number: number(value)}
	f.x, f.y = pair(value)
	f.texts = texts(value)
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

// pair returns the numbers in a list of exactly two, or NaNs.
func pair(node *unstable.Node) (x, y float64) {
	first := node.Child()
	if node.Kind != unstable.Array || first == nil || first.Next() == nil || first.Next().Next() != nil {
		return math.NaN(), math.NaN()
	}
	return number(first), number(first.Next())
}

// texts returns the strings in a list that holds nothing else, or nil.
func texts(node *unstable.Node) []string {
	if node.Kind != unstable.Array {
		return nil
	}
	list := []string{}
	for items := node.Children(); items.Next(); {
		if items.Node().Kind != unstable.String {
			return nil
		}
		list = append(list, string(items.Node().Data))
	}
	return list
}
