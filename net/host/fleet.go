package host

import (
	"context"
	"errors"
	"time"
)

// Fleet is what lets a host's rooms and matches outlive it. Package fleet makes one on NATS.
type Fleet struct {
	Store Store
	// Bus reaches the other hosts that use the Store. It is nil if the Store is this host's alone.
	Bus Bus
	// Address is where players reach this host, if it has a Bus. By default that is where it listens.
	Address string
}

// Revision numbers the writes to a [Store]. Zero stands for a key that has no value.
type Revision uint64

// ErrConflict is the error of a [Store.Put] whose key is not at the revision that it names.
var ErrConflict = errors.New("the key has been written since")

// StoreLife is for how long a Store that hosts share must keep a value, from its last write. It should then drop it.
const StoreLife = 30 * time.Minute

// Store holds values by key. A key is words of letters and digits, with dots between them.
// Its methods are called from many goroutines, and return once ctx ends.
type Store interface {
	// Put replaces the value that a key has at some revision, and returns the new revision.
	// After any error but [ErrConflict], the write may have been made or not.
	Put(ctx context.Context, key string, value []byte, over Revision) (Revision, error)
	// Get returns a key's latest value. For a key that has none, the revision is zero.
	Get(ctx context.Context, key string) ([]byte, Revision, error)
	// Keys lists those that are a prefix, a dot and more. Remove removes them, and the prefix itself if it is a key.
	Keys(ctx context.Context, prefix string) ([]string, error)
	Remove(ctx context.Context, prefix string) error
}

// Bus carries messages between hosts, each at most once. A topic has the form of a [Store]'s key.
// Its methods are called from many goroutines.
type Bus interface {
	// Publish sends a message to the topic's listeners on other hosts. It does not wait for them, and
	// while the bus is down it drops the message.
	Publish(topic string, message []byte) error
	// Ask sends a message to the topic's listener, and returns its answer. It fails if there is none, or ctx ends.
	Ask(ctx context.Context, topic string, message []byte) ([]byte, error)
	// Listen has hear called with each of the topic's messages in turn, until stop is called. It holds
	// across outages, and may begin in one. To answer one that was asked, call answer once, from any goroutine.
	Listen(topic string, hear func(message []byte, answer func([]byte))) (stop func(), err error)
}

// FleetStats is the part of [Stats] that is about a [Fleet].
type FleetStats struct {
	// Hosts is how many this one knows to be running, itself included.
	Hosts int
	// Fault says why rooms are not being stored in good time, if they are not.
	Fault error
	// Unstored is the most play that a match would lose if the host died now.
	Unstored time.Duration

	Stored, StoredBytes int64 // states of rooms
	Failures            int64 // writes that failed
	// Delay is of the writes that succeeded.
	Delay Histogram

	Moves     int64 // rooms that it has handed to another host
	Arrivals  int64 // rooms that another host has handed to it
	Takeovers int64 // rooms that it has taken from the store, since their host did not answer
	Fenced    int64 // rooms that were taken from it in that way
}
