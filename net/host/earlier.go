package host

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"time"

	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/record"
	"example.com/headstart/net/replicate"
)

// earlierReplay is what a match's earlier hosts have left of its replay.
type earlierReplay struct {
	*storedMatch
	end    *record.File // its last chunks, which were stored with the room
	header []byte       // of those
}

// spans returns the earlier chunks, for a replay that goes on under the given header.
func (e *earlierReplay) spans(header []byte) []span {
	spans := slices.Clone(e.Spans)
	for i := range spans {
		if spans[i].Header == nil && !bytes.Equal(header, e.header) {
			spans[i].Header = e.header
		}
	}
	return spans
}

// fetchWait is for how long a chunk is waited for. A tape holds what the match adds meanwhile.
const fetchWait = 30 * time.Second

// fetchSpans gives add the chunks of some spans, in order. One that the store has lost leaves a gap.
// Those of another version of the game are written again, as a replay of the given header and parts has them.
func fetchSpans[S any](k *keeper, match wire.MatchUID, spans []span, h record.Header, parts []replicate.Part[S], add func(record.Piece)) error {
	converter, err := record.NewWriter(h, func(p record.Piece) {
		if p.End() > 0 {
			add(p)
		}
	}, parts...)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(k.fleet.ctx, fetchWait)
	defer cancel()
	var gap error
	for _, s := range spans {
		for n := 0; n < s.Chunks && ctx.Err() == nil; n++ {
			piece, err := k.fetch(ctx, chunkKey(k.room.id, match, s.Term, n))
			if err == nil && s.Header == nil {
				add(piece)
			} else if err == nil {
				err = convert(converter, s.Header, piece)
			}
			if gap == nil {
				gap = err
			}
		}
	}
	return gap
}

func convert[S any](to *record.Writer[S], header []byte, piece record.Piece) error {
	file, err := record.Join(header, piece.Bytes())
	if err != nil {
		return err
	}
	defer to.Flush()
	return to.Copy(file)
}

// fetch reads a chunk, and tries again until ctx ends.
func (k *keeper) fetch(ctx context.Context, key string) (record.Piece, error) {
	for {
		switch data, revision, err := k.fleet.get(ctx, key); {
		case err == nil && revision == 0:
			return record.Piece{}, errors.New("the store lacks a part of it")
		case err == nil:
			return record.ParsePiece(data)
		case ctx.Err() != nil:
			return record.Piece{}, err
		}
		pause(ctx, retryPause)
	}
}
