package host

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"example.com/headstart/net/lobby"
)

// Every call to the store goes through here, so that the host knows how that is doing.

const (
	// storeTimeout is how long a call may take, and slowStore how long a write may before a match could go back by over 1.5 s.
	storeTimeout = 2 * time.Second
	slowStore    = 500 * time.Millisecond
	// calmTime is for how long nothing must have gone wrong for the store to count as well again.
	calmTime = 2 * time.Second
	// pulseInterval is how often a host with nothing to store tries the store regardless.
	pulseInterval = time.Second
)

type health struct {
	log      *slog.Logger
	delay    *stopwatch
	failures atomic.Int64

	mu           sync.Mutex
	trouble      error     // the latest, until the store is well again
	troubled     time.Time // when that was
	failingSince time.Time // zero if the last write succeeded
	tried        time.Time // when a write last ended
}

// note takes in how a write went.
func (h *health) note(began time.Time, err error) {
	took := time.Since(began)
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.tried = time.Now(); err == nil {
		h.delay.add(took)
		if h.failingSince = (time.Time{}); took > slowStore {
			err = fmt.Errorf("a write took %v", took.Round(time.Millisecond))
		}
	} else if h.failures.Add(1); h.failingSince.IsZero() {
		h.failingSince = began
	}
	if err != nil {
		if h.trouble == nil {
			h.log.Warn("the store is in trouble: matches play on, but may not outlive this host", "cause", err)
		}
		h.trouble, h.troubled = err, h.tried
	} else if h.trouble != nil && time.Since(h.troubled) >= calmTime {
		h.trouble = nil
		h.log.Info("the store is well again")
	}
}

func (h *health) fault() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.trouble != nil {
		return fmt.Errorf("the store is in trouble: %w", h.trouble)
	}
	return nil
}

// failingFor returns for how long no write has succeeded, if the last one failed.
func (h *health) failingFor() time.Duration {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.failingSince.IsZero() {
		return 0
	}
	return time.Since(h.failingSince)
}

func (h *health) idle() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return time.Since(h.tried) >= pulseInterval/2
}

func (f *fleetMember) put(ctx context.Context, key string, value []byte, over Revision) (Revision, error) {
	call, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	began := time.Now()
	revision, err := f.Store.Put(call, key, value, over)
	if errors.Is(err, ErrConflict) {
		f.health.note(began, nil)
	} else if ctx.Err() == nil {
		f.health.note(began, err)
	}
	return revision, err
}

func (f *fleetMember) get(ctx context.Context, key string) ([]byte, Revision, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	return f.Store.Get(ctx, key)
}

func (f *fleetMember) remove(ctx context.Context, prefix string) error {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	return f.Store.Remove(ctx, prefix)
}

// load returns a stored room, or nil if there is none.
func (f *fleetMember) load(ctx context.Context, id lobby.RoomID) (*storedRoom, Revision, error) {
	data, revision, err := f.get(ctx, roomKey(id))
	if err != nil || revision == 0 {
		return nil, 0, err
	}
	stored, err := decodeRoom(data)
	return stored, revision, err
}

// watchStore writes a key of no meaning whenever nothing else has been written lately, so that
// an idle host knows of trouble too. A store of the host's own is left in peace while it is well.
func (f *fleetMember) watchStore() {
	key := "pulse"
	if f.Bus != nil {
		key += "." + string(f.id)
	}
	var revision Revision
	for ; f.ctx.Err() == nil; pause(f.ctx, pulseInterval) {
		if !f.health.idle() || f.Bus == nil && f.health.fault() == nil {
			continue
		}
		if written, err := f.put(f.ctx, key, []byte{0}, revision); err == nil {
			revision = written
		} else if errors.Is(err, ErrConflict) {
			_, revision, _ = f.get(f.ctx, key) // if this fails, so does the next write
		}
	}
}
