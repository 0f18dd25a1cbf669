package settings

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"example.com/headstart/internal/say"
)

// document is a file's text, and where each value stands in it. A save changes
// values in place, so comments and keys that mean nothing here are never lost.
type document struct {
	path    string
	text    []byte // UTF-8
	entries []entry
	// ends says how to add a key to each table that the file has. The top one is "".
	ends map[string]tableEnd
}

type entry struct {
	key        string // with its table, in lower case: "keys.stop"
	kind       unstable.Kind
	data       string  // a string's content, or any other value as written
	start, end int     // of the value, in the text
	items      []entry // of an array, with only their kind and data
}

// tableEnd is where a table's next key goes, and what must be written before it.
type tableEnd struct {
	at     int
	prefix string
}

func parse(path string, text []byte) (*document, error) {
	d := &document{path: path, text: text, ends: map[string]tableEnd{}}
	// The decoder knows all that TOML forbids, but only the parser knows where a value is.
	if err := toml.Unmarshal(text, &struct{}{}); err != nil {
		cause := errors.New(strings.TrimPrefix(err.Error(), "toml: "))
		if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, column := bad.Position()
			written := bytes.Split(text, []byte("\n"))[line-1]
			if r, size := utf8.DecodeRune(written[min(column-1, len(written)):]); size > 1 {
				cause = say.Error("settings.unexpected", fmt.Sprintf("%#U", r)) // the decoder would name only its first byte
			}
			return nil, say.Error("settings.bad_line", path, line, cause)
		}
		return nil, say.Error("settings.bad_file", path, cause)
	}
	var parser unstable.Parser
	parser.Reset(text)
	var table []string
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			d.add(node, table, false)
			continue
		}
		var end int
		table, end = keyOf(node)
		d.ends[strings.Join(table, ".")] = tableEnd{d.lineEnd(end), d.newline()}
	}
	return d, parser.Error()
}

// keyOf returns the parts of a node's key, and where in the text it ends.
func keyOf(node *unstable.Node) (parts []string, end int) {
	for keys := node.Key(); keys.Next(); {
		key := keys.Node()
		parts, end = append(parts, strings.ToLower(string(key.Data))), int(key.Raw.Offset+key.Raw.Length)
	}
	return parts, end
}

// add notes a key and its value, or all those of an inline table.
func (d *document) add(pair *unstable.Node, table []string, inline bool) {
	parts, keyEnd := keyOf(pair)
	path, value := slices.Concat(table, parts), pair.Value()
	e := entry{key: strings.Join(path, "."), kind: value.Kind, data: string(value.Data), end: int(pair.Raw.Offset + pair.Raw.Length)}
	e.start = len(d.text) - len(bytes.TrimLeft(d.text[keyEnd:], " \t="))

	for items := value.Children(); value.Kind == unstable.Array && items.Next(); {
		e.items = append(e.items, entry{kind: items.Node().Kind, data: string(items.Node().Data)})
	}

	end := tableEnd{d.lineEnd(e.end), d.newline()}
	if inline {
		end = tableEnd{e.end, ", "}
	}
	for _, part := range parts[:len(parts)-1] {
		end.prefix += part + "."
	}
	d.ends[strings.Join(path[:len(path)-1], ".")] = end

	if value.Kind != unstable.InlineTable {
		d.entries = append(d.entries, e)
		return
	}
	d.ends[e.key] = tableEnd{at: e.start + 1}
	for pairs := value.Children(); pairs.Next(); {
		d.add(pairs.Node(), path, true)
	}
}

func (d *document) lineEnd(from int) int {
	if i := bytes.IndexAny(d.text[from:], "\r\n"); i >= 0 {
		return from + i
	}
	return len(d.text)
}

func (d *document) newline() string {
	if bytes.Contains(d.text, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

func (d *document) find(key string) (entry, bool) {
	i := slices.IndexFunc(d.entries, func(e entry) bool { return e.key == key })
	if i < 0 {
		return entry{}, false
	}
	return d.entries[i], true
}

// fault returns an error in the form that editors can jump to.
func (d *document) fault(e entry, cause error) error {
	line := 1 + bytes.Count(d.text[:e.start], []byte("\n"))
	key := fmt.Sprintf("%.40q", e.key) // short, and printable
	return fmt.Errorf("%s:%d: %s: %w", d.path, line, key[1:len(key)-1], cause)
}

// with returns the document with a key set to a TOML literal.
func (d *document) with(key, literal string) (*document, error) {
	splice := func(start, end int, words string) (*document, error) {
		return parse(d.path, slices.Concat(d.text[:start], []byte(words), d.text[end:]))
	}
	if e, ok := d.find(key); ok {
		return splice(e.start, e.end, literal)
	}
	table, name, dotted := strings.Cut(key, ".")
	if !dotted {
		table, name = "", key
	}
	pair, nl := name+" = "+literal, d.newline()
	switch end, ok := d.ends[table]; {
	case ok:
		return splice(end.at, end.at, end.prefix+pair)
	case dotted:
		return splice(len(d.text), len(d.text), nl+"["+table+"]"+nl+pair+nl)
	default:
		return splice(0, 0, pair+nl)
	}
}
