package record

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sort"
	"time"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/predict"
)

// The ways in which a file is refused. An error from this package that is about the file wraps one.
var (
	ErrForeign  = fault.Errorf("record.foreign", "it is not a replay")
	ErrTooLarge = fault.Errorf("record.too_large", "it is larger than %d GiB, the most for a replay", MaxSize>>30)
	ErrLater    = fault.Errorf("record.later", "it is from a later release")
	ErrDamaged  = fault.Errorf("record.damaged", "it is damaged")
	ErrEmpty    = fault.Errorf("record.empty", "it was cut short before its first seconds were written")
)

// File is an open replay: its header, and an index of its chunks. It is not safe for concurrent use.
type File struct {
	Header
	// Finished says that the recording was brought to an end. If not, it was cut short, or is still going on.
	Finished bool

	data    io.ReaderAt
	tables  []table
	chunks  []block
	scanned int64
}

// Open reads the header of a replay of so many bytes, and finds its chunks. It reads none of those; see [File.Verify].
func Open(data io.ReaderAt, size int64) (*File, error) {
	var start [len(magic) + 2]byte
	switch n, err := data.ReadAt(start[:], 0); {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case n < len(start) || string(start[:len(magic)]) != magic:
		return nil, ErrForeign
	}
	if version := binary.BigEndian.Uint16(start[len(magic):]); version > Version {
		return nil, fault.Errorf("record.version", "%w: its format has version %d, and this program reads up to %d", ErrLater, version, Version)
	}
	f := &File{data: data, scanned: int64(len(start))}
	if err := f.Grow(size); err != nil {
		return nil, err
	} else if len(f.chunks) == 0 {
		return nil, ErrEmpty
	}
	return f, nil
}

// Grow takes in what has been added to a file that is still being written, and now has so many bytes.
func (f *File) Grow(size int64) error {
	if size > MaxSize {
		return ErrTooLarge
	}
	for !f.Finished && f.scanned+headSize <= size {
		var raw [headSize]byte
		if _, err := io.ReadFull(io.NewSectionReader(f.data, f.scanned, headSize), raw[:]); err != nil {
			return err
		}
		h, err := parseHead(&raw)
		b := block{h, f.scanned + headSize}
		if raw == [headSize]byte{} || err == nil && b.at+int64(h.Size) > size {
			break // a crash leaves a block unfinished, or zeros in its place
		}
		if err == nil {
			err = f.add(b)
		}
		if err != nil {
			return fault.Errorf("record.at_byte", "%w at byte %d: %w", ErrDamaged, f.scanned, err)
		}
		f.scanned = b.at + int64(h.Size)
	}
	return nil
}

// maxChunks bounds the index. It is enough for twelve days of the usual length.
const maxChunks = 1 << 18

func (f *File) add(b block) error {
	switch n := len(f.chunks); {
	case b.Kind == headerBlock && f.tables == nil:
		body, err := b.body(f.data)
		if err != nil {
			return err
		}
		h, err := parseHeader(body)
		f.Header, f.tables = h.Header, h.Tables
		return err
	case b.Kind == chunkBlock && f.tables != nil && b.Ticks > 0 && n < maxChunks && (n == 0 || b.First >= f.chunks[n-1].end()):
		f.chunks = append(f.chunks, b)
	case b.Kind == endBlock:
		f.Finished = true
	default:
		return errors.New("a block is out of place")
	}
	return nil
}

func parseHeader(body []byte) (h header, err error) {
	// Two bytes of a list would cost forty to decode, so its length is bounded first.
	if bytes.Count(body, []byte(",")) > 8*maxColumns {
		return h, errors.New("its header lists too much")
	} else if err := json.Unmarshal(body, &h); err != nil {
		return h, err
	}
	return h, h.check()
}

func (h *header) check() error {
	columns := 0
	for _, t := range h.Tables {
		columns += len(t.Columns)
	}
	if h.TickRate < 1 || h.TickRate > wire.MaxTickRate || len(h.Tables) == 0 || len(h.Tables) > maxTables || columns > maxColumns {
		return fmt.Errorf("a header of %d tables, %d columns and %d ticks a second is out of range", len(h.Tables), columns, h.TickRate)
	}
	return nil
}

// Span returns the first tick in the replay, and the last.
func (f *File) Span() (first, last predict.Tick) {
	return f.chunks[0].First, f.chunks[len(f.chunks)-1].end() - 1
}

// ticks returns how many the replay has.
func (f *File) ticks() (n int64) {
	for i := range f.chunks {
		n += int64(f.chunks[i].Ticks)
	}
	return n
}

// Next returns the first tick from the given one on that is not in a gap. It may be past the end.
func (f *File) Next(tick predict.Tick) predict.Tick {
	if i := sort.Search(len(f.chunks), func(i int) bool { return f.chunks[i].end() > tick }); i < len(f.chunks) {
		return max(tick, f.chunks[i].First)
	}
	return tick
}

// Time returns how far into the match a tick is.
func (f *File) Time(tick predict.Tick) time.Duration {
	return time.Duration(tick/predict.Tick(f.TickRate))*time.Second + time.Duration(tick%predict.Tick(f.TickRate))*time.Second/time.Duration(f.TickRate)
}

// Verify holds every chunk against its checksum, so that damage shows at once and not when it is played.
func (f *File) Verify() error {
	for i := range f.chunks {
		if _, err := f.chunks[i].packed(f.data); err != nil {
			return f.damage(f.chunks[i].First, err)
		}
	}
	return nil
}

func (f *File) damage(at predict.Tick, cause error) error {
	return fault.Errorf("record.at_time", "%w at %v into the match: %w", ErrDamaged, f.Time(at).Truncate(time.Second), cause)
}

// find returns the last chunk that starts by a tick, or else the first.
func (f *File) find(tick predict.Tick) *block {
	return &f.chunks[max(sort.Search(len(f.chunks), func(i int) bool { return f.chunks[i].First > tick })-1, 0)]
}
