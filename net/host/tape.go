package host

import (
	"context"
	"slices"
	"sync"

	"example.com/headstart/net/record"
	"example.com/headstart/predict"
)

// maxTapeBytes bounds what a host holds of one match's replay. Past it the oldest chunks go.
const maxTapeBytes = 32 << 20

// tape is a match's replay in memory. The match adds to it, and never waits. A file and
// any clients each follow it at their own pace, so a slow one holds up no other.
type tape struct {
	limit int // bytes
	first predict.Tick
	coded chan record.Piece // on their way to being compressed

	mu      sync.Mutex
	pieces  []tapePiece // the first is the header, and stays
	dropped int         // that were after it
	bytes   int
	ended   bool
	changed chan struct{} // is closed, and replaced, at each change
}

type tapePiece struct {
	data []byte
	end  predict.Tick // as [record.Piece.End]
}

func newTape(limit int) *tape {
	return &tape{limit: limit, coded: make(chan record.Piece, 16+maxInline), changed: make(chan struct{})}
}

// add takes a piece. If the machine is too busy to compress it, the replay has a gap.
func (t *tape) add(p record.Piece) {
	select {
	case t.coded <- p:
	default:
	}
}

// run compresses pieces until coded is closed. earlier, if it is set, gives those that come between the header and the rest.
func (t *tape) run(earlier func(add func(record.Piece))) {
	for p := range t.coded {
		if t.keep(p); earlier != nil {
			earlier(t.keep)
			earlier = nil
		}
	}
	t.change(func() { t.ended = true })
}

func (t *tape) keep(p record.Piece) {
	data := p.Bytes()
	t.change(func() {
		t.pieces, t.bytes = append(t.pieces, tapePiece{data, p.End()}), t.bytes+len(data)
		for t.bytes > t.limit && len(t.pieces) > 2 {
			t.bytes, t.dropped = t.bytes-len(t.pieces[1].data), t.dropped+1
			t.pieces = slices.Delete(t.pieces, 1, 2)
		}
	})
}

func (t *tape) change(f func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	f()
	close(t.changed)
	t.changed = make(chan struct{})
}

// follow calls take with each piece in turn, until the tape or ctx ends, or take fails. While the tape
// is still growing, a chunk waits until it is so many ticks behind the newest.
func (t *tape) follow(ctx context.Context, behind predict.Tick, take func(tapePiece) error) error {
	for next := 0; ; {
		t.mu.Lock()
		i := max(next-t.dropped, min(next, 1))
		ready, ended, changed := t.pieces[min(i, len(t.pieces)):], t.ended, t.changed
		var p tapePiece
		if len(ready) > 0 && (ended || i == 0 || ready[0].end+behind <= ready[len(ready)-1].end) {
			p, next = ready[0], i+1+min(i, 1)*t.dropped
		}
		t.mu.Unlock()

		switch {
		case p.data != nil:
			if err := take(p); err != nil {
				return err
			}
		case ended:
			return nil
		default:
			select {
			case <-changed:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
}
