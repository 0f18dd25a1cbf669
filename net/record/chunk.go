package record

import (
	"encoding/binary"
	"errors"
	"slices"

	"example.com/headstart/net/replicate"
)

// A chunk stands alone: its first tick is coded against nothing, and each later one against the tick before. It is stored
// column by column, as only the cells that are not as predicted. Like numbers then lie together, and compress well.

// stream is one run of varints in a chunk.
type stream []byte

func (s *stream) put(n uint64) { *s = binary.AppendUvarint(*s, n) }

// take returns the next number. ok is false, and the stream is emptied, if there is none.
func (s *stream) take() (n uint64, ok bool) {
	n, size := binary.Uvarint(*s)
	if size <= 0 {
		*s = nil
		return 0, false
	}
	*s = (*s)[size:]
	return n, true
}

func (s *stream) putBytes(b []byte) {
	s.put(uint64(len(b)))
	*s = append(*s, b...)
}

func (s *stream) takeBytes() (b []byte, ok bool) {
	n, ok := s.take()
	if !ok || n > uint64(len(*s)) {
		return nil, false
	}
	b, *s = (*s)[:n], (*s)[n:]
	return b, true
}

// column is the surprises in one column of a chunk, counting its cells row after row and tick after tick.
type column struct {
	gaps      stream // before each, how many cells were as predicted
	residuals stream // by how much it was not, folded so that small numbers of either sign are small
	at        uint64 // the count of cells at the last that was written, or the next to be read
}

func (c *column) put(cell uint64, residual int64) {
	c.gaps.put(cell - c.at - 1)
	c.residuals.put(uint64(residual<<1 ^ residual>>63))
	c.at = cell
}

// advance finds the next surprise to be read. When there is none, at is of a cell that has passed.
func (c *column) advance() {
	if gap, ok := c.gaps.take(); ok {
		c.at += gap + 1
	}
}

func (c *column) take() int64 {
	n, _ := c.residuals.take()
	c.advance()
	return int64(n>>1) ^ -int64(n&1)
}

// tableCoder takes one table from tick to tick, in either direction.
type tableCoder struct {
	width   int
	moving  []int    // where in a row the cells that move are
	keys    stream   // for each tick, the gaps between the keys that have come or gone, and a zero
	columns []column // by cell in a row; the first, which is the key's, is unused
	rows    uint64   // so far in the chunk

	before []int64 // the rows of the last tick
	room   []int64 // for a writer to put the next in
	// strides has, for each of those rows and each moving cell, how it changed in that tick and in the one before.
	strides, spare [][2]int64
	zeros          []int64
}

func newTableCoder(columns []replicate.Column) *tableCoder {
	t := &tableCoder{width: 1 + len(columns), columns: make([]column, 1+len(columns)), zeros: make([]int64, 1+len(columns))}
	for i, c := range columns {
		if c.Moves {
			t.moving = append(t.moving, 1+i)
		}
	}
	return t
}

// streams calls f for each of the table's, in the order that they are stored.
func (t *tableCoder) streams(f func(*stream)) {
	f(&t.keys)
	for i := 1; i < t.width; i++ {
		f(&t.columns[i].gaps)
		f(&t.columns[i].residuals)
	}
}

// restart forgets the ticks so far, as a chunk begins.
func (t *tableCoder) restart() {
	t.rows, t.before, t.strides = 0, t.before[:0], t.strides[:0]
	for i := range t.columns {
		t.columns[i].at = 0
	}
}

// step goes through a tick's rows, whose keys are known, and has code finish each from a guess at it. It spoils before.
//
// A row is guessed to be as it was a tick ago or, if it is new, as the row above it. A cell that moves is guessed to change as it did
// two ticks ago, which suits both an entity that walks and one that a crowd shakes to and fro.
func (t *tableCoder) step(cells []int64, code func(row, guess []int64)) {
	before, strides, next := t.before, t.strides, t.spare[:0]
	for rest, above := cells, t.zeros; len(rest) > 0; above, rest = rest[:t.width], rest[t.width:] {
		row := rest[:t.width]
		for len(before) > 0 && before[0] < row[0] {
			before, strides = before[t.width:], strides[len(t.moving):]
		}
		if t.rows++; len(before) == 0 || before[0] != row[0] {
			code(row, above)
			next = append(next, make([][2]int64, len(t.moving))...)
			continue
		}
		guess := before[:t.width]
		for i, cell := range t.moving {
			guess[cell] += strides[i][1]
		}
		code(row, guess)
		for i, cell := range t.moving {
			next = append(next, [2]int64{row[cell] - guess[cell] + strides[i][1], strides[i][0]})
		}
	}
	t.strides, t.spare = next, t.strides
}

// write adds a tick's rows, and keeps their memory. Their keys must rise, from 1.
func (t *tableCoder) write(cells []int64) error {
	var toggled, last int64
	toggle := func(key int64) {
		t.keys.put(uint64(key - toggled))
		toggled = key
	}
	before := t.before
	for rest := cells; len(rest) > 0; last, rest = rest[0], rest[t.width:] {
		if rest[0] <= last {
			return errors.New("the IDs in a list must rise, from 1")
		}
		for ; len(before) > 0 && before[0] < rest[0]; before = before[t.width:] {
			toggle(before[0])
		}
		if len(before) > 0 && before[0] == rest[0] {
			before = before[t.width:]
		} else {
			toggle(rest[0])
		}
	}
	for ; len(before) > 0; before = before[t.width:] {
		toggle(before[0])
	}
	t.keys.put(0)

	t.step(cells, func(row, guess []int64) {
		for i := 1; i < len(row); i++ {
			if row[i] != guess[i] {
				t.columns[i].put(t.rows, row[i]-guess[i])
			}
		}
	})
	t.before, t.room = cells, t.before[:0]
	return nil
}

var errChunk = errors.New("a chunk is malformed")

// read appends the next tick's rows to cells, which must not pass maxCells.
func (t *tableCoder) read(cells []int64) ([]int64, error) {
	first, before := len(cells), t.before
	add := func(key int64) {
		cells = slices.Grow(cells, t.width)[:len(cells)+t.width]
		cells[len(cells)-t.width] = key
	}
	for toggled := int64(0); ; {
		gap, ok := t.keys.take()
		if !ok || gap > 1<<32 || len(cells)+len(before) > maxCells {
			return nil, errChunk
		}
		for toggled += int64(gap); len(before) > 0 && (gap == 0 || before[0] < toggled); before = before[t.width:] {
			add(before[0])
		}
		if gap == 0 {
			break
		}
		if len(before) > 0 && before[0] == toggled {
			before = before[t.width:]
		} else {
			add(toggled)
		}
	}

	t.step(cells[first:], func(row, guess []int64) {
		for i := 1; i < len(row); i++ {
			if row[i] = guess[i]; t.columns[i].at == t.rows {
				row[i] += t.columns[i].take()
			}
		}
	})
	t.before = append(t.before[:0], cells[first:]...)
	return cells, nil
}
