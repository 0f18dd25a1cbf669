package record

import (
	"bytes"
	"slices"

	"example.com/headstart/predict"
)

// These let one host carry on with the replay that another began.

// Pending returns the ticks that are being held, as a piece, and goes on holding them.
// Between a Write and a Flush they include the last that was written.
func (w *Writer[S]) Pending() Piece {
	var body stream
	body.putBytes(w.texts)
	for _, coder := range w.coders {
		coder.streams(func(s *stream) { body.putBytes(*s) })
	}
	return newPiece(w.head, body)
}

// Copy writes every tick of another replay, whose parts may have had other fields.
func (w *Writer[S]) Copy(from *File) error {
	reader, err := NewReader(from, w.parts...)
	if err != nil {
		return err
	}
	var frame Frame[S]
	for tick, last := from.Span(); tick <= last && err == nil; tick = from.Next(tick + 1) {
		if err = reader.Read(tick, &frame); err == nil {
			err = w.Write(tick, &frame.State, frame.Seats)
		}
	}
	return err
}

// Join opens the replay that some pieces make, given as their bytes.
func Join(pieces ...[]byte) (*File, error) {
	data := slices.Concat(pieces...)
	return Open(bytes.NewReader(data), int64(len(data)))
}

// ParsePiece undoes [Piece.Bytes], for a piece that has ticks.
func ParsePiece(data []byte) (Piece, error) {
	if len(data) >= headSize {
		if h, err := parseHead((*[headSize]byte)(data)); err == nil && h.Kind == chunkBlock && int(h.Size) == len(data)-headSize {
			return Piece{h.First + predict.Tick(h.Ticks), func() []byte { return data }}, nil
		}
	}
	return Piece{}, ErrDamaged
}
