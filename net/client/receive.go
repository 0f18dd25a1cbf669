package client

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
)

// maxArrivals is how many datagrams wait for a frame. Past it the oldest go.
const maxArrivals = 32

// inbox reads datagrams as they come, so that the time of their arrival does not
// depend on the frame rate.
type inbox struct {
	done chan struct{} // closed when the connection has ended

	mu       sync.Mutex
	arrivals []arrival
	err      error

	// The rest belongs to the frame.
	taken   []arrival
	codec   wire.Codec
	message wire.Snapshot
}

type arrival struct {
	datagram []byte
	at       time.Duration
}

func newInbox(conn *transport.Conn, now func() time.Duration) *inbox {
	b := &inbox{done: make(chan struct{})}
	go func() {
		defer close(b.done)
		for {
			datagram, err := conn.ReceiveDatagram(context.Background())
			if b.put(arrival{datagram, now()}, err); err != nil {
				return
			}
		}
	}()
	return b
}

func (b *inbox) put(a arrival, err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.err = err; err == nil {
		excess := max(len(b.arrivals)+1-maxArrivals, 0)
		b.arrivals = append(slices.Delete(b.arrivals, 0, excess), a)
	}
}

// take returns what has arrived since the last call, and the error that followed it.
func (b *inbox) take() ([]arrival, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.taken, b.arrivals = b.arrivals, b.taken[:0]
	return b.taken, b.err
}

// receive takes in every snapshot that has arrived.
func (c *Client) receive() {
	if c.err != nil {
		return
	}
	arrivals, err := c.inbox.take()
	for _, a := range arrivals {
		if err := c.accept(a); err != nil {
			c.err = fmt.Errorf("it sent a bad snapshot: %w", err)
			// The host would otherwise keep the seat for a client that can no longer play.
			go c.conn.Close("the client could not read a snapshot: " + err.Error())
			return
		}
	}
	c.err = err
}

func (c *Client) accept(a arrival) error {
	s := &c.inbox.message
	if err := c.inbox.codec.Decode(a.datagram, s); err != nil {
		return err
	}
	if s.Match != c.match || s.Seq <= c.decoder.Ack().Newest {
		return nil // stale: only the newest matters
	}
	before, armyBefore := c.decoder.Tick(), c.decoder.Army().Tick
	if err := c.decoder.Decode(s.Seq, s.Tick, s.Units); err != nil {
		return err
	}

	c.outbox.received = max(c.outbox.received, s.Received)
	if s.Tick > before {
		sent, known := c.outbox.sentAt(s.Echo)
		c.times.observe(s, s.Tick-before, sent, known, a.at)
	}
	c.others.addSightings(s.Tick, c.decoder.Others())
	if army := c.decoder.Army(); army.Tick > armyBefore {
		c.view.Stats.LateOrders += c.response.applied(c.decoder.Applied())
		c.ownPast.addArmy(army)
		if c.own.reconcile() {
			c.view.Stats.Rollbacks++
		}
	}
	return nil
}
