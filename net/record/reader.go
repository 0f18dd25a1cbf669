package record

import (
	"slices"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// Reader reads the states of a replay, in any order. It holds two chunks, however long the replay is.
type Reader[S any] struct {
	*File
	seats   *replicate.Table[[]Seat]
	tables  []*replicate.Table[S]
	sources []source // for the seats, and then the tables

	coders []*tableCoder // for the file's tables
	held   [2]*chunk     // the one read last is first
}

// source is where in a file one of the reader's tables is.
type source struct {
	table int   // or -1, if the file has none of that name
	cells []int // as [replicate.Table.Load] takes them
}

// chunk is one that has been decoded.
type chunk struct {
	at    int64 // in the file; 0 if it holds nothing
	texts []string
	cells []int64
	ends  []int // of each table's cells, tick after tick, after a 0
}

// NewReader returns a reader of the given parts of each state in a file.
func NewReader[S any](f *File, parts ...replicate.Part[S]) (*Reader[S], error) {
	seats, tables, err := tablesOf(parts)
	if err != nil {
		return nil, err
	}
	r := &Reader[S]{File: f, seats: seats, tables: tables, held: [2]*chunk{{}, {}}}
	for _, t := range f.tables {
		r.coders = append(r.coders, newTableCoder(t.Columns))
	}
	wanted := []table{{seats.Name, seats.Columns}}
	for _, t := range tables {
		wanted = append(wanted, table{t.Name, t.Columns})
	}
	for _, want := range wanted {
		s := source{slices.IndexFunc(f.tables, func(t table) bool { return t.Name == want.Name }), make([]int, len(want.Columns))}
		for i := 0; s.table >= 0 && i < len(want.Columns); i++ {
			has := f.tables[s.table].Columns
			j := slices.IndexFunc(has, func(c replicate.Column) bool { return c.Name == want.Columns[i].Name })
			if s.cells[i] = j + 1; j >= 0 && has[j].Type != want.Columns[i].Type {
				return nil, fault.Errorf("record.other_type", "%w of this game: its %s.%s is of another type", ErrForeign, want.Name, want.Columns[i].Name)
			}
		}
		r.sources = append(r.sources, s)
	}
	return r, nil
}

// Read fills in the frame of a tick, and reuses its memory. If the replay lacks that tick, it
// gives the last one before, or else the first of all. It leaves alone what is in no part.
func (r *Reader[S]) Read(tick predict.Tick, frame *Frame[S]) error {
	b := r.find(tick)
	frame.Tick = min(max(tick, b.First), b.end()-1)
	if r.held[0].at != b.at {
		r.held[0], r.held[1] = r.held[1], r.held[0]
	}
	c := r.held[0]
	if c.at != b.at {
		if err := r.decode(b, c); err != nil {
			return r.damage(b.First, err)
		}
	}
	ends := c.ends[int(frame.Tick-b.First)*len(r.coders):]
	for i, s := range r.sources {
		var cells []int64
		var err error
		width := 1
		if s.table >= 0 {
			cells, width = c.cells[ends[s.table]:ends[s.table+1]], r.coders[s.table].width
		}
		if i == 0 {
			err = r.seats.Load(&frame.Seats, cells, width, s.cells, c.texts)
		} else {
			err = r.tables[i-1].Load(&frame.State, cells, width, s.cells, c.texts)
		}
		if err != nil {
			return r.damage(frame.Tick, err)
		}
	}
	return nil
}

func (r *Reader[S]) decode(b *block, c *chunk) error {
	data, err := b.body(r.data)
	if err != nil {
		return err
	}
	body, sound := stream(data), true
	take := func(s *stream) {
		var ok bool
		*s, ok = body.takeBytes()
		sound = sound && ok
	}
	var texts stream
	*c = chunk{texts: append(c.texts[:0], ""), cells: c.cells[:0], ends: append(c.ends[:0], 0)}
	for take(&texts); sound && len(texts) > 0; {
		text, ok := texts.takeBytes()
		c.texts, sound = append(c.texts, string(text)), ok && len(c.texts) < chunkCells
	}
	for _, coder := range r.coders {
		coder.restart()
		coder.streams(take)
		for i := range coder.columns {
			coder.columns[i].advance()
		}
	}
	if !sound {
		return errChunk
	}
	for tick := range b.Ticks {
		for _, coder := range r.coders {
			if c.cells, err = coder.read(c.cells); err != nil {
				return err
			}
			c.ends = append(c.ends, len(c.cells))
		}
		if tick == 0 { // the rest are likely to be as large, and growing step by step would take most of a seek's time
			c.cells = slices.Grow(c.cells, min(len(c.cells)*int(b.Ticks)*9/8, chunkCells*9/8))
		}
	}
	c.at = b.at
	return nil
}
