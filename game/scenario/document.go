package scenario

import (
	"errors"
	"fmt"
	"regexp"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// document is a file sorted into its tables, with every key known and no value
// yet judged. It is built from go-toml's parser because the decoder forgets
// where a value stood, and a fault must name its line.
type document struct {
	source
	settings table
	walls    []*table
	groups   []*table
	orders   []*table

	netcode, lesson *table // nil if the file has none
}

func readDocument(path string, data []byte) (*document, error) {
	src, err := newSource(path, data)
	if err != nil {
		return nil, err
	}
	d := &document{source: src}
	d.settings = table{source: &d.source, keys: settingKeys}

	var parser unstable.Parser
	parser.Reset(d.text)
	current := &d.settings
	for parser.NextExpression() {
		switch node := parser.Expression(); {
		case node.Kind != unstable.KeyValue:
			current, err = d.readHeader(node)
		case current == &d.settings:
			err = d.readSetting(node)
		default:
			err = current.add(d.field(node))
		}
		if err != nil {
			return nil, err
		}
	}
	if bad, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		return nil, d.syntaxFault(offset(parser.Range(bad.Highlight).Offset), bad.Message)
	}
	return d, parser.Error()
}

func isList(key string) bool { return key == "wall" || key == "group" || key == "order" }

// newTable adds an empty table to the list with the given key.
func (d *document) newTable(key string, at offset) *table {
	t := &table{source: &d.source, at: at}
	switch key {
	case "wall":
		t.keys, d.walls = wallKeys, append(d.walls, t)
	case "group":
		t.keys, d.groups = groupKeys, append(d.groups, t)
	default:
		t.keys, d.orders = orderKeys, append(d.orders, t)
	}
	return t
}

// readHeader returns the table that a line in brackets opens.
func (d *document) readHeader(node *unstable.Node) (*table, error) {
	key, at, _ := d.key(node)
	switch {
	case key == "netcode":
		return d.onlyTable(&d.netcode, netcodeKeys, node)
	case key == "lesson":
		return d.onlyTable(&d.lesson, lessonKeys, node)
	case !isList(key):
		return nil, d.fault(at, key, "unknown table; the tables are [[group]], [[order]], [[wall]], [netcode] and [lesson]")
	case node.Kind != unstable.ArrayTable:
		return nil, d.fault(at, key, "needs double brackets: [["+key+"]]")
	case d.settings.has(key):
		return nil, d.fault(at, key, "is already given as a list; add to that list instead")
	}
	return d.newTable(key, at), nil
}

// onlyTable opens a table of which a file has at most one.
func (d *document) onlyTable(t **table, keys []string, header *unstable.Node) (*table, error) {
	switch key, at, _ := d.key(header); {
	case header.Kind != unstable.Table:
		return nil, d.fault(at, key, "needs single brackets: ["+key+"]")
	case *t != nil:
		return nil, d.fault(at, key, fmt.Sprintf("is already given on line %d", d.line((*t).at)))
	default:
		*t = &table{source: &d.source, at: at, keys: keys}
		return *t, nil
	}
}

// readSetting takes a key from above the first header, where the lists
// may also come, as lists of inline tables.
func (d *document) readSetting(node *unstable.Node) error {
	f := d.field(node)
	if err := d.settings.add(f); err != nil || !isList(f.key) {
		return err
	}
	notTables := d.fault(f.at, f.key, "must be [["+f.key+"]] tables or a list of { ... } tables, not "+excerpt(f.written))
	if f.kind != unstable.Array {
		return notTables
	}
	for items := node.Value().Children(); items.Next(); {
		item := items.Node()
		if item.Kind != unstable.InlineTable {
			return notTables
		}
		t := d.newTable(f.key, offset(item.Raw.Offset))
		for pairs := item.Children(); pairs.Next(); {
			if err := t.add(d.field(pairs.Node())); err != nil {
				return err
			}
		}
	}
	return nil
}

var (
	keyedLine = regexp.MustCompile(`^\s*([\w-]+)\s*=`)
	bareWord  = regexp.MustCompile(`^[^"'#]*=\s*[\pL“‘]`)
)

// syntaxFault finds the key in the line itself, as the parser reports none.
func (d *document) syntaxFault(at offset, cause string) error {
	if r, size := utf8.DecodeRune(d.text[at:]); size > 1 {
		cause = fmt.Sprintf("unexpected character %#U", r) // the parser would name only its first byte
	}
	line := d.lineText(at)
	if bareWord.Match(line) {
		cause += `; text goes in "straight quotes", and true and false in lower case`
	}
	key := fmt.Sprintf("%q", excerpt(line))
	if match := keyedLine.FindSubmatch(line); match != nil {
		key = excerpt(match[1])
	}
	return d.fault(at, key, "not valid TOML: "+cause)
}
