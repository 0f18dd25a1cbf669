package client

import (
	"context"
	"slices"
	"sync"
	"time"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
)

const (
	// maxArrivals is how many datagrams wait for a frame. Past it the oldest go.
	maxArrivals = 32
	// maxNotices is how many notices do. Past it the stream waits.
	maxNotices = 64
)

// inbox reads from the host as things come, so that the time of a datagram's
// arrival does not depend on the frame rate.
type inbox struct {
	readers sync.WaitGroup // they end with the connection
	notices chan *wire.Notice

	mu       sync.Mutex
	arrivals []arrival
	heard    time.Duration // when anything last came, or the inbox was opened
	err      error

	// The rest belongs to the frame.
	taken    []arrival
	snapshot wire.Snapshot
}

type arrival struct {
	datagram []byte
	at       time.Duration
}

func newInbox(conn *transport.Conn, now func() time.Duration) *inbox {
	b := &inbox{notices: make(chan *wire.Notice, maxNotices), heard: now()}
	ctx, stop := context.WithCancel(context.Background())
	b.readers.Go(func() {
		defer stop()
		b.end(b.readDatagrams(ctx, conn, now))
	})
	b.readers.Go(func() { b.end(b.readNotices(ctx, conn, now)) })
	return b
}

func (b *inbox) readDatagrams(ctx context.Context, conn *transport.Conn, now func() time.Duration) error {
	for {
		datagram, err := conn.ReceiveDatagram(ctx)
		if err != nil {
			return err
		}
		b.put(arrival{datagram, now()})
	}
}

func (b *inbox) put(a arrival) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.heard = a.at
	b.arrivals = append(slices.Delete(b.arrivals, 0, max(len(b.arrivals)+1-maxArrivals, 0)), a)
}

func (b *inbox) readNotices(ctx context.Context, conn *transport.Conn, now func() time.Duration) error {
	var codec wire.Codec
	for {
		message, err := conn.Receive(ctx)
		if err != nil {
			return err
		}
		notice := new(wire.Notice)
		if err := codec.Decode(message, notice); err != nil {
			return err
		}
		b.hear(now())
		select {
		case b.notices <- notice:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (b *inbox) hear(at time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.heard = at
}

func (b *inbox) lastHeard() time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.heard
}

func (b *inbox) end(err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.err == nil {
		b.err = err
	}
}

// take returns the datagrams that have arrived since the last call, and why no more will.
func (b *inbox) take() ([]arrival, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.taken, b.arrivals = b.arrivals, b.taken[:0]
	return b.taken, b.err
}
