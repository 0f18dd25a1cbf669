package replicate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unsafe"
)

// Table is a part of a state as rows of numbers under named columns, which is how package record stores it.
// A row is a key and then a cell for each column. The key is an entity's ID, or else counts the rows from 1.
type Table[V any] struct {
	Name    string
	Columns []Column

	fields []*field
	// Saving is most of what a replay costs, so the commonest fields, those of 32 signed bits, have a loop of their own.
	words  []word
	others []int  // the cells of the rest
	id     *field // nil if it has none
	size   uintptr
	most   int
	// rows returns where the part's rows lie in a state, once it has made them so many, if that is not negative.
	rows  func(state *V, n int) (first unsafe.Pointer, count int)
	valid func(unsafe.Pointer) bool
}

type word struct {
	cell   int
	offset uintptr
}

// Column is one field in a [Table].
type Column struct {
	Name string     `json:"name"`
	Type ColumnType `json:"type"`
	// Moves says that it is a position, and so tends to change as it has been changing.
	Moves bool `json:"moves,omitempty"`
}

// ColumnType says what a cell stands for.
type ColumnType string

// A cell is an integer or a boolean itself, the bits of a float, or the index of a string in some list.
const (
	Integer ColumnType = "integer"
	Float32 ColumnType = "float32"
	Float64 ColumnType = "float64"
	Text    ColumnType = "text"
)

// Tables returns one for each part. It is named for the part's type, and numbered if an earlier one has that name.
func Tables[V any](parts ...Part[V]) (tables []*Table[V], err error) {
	named := map[string]int{}
	for _, part := range parts {
		if part == nil {
			return nil, errors.New("replicate: a part is nil")
		}
		t, err := part.table()
		if err != nil {
			return nil, fmt.Errorf("replicate: %w", err)
		}
		if named[t.Name]++; named[t.Name] > 1 {
			t.Name += fmt.Sprint(" ", named[t.Name])
		}
		tables = append(tables, t)
	}
	return tables, nil
}

func (x *Exact[V, E]) table() (*Table[V], error)   { return listTable(entity, x.Of, x.Max, x.Valid) }
func (t *Tracked[V, E]) table() (*Table[V], error) { return listTable(entity, t.Of, t.Max, t.Valid) }
func (e *Events[V, E]) table() (*Table[V], error)  { return listTable(single, e.Of, 0, e.Valid) }

func (v *Value[V, T]) table() (*Table[V], error) {
	return tableOf(single, v.Of, 1, v.Valid, func(state *V, _ int) (unsafe.Pointer, int) { return address(v.Of(state)), 1 })
}

func listTable[V, E any](use use, of func(*V) *[]E, most int, valid func(*E) bool) (*Table[V], error) {
	return tableOf(use, of, cmp.Or(most, defaultMax), valid, func(state *V, n int) (unsafe.Pointer, int) {
		list := of(state)
		if n >= 0 {
			*list = slices.Grow((*list)[:0], n)[:n]
			clear(*list)
		}
		return unsafe.Pointer(unsafe.SliceData(*list)), len(*list)
	})
}

func tableOf[V, E, P any](use use, of func(*V) *P, most int, valid func(*E) bool, rows func(*V, int) (unsafe.Pointer, int)) (*Table[V], error) {
	l, err := partLayout[E](use, of)
	if err != nil {
		return nil, err
	}
	_, name, _ := strings.Cut(l.name, ".") // its package may move
	t := &Table[V]{
		Name: cmp.Or(name, l.name), fields: append(l.fields(), l.stored...), id: l.id, size: unsafe.Sizeof(*new(E)), most: most, rows: rows,
		valid: func(p unsafe.Pointer) bool { return valid == nil || valid((*E)(p)) },
	}
	for i, f := range t.fields {
		if f.storage == i32 || f.storage == f32 {
			t.words = append(t.words, word{1 + i, f.offset})
		} else {
			t.others = append(t.others, 1+i)
		}
		kind := map[storage]ColumnType{f32: Float32, f64: Float64, text: Text}[f.storage]
		t.Columns = append(t.Columns, Column{strings.TrimPrefix(f.name, l.name+"."), cmp.Or(kind, Integer), f.role == position})
	}
	return t, nil
}

// Save appends a state's rows to cells. index returns the cell for a string.
func (t *Table[V]) Save(cells []int64, state *V, index func(string) int64) []int64 {
	first, count := t.rows(state, -1)
	width, start := 1+len(t.fields), len(cells)
	cells = slices.Grow(cells, count*width)[:start+count*width]
	for i := range count {
		p, row := unsafe.Add(first, uintptr(i)*t.size), cells[start+i*width:][:width]
		if row[0] = int64(i + 1); t.id != nil {
			row[0] = t.id.load(p)
		}
		for _, c := range t.words {
			row[c.cell] = int64(*(*int32)(unsafe.Add(p, c.offset)))
		}
		for _, cell := range t.others {
			if f := t.fields[cell-1]; f.storage == text {
				row[cell] = index(*f.text(p))
			} else {
				row[cell] = f.load(p)
			}
		}
	}
	return cells
}

// Load undoes Save, for rows of some width that anyone may have made. from gives, for each
// column, where in a row its cell is, or 0 if the rows lack it: its field is then zero.
func (t *Table[V]) Load(state *V, cells []int64, width int, from []int, texts []string) error {
	if n := len(cells) / width; n > t.most {
		return fmt.Errorf("it has %d of %s, and the most is %d", n, t.Name, t.most)
	}
	first, _ := t.rows(state, len(cells)/width)
	for i := 0; len(cells) > 0; i, cells = i+1, cells[width:] {
		p := unsafe.Add(first, uintptr(i)*t.size)
		ok := t.id == nil || t.id.store(p, cells[0])
		for column, f := range t.fields {
			var n int64
			if from[column] > 0 {
				n = cells[from[column]]
			}
			if f.storage != text {
				ok = f.store(p, n) && ok
			} else if ok = ok && 0 <= n && n < int64(len(texts)) && len(texts[n]) <= f.max; ok {
				*f.text(p) = texts[n]
			}
		}
		if !ok || !t.valid(p) {
			return fmt.Errorf("its %s number %d is not valid", t.Name, cells[0])
		}
	}
	return nil
}
