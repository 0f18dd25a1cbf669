package record

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"sync"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/replicate"
	"example.com/headstart/predict"
)

// Version is that of the format which this package writes. It reads no later one.
const Version = 1

// MaxSize is the most bytes in a replay.
const MaxSize = 2 << 30

// A file is magic, its version in two bytes, and then blocks, each a head and a compressed body.
const magic = "HSREPLAY"

// blockKind says what a block holds.
type blockKind byte

const (
	headerBlock blockKind = 'H' // the first: a header, in JSON
	chunkBlock  blockKind = 'C' // some ticks
	endBlock    blockKind = 'E' // nothing: the recording was finished, and not cut short
)

const (
	// maxBody bounds a block's body, compressed or not.
	maxBody = 64 << 20
	// A chunk has at most so many ticks, and so many cells over all of them.
	maxTicks = 1200
	maxCells = 8 << 20
	// maxFirst is the latest tick at which one starts. Its time fits a duration at any rate.
	maxFirst = 1 << 33
	// A header has at most so many tables, and so many columns in all.
	maxTables  = 256
	maxColumns = 1 << 14
)

var errChecksum = fault.Errorf("record.checksum", "a checksum is wrong")

// header is the body of the first block.
type header struct {
	Header
	Tables []table `json:"tables"`
}

type table struct {
	Name    string             `json:"name"`
	Columns []replicate.Column `json:"columns"`
}

// head is the start of a block. A checksum of these fields follows them.
type head struct {
	Kind     blockKind
	First    predict.Tick
	Ticks    uint32
	Size     uint32 // of the body, compressed
	Checksum uint32 // of the same
}

const headSize = 1 + 8 + 4 + 4 + 4 + crc32.Size

// compressors are shared, since each takes about a megabyte and a match needs one only every few seconds.
var compressors = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	return w
}}

// seal returns a block with the given body.
func (h head) seal(body []byte) []byte {
	var packed bytes.Buffer
	w := compressors.Get().(*flate.Writer)
	defer compressors.Put(w)
	w.Reset(&packed)
	_, _ = w.Write(body) // a buffer takes anything
	_ = w.Close()
	h.Size, h.Checksum = uint32(packed.Len()), crc32.ChecksumIEEE(packed.Bytes())
	block, _ := binary.Append(make([]byte, 0, headSize+packed.Len()), binary.BigEndian, h) // its size is fixed
	return append(binary.BigEndian.AppendUint32(block, crc32.ChecksumIEEE(block)), packed.Bytes()...)
}

func parseHead(b *[headSize]byte) (h head, err error) {
	n, _ := binary.Decode(b[:], binary.BigEndian, &h) // there is enough
	if crc32.ChecksumIEEE(b[:n]) != binary.BigEndian.Uint32(b[n:]) {
		return h, errChecksum
	} else if h.Size > maxBody || h.Ticks > maxTicks || h.First < 0 || h.First > maxFirst {
		return h, errors.New("a block is out of range")
	}
	return h, nil
}

// block is one in a file.
type block struct {
	head
	at int64 // of its body
}

func (b *block) end() predict.Tick { return b.First + predict.Tick(b.Ticks) }

// packed returns its body as it is in the file.
func (b *block) packed(file io.ReaderAt) ([]byte, error) {
	packed := make([]byte, b.Size)
	if _, err := io.ReadFull(io.NewSectionReader(file, b.at, int64(b.Size)), packed); err != nil {
		return nil, err
	} else if crc32.ChecksumIEEE(packed) != b.Checksum {
		return nil, errChecksum
	}
	return packed, nil
}

func (b *block) body(file io.ReaderAt) ([]byte, error) {
	packed, err := b.packed(file)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), maxBody+1))
	if len(body) > maxBody {
		return nil, errors.New("a block is too large")
	}
	return body, err
}
