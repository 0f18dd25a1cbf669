package record

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// Stretch is the most of a match that is written at a time, and so the step by which a replay grows.
const Stretch = chunkSeconds * time.Second

const (
	// A chunk ends after chunkSeconds, which is the most that a crash loses, or once it has
	// chunkCells, which bounds the time and the memory that a seek takes.
	chunkSeconds = 4
	chunkCells   = 1 << 20
)

// Writer codes the states of a match, tick after tick. It does no I/O: it hands on pieces, which make a
// file when they are laid end to end. A piece that is left out, but for the first, only leaves a gap in the replay.
type Writer[S any] struct {
	emit   func(Piece)
	rate   int
	parts  []replicate.Part[S]
	seats  *replicate.Table[[]Seat]
	tables []*replicate.Table[S]

	// The chunk so far.
	coders []*tableCoder // for the seats, and then the tables
	head   head
	cells  int
	texts  stream
	index  map[string]int64

	seated []Seat
}

// Piece is a part of a file that has been coded, but not yet compressed.
type Piece struct {
	end   predict.Tick
	bytes func() []byte
}

func newPiece(h head, body []byte) Piece {
	return Piece{h.First + predict.Tick(h.Ticks), sync.OnceValue(func() []byte {
		if h.Kind == headerBlock {
			return append(binary.BigEndian.AppendUint16([]byte(magic), Version), h.seal(body)...)
		}
		return h.seal(body)
	})}
}

// End returns the tick after the last in p, or 0 if it has none.
func (p Piece) End() predict.Tick { return p.end }

// Bytes returns p as it is in a file. That takes a while the first time, and may be done on any goroutine.
func (p Piece) Bytes() []byte { return p.bytes() }

// NewWriter returns a writer of the given parts of a state, which has emitted its first piece.
func NewWriter[S any](h Header, emit func(Piece), parts ...replicate.Part[S]) (*Writer[S], error) {
	seats, tables, err := tablesOf(parts)
	if err != nil {
		return nil, err
	}
	w := &Writer[S]{emit: emit, rate: h.TickRate, parts: parts, seats: seats, tables: tables, index: map[string]int64{}}
	described := header{h, []table{{seats.Name, seats.Columns}}}
	for _, t := range tables {
		described.Tables = append(described.Tables, table{t.Name, t.Columns})
	}
	for _, t := range described.Tables {
		w.coders = append(w.coders, newTableCoder(t.Columns))
	}
	body, err := json.Marshal(described)
	if err == nil {
		err = described.check()
	}
	if err != nil {
		return nil, fmt.Errorf("record: %w", err)
	}
	emit(newPiece(head{Kind: headerBlock}, body))
	return w, nil
}

// Write adds the state after the step of a tick, which must be later than the last. After an error the writer is of no further use.
func (w *Writer[S]) Write(tick predict.Tick, state *S, seats []Seat) error {
	if tick != w.head.First+predict.Tick(w.head.Ticks) || int(w.head.Ticks) >= chunkSeconds*w.rate || w.cells >= chunkCells {
		w.Flush()
	}
	if w.head.Ticks == 0 {
		w.head = head{Kind: chunkBlock, First: tick}
	}
	w.seated = seats
	for i, coder := range w.coders {
		var cells []int64
		if i == 0 {
			cells = w.seats.Save(coder.room, &w.seated, w.indexOf)
		} else {
			cells = w.tables[i-1].Save(coder.room, state, w.indexOf)
		}
		if w.cells += len(cells); w.cells > maxCells {
			return fmt.Errorf("record: a state has more than %d numbers in it", maxCells-chunkCells)
		} else if err := coder.write(cells); err != nil {
			return fmt.Errorf("record: %w", err)
		}
	}
	w.head.Ticks++
	return nil
}

// indexOf returns the place of a string in the chunk's list. The empty one is always first, and is not stored.
func (w *Writer[S]) indexOf(s string) int64 {
	if s == "" {
		return 0
	}
	i, known := w.index[s]
	if !known {
		i = int64(len(w.index) + 1)
		w.index[s] = i
		w.texts.putBytes([]byte(s))
	}
	return i
}

// Flush emits the ticks that are being held.
func (w *Writer[S]) Flush() {
	if w.head.Ticks == 0 {
		return
	}
	w.emit(w.Pending())
	w.texts = w.texts[:0]
	for _, coder := range w.coders {
		coder.streams(func(s *stream) { *s = (*s)[:0] })
		coder.restart()
	}
	w.head, w.cells = head{}, 0
	clear(w.index)
}

// Close is Flush, and then marks the recording as finished.
func (w *Writer[S]) Close() {
	w.Flush()
	w.emit(newPiece(head{Kind: endBlock}, nil))
}
