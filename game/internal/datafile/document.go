package datafile

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Format is the keys that a TOML file may have above its first header, and the tables that may follow.
type Format struct {
	Keys     []string
	Sections []Section
}

// Section is one sort of table in a [Format].
type Section struct {
	Name string
	Keys []string
	List bool // a file may have many, written [[name]]
}

// Header returns the line that opens one of its tables.
func (s Section) Header() string {
	if s.List {
		return "[[" + s.Name + "]]"
	}
	return "[" + s.Name + "]"
}

// Document is a TOML file sorted into its tables, with every key known and no value
// yet judged. It is built from go-toml's parser because the decoder forgets
// where a value stood, and a fault must name its line.
//
// Its tables' readers keep the first fault for [Document.Err] and return a harmless
// value, so a caller reads every key and checks once.
type Document struct {
	Source
	// Settings is the keys above the first header.
	Settings Table

	sections []Section
	tables   map[string][]*Table
	err      error
}

// Err returns the first fault that a reader has found.
func (d *Document) Err() error { return d.err }

// List returns a section's tables, in the order of the file.
func (d *Document) List(name string) []*Table { return d.tables[name] }

// Each yields those tables until a fault has been found.
func (d *Document) Each(name string) iter.Seq[*Table] {
	return func(yield func(*Table) bool) {
		for _, t := range d.tables[name] {
			if d.err != nil || !yield(t) {
				return
			}
		}
	}
}

// Compact returns the file without its comments and spacing, and with its tables in the order
// of the format. It is for formats that have no list among their settings.
func (d *Document) Compact() string {
	var text strings.Builder
	write := func(t *Table) {
		for _, f := range t.fields {
			fmt.Fprintf(&text, "%s=%s\n", f.key, bytes.TrimSpace(f.written))
		}
	}
	write(&d.Settings)
	for _, s := range d.sections {
		for _, t := range d.tables[s.Name] {
			fmt.Fprintln(&text, s.Header())
			write(t)
		}
	}
	return text.String()
}

// Parse sorts a file's bytes into tables; the path only names it. With a fault comes
// what was read before it.
func (f *Format) Parse(path string, data []byte) (*Document, error) {
	d := &Document{Source: NewSource(path, data), sections: f.Sections, tables: map[string][]*Table{}}
	d.Settings = Table{doc: d, keys: f.Keys}

	var err error
	var parser unstable.Parser
	parser.Reset(d.Text)
	current := &d.Settings
	for parser.NextExpression() {
		switch node := parser.Expression(); {
		case node.Kind != unstable.KeyValue:
			current, err = d.readHeader(node)
		case current == &d.Settings:
			err = d.readSetting(node)
		default:
			err = current.add(d.field(node))
		}
		if err != nil {
			return d, err
		}
	}
	if bad, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		return d, d.syntaxFault(Offset(parser.Range(bad.Highlight).Offset), bad.Message)
	}
	return d, parser.Error()
}

// section returns the zero Section for a name that the format does not have.
func (d *Document) section(name string) Section {
	if i := slices.IndexFunc(d.sections, func(s Section) bool { return s.Name == name }); i >= 0 {
		return d.sections[i]
	}
	return Section{}
}

// newTable adds an empty table to a section.
func (d *Document) newTable(name string, at Offset) *Table {
	t := &Table{doc: d, at: at, keys: d.section(name).Keys}
	d.tables[name] = append(d.tables[name], t)
	return t
}

// readHeader returns the table that a line in brackets opens.
func (d *Document) readHeader(node *unstable.Node) (*Table, error) {
	key, at, _ := d.key(node)
	switch s := d.section(key); {
	case s.Name == "":
		var headers []string
		for _, s := range d.sections {
			headers = append(headers, s.Header())
		}
		last := len(headers) - 1
		return nil, d.Fault(at, key, "unknown table; the tables are "+strings.Join(headers[:last], ", ")+" and "+headers[last])
	case s.List && node.Kind != unstable.ArrayTable:
		return nil, d.Fault(at, key, "needs double brackets: "+s.Header())
	case !s.List && node.Kind != unstable.Table:
		return nil, d.Fault(at, key, "needs single brackets: "+s.Header())
	case !s.List && d.List(key) != nil:
		return nil, d.Fault(at, key, fmt.Sprintf("is already given on line %d", d.Line(d.List(key)[0].at)))
	case d.Settings.Has(key):
		return nil, d.Fault(at, key, "is already given as a list; add to that list instead")
	}
	return d.newTable(key, at), nil
}

// readSetting takes a key from above the first header, where the lists
// may also come, as lists of inline tables.
func (d *Document) readSetting(node *unstable.Node) error {
	f := d.field(node)
	if err := d.Settings.add(f); err != nil || !d.section(f.key).List {
		return err
	}
	notTables := d.Fault(f.at, f.key, "must be [["+f.key+"]] tables or a list of { ... } tables, not "+Excerpt(f.written))
	if f.kind != unstable.Array {
		return notTables
	}
	for items := node.Value().Children(); items.Next(); {
		item := items.Node()
		if item.Kind != unstable.InlineTable {
			return notTables
		}
		t := d.newTable(f.key, Offset(item.Raw.Offset))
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
func (d *Document) syntaxFault(at Offset, cause string) error {
	if r, size := utf8.DecodeRune(d.Text[at:]); size > 1 {
		cause = fmt.Sprintf("unexpected character %#U", r) // the parser would name only its first byte
	}
	line := d.lineText(at)
	if bareWord.Match(line) {
		cause += `; text goes in "straight quotes", and true and false in lower case`
	}
	key := fmt.Sprintf("%q", Excerpt(line))
	if match := keyedLine.FindSubmatch(line); match != nil {
		key = Excerpt(match[1])
	}
	return d.Fault(at, key, "not valid TOML: "+cause)
}
