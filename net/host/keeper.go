package host

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/record"
)

const (
	// retryPause is the time between two tries at a store that is failing.
	retryPause = 200 * time.Millisecond
	// refreshInterval is how often a room that has not changed is stored again, so that it does not expire.
	refreshInterval = 30 * time.Second
	// maxBacklog is how many chunks of a replay wait for a store that is failing. Past it the oldest go.
	maxBacklog = 1000
	// Up to so many of those go with the room, in so many bytes, so that the replay has no gap whenever the host dies.
	maxInline, maxInlineBytes = 64, 256 << 10
)

// keeper is the goroutine that writes one room to the store. Each write names the revision that it replaces.
// So once another host has taken the room, the next write fails, and this host lets the room go: it is fenced.
type keeper struct {
	fleet   *fleetMember
	room    *room
	term    wire.Term
	log     *slog.Logger
	due     transport.Signal
	doubted atomic.Bool // another host says that it has the room, which only a write can settle

	mu      sync.Mutex
	match   matchHandle    // that latest is of
	latest  *checkpoint    // nil before the first
	backlog []record.Piece // that match's finished chunks, from number `archived` on
	// archived counts those of this term that have been given keys of their own.
	archived int
	results  []*checkpoint // that have yet to be stored, and so to be reported
	behind   time.Time     // when the oldest checkpoint that is not stored came; zero if there is none

	// The rest belongs to its goroutine.
	revision Revision
	written  []byte // the last value
	at       time.Time
	took     time.Duration
	pace     *rate.Limiter // of the writes that requests cause
	told     *checkpoint   // the last that has been told it is stored
	reported wire.MatchUID // the last match whose result was, here or on another host
	replayOf wire.MatchUID // the last match that the store has had
}

// keep starts to store a room, which the store has at some revision.
func (f *fleetMember) keep(r *room, term wire.Term, revision Revision, stored *storedMatch) {
	k := &keeper{fleet: f, room: r, term: term, revision: revision, due: transport.NewSignal(), pace: changeLimit.limiter(), log: f.log.With("room", int64(r.id))}
	if stored != nil {
		if k.replayOf = stored.UID; stored.Over {
			k.reported = stored.UID
		}
	}
	r.keeper = k
	f.keepers++
	f.workers.Go(func() {
		k.run()
		f.lobby.mu.Lock()
		defer f.lobby.mu.Unlock()
		f.sendTo(r, nil)
		f.keepers--
		f.fewer.Raise()
	})
}

// offer takes a match's newest checkpoint in place of the last, and never waits.
func (k *keeper) offer(match matchHandle, c *checkpoint) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.latest != nil && k.latest.UID != c.UID {
		k.backlog, k.archived = nil, 0
	}
	k.match, k.latest, k.backlog = match, c, append(k.backlog, c.chunks...)
	k.forget(len(k.backlog) - maxBacklog)
	if c.Over {
		k.results = append(k.results, c)
	}
	if k.behind.IsZero() {
		k.behind = time.Now()
	}
	k.due.Raise()
}

// forget drops so many chunks from the start of the backlog, if that is positive. It needs the keeper's lock.
func (k *keeper) forget(n int) {
	if n > 0 {
		k.backlog, k.archived = slices.Delete(k.backlog, 0, n), k.archived+n
	}
}

// unstored returns how much play would be lost with the host.
func (k *keeper) unstored() time.Duration {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.behind.IsZero() {
		return 0
	}
	return time.Since(k.behind) + checkpointInterval
}

// run stores the room whenever it changes, until it is closed or is another host's.
func (k *keeper) run() {
	ctx := k.fleet.ctx
	for ctx.Err() == nil {
		err := k.store(ctx)
		if err == nil {
			err = k.depart(ctx)
		}
		switch {
		case errors.Is(err, errReleased):
			return
		case err != nil:
			k.written = nil // the revision may be out of date
			k.stay()
			pause(ctx, retryPause)
		default:
			select {
			case <-k.due:
			case <-time.After(refreshInterval):
			case <-ctx.Done():
			}
		}
	}
}

// errReleased says that a room is no longer this host's to write.
var errReleased = errors.New("the room has been let go")

// store brings the store up to date with the room.
func (k *keeper) store(ctx context.Context) error {
	s, c, results := k.gather()
	if s == nil {
		return nil // its match is about to offer the first checkpoint
	}
	if value := s.encode(); k.doubted.Swap(false) || !bytes.Equal(value, k.written) || time.Since(k.at) >= refreshInterval {
		if err := k.write(ctx, value); err != nil {
			return err
		}
		if c == nil && !s.Closed {
			defer pause(ctx, k.pace.Reserve().Delay())
		}
	}
	k.confirm(c, results)
	if s.Closed {
		return cmp.Or(k.clear(ctx), errReleased)
	}
	return k.archive(ctx, c)
}

// gather returns the room as it is now, with the checkpoint that has its match, and the results that this will make safe.
func (k *keeper) gather() (s *storedRoom, c *checkpoint, results []*checkpoint) {
	l, r := k.fleet.lobby, k.room
	l.mu.Lock()
	s, match, closed := r.stored(), r.match, r.closed
	l.mu.Unlock()

	k.mu.Lock()
	c, results = k.latest, k.results
	chunks, current := k.archived+len(k.backlog), k.match == match
	inline := slices.Clone(k.backlog[max(len(k.backlog)-maxInline, 0):])
	k.mu.Unlock()
	for size, i := 0, len(inline)-2; i >= 0; i-- {
		if size += len(inline[i].Bytes()); size > maxInlineBytes {
			inline = inline[i+1:]
			break
		}
	}
	chunks -= len(inline)

	switch {
	case closed:
		s, c = &storedRoom{Closed: true}, nil
	case match == nil:
		c = nil
	case !current:
		return nil, nil, nil
	default:
		s.Match = new(c.storedMatch)
		if s.Match.HeaderBytes = len(c.header.Bytes()); chunks > 0 {
			s.Match.Spans = append(slices.Clip(c.Spans), span{Term: k.term, Chunks: chunks})
		}
		for _, piece := range slices.Concat([]record.Piece{c.header}, inline, []record.Piece{c.pending}) {
			s.replay = append(s.replay, piece.Bytes()...)
		}
	}
	s.Version, s.Game, s.Host, s.Term = storedVersion, l.options.game, k.fleet.id, k.term
	return s, c, results
}

// write replaces the stored room, unless another host has.
func (k *keeper) write(ctx context.Context, value []byte) error {
	f, began := k.fleet, time.Now()
	revision, err := f.put(ctx, roomKey(k.room.id), value, k.revision)
	if errors.Is(err, ErrConflict) {
		if err = k.reconcile(ctx); err == nil {
			revision, err = f.put(ctx, roomKey(k.room.id), value, k.revision)
		}
	}
	if err == nil {
		k.revision, k.written, k.at, k.took = revision, value, time.Now(), time.Since(began)
		f.stored.Add(1)
		f.storedBytes.Add(int64(len(value)))
	}
	return err
}

// reconcile finds out why the stored room is not at the revision that this host last knew.
// Either a write of its own was made after all, or the store has lost some, or the room is another host's.
func (k *keeper) reconcile(ctx context.Context) error {
	f := k.fleet
	stored, revision, err := f.load(ctx, k.room.id)
	switch {
	case errors.Is(err, errUnreadable): // by a later release, then
		return k.lose("")
	case err != nil:
		return err
	case stored == nil && !f.lobby.inUse(k.room): // it may have moved, ended and expired while this host was frozen
		return k.lose("")
	case stored != nil && stored.Term >= k.term && (stored.Term > k.term || stored.Host != f.id):
		return k.lose(stored.Host)
	}
	k.revision = revision
	return nil
}

// lose gives the room up to the host that has taken it, and sends its people there.
func (k *keeper) lose(to hostID) error {
	f := k.fleet
	f.lobby.mu.Lock()
	defer f.lobby.mu.Unlock()
	f.fenced.Add(1)
	k.log.Warn("room lost", append(k.matchAttributes(), "to", f.peerOf(to).Address)...)
	f.release(k.room, f.peerOf(to))
	return errReleased
}

// matchAttributes describe the room's match for the log, as of its last checkpoint.
func (k *keeper) matchAttributes() []any {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.latest == nil {
		return nil
	}
	return k.latest.attributes()
}

func (m *storedMatch) attributes() []any { return []any{"match", int64(m.UID), "tick", int64(m.Tick)} }

// confirm acts on the store's having a checkpoint, which may be nil, and some results.
func (k *keeper) confirm(c *checkpoint, results []*checkpoint) {
	k.mu.Lock()
	if k.results = k.results[len(results):]; c == nil || c == k.latest {
		k.behind = time.Time{}
	} else {
		k.behind = time.Now()
	}
	k.mu.Unlock()
	for _, result := range results {
		if result.UID != k.reported {
			k.reported = result.UID
			k.log.Info("match over", result.attributes()...)
		}
	}
	if c != nil && c != k.told {
		k.told = c
		c.stored()
	}
}

// archive gives each finished chunk of a checkpoint's replay a key of its own, and removes the replay before.
// It follows a write of the room, so a host that has been fenced never gets here.
func (k *keeper) archive(ctx context.Context, c *checkpoint) error {
	f, id := k.fleet, k.room.id
	if c != nil && c.UID != k.replayOf {
		if k.replayOf != 0 {
			if err := f.remove(ctx, fmt.Sprintf("%s.%d", chunksKey(id), k.replayOf)); err != nil {
				return err
			}
		}
		k.replayOf = c.UID
	}
	for first := true; ; first = false {
		k.mu.Lock()
		// A newer checkpoint goes before all but one, which is enough to keep up.
		n, waiting := k.archived, c != nil && len(k.backlog) > 0 && (c == k.latest || first && c.UID == k.latest.UID)
		var piece record.Piece
		if waiting {
			piece = k.backlog[0]
		}
		k.mu.Unlock()
		if !waiting {
			return nil
		}
		if _, err := f.put(ctx, chunkKey(id, c.UID, k.term, n), piece.Bytes(), 0); err != nil && !errors.Is(err, ErrConflict) {
			return err // a conflict is with an earlier try at the same
		}
		k.mu.Lock()
		if k.latest.UID == c.UID {
			k.forget(n + 1 - k.archived)
		}
		k.mu.Unlock()
	}
}

// clear removes what is left of a room that has closed. A store that hosts share keeps the word that it has, until that expires.
func (k *keeper) clear(ctx context.Context) error {
	err := k.fleet.remove(ctx, chunksKey(k.room.id))
	if err == nil && k.fleet.Bus == nil {
		err = k.fleet.remove(ctx, roomKey(k.room.id))
	}
	return err
}
