package transport

import (
	"bytes"
	"context"
	"encoding/binary"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

const tick = time.Second / 30

// postTicks posts a full datagram on each tick, holding that tick's number.
func postTicks(c *Conn, ticks int) {
	datagram := make([]byte, MaxDatagram)
	for i := range ticks {
		binary.BigEndian.PutUint32(datagram, uint32(i))
		c.Post(datagram)
		time.Sleep(tick)
	}
}

// receiveTicks reports each of postTicks' datagrams until the time is up.
func receiveTicks(c *Conn, limit time.Duration, report func(number int)) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	for {
		datagram, err := c.ReceiveDatagram(ctx)
		if err != nil {
			return
		}
		report(int(binary.BigEndian.Uint32(datagram)))
	}
}

func TestPostSendsACopyOfTheWholeBatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		host, client := w.join(w.listen())
		for from, to := range map[*Conn]*Conn{host: client, client: host} {
			large := bytes.Repeat([]byte{1}, MaxDatagram)
			from.Post(large, []byte{2})
			clear(large)
			var sums []int
			for range 2 {
				datagram := must(to.ReceiveDatagram(t.Context()))
				sums = append(sums, len(datagram)*int(datagram[0]))
			}
			if slices.Sort(sums); !slices.Equal(sums, []int{2, MaxDatagram}) {
				t.Errorf("the datagrams' bytes add up to %v", sums)
			}
		}
	})
}

func TestClearLinkIsNeverBacklogged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		host, _ := w.join(w.listen())
		for i := range 90 {
			if postTicks(host, 1); host.Backlogged() {
				t.Fatalf("backlogged after tick %d", i)
			}
		}
		if path := host.Path(); (path.RTT-w.rtt).Abs() > w.rtt/4 || path.Window < 2*MaxDatagram {
			t.Errorf("path = %+v, on a link of %v", path, w.rtt)
		}
	})
}

func TestPostNeverBlocksInAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		const ticks = 10 * 30
		host, _ := w.join(w.listen())
		w.setLoss(1)
		start := time.Now()
		postTicks(host, ticks)
		if blocked := time.Since(start) - ticks*tick; blocked != 0 {
			t.Errorf("Post blocked for %v", blocked)
		}
	})
}

func TestOnlyTheNewestPostGoesAfterAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		host, client := w.join(w.listen())
		w.setLoss(1)
		for i := 0; !host.Backlogged(); i++ { // until the window is full
			if postTicks(host, 1); i == 100 {
				t.Fatal("never backlogged in an outage")
			}
		}
		const newest = 100
		for i := range uint32(newest) {
			host.Post(binary.BigEndian.AppendUint32(nil, i+1))
			synctest.Wait()
		}

		w.setLoss(0)
		var got []int
		receiveTicks(client, 10*time.Second, func(number int) { got = append(got, number) })
		if !slices.Equal(got, []int{newest}) {
			t.Errorf("%v arrived, want only %d", got, newest)
		}
		if host.Backlogged() {
			t.Error("still backlogged after the outage")
		}
	})
}

// Straight into quic-go's queue, these datagrams would arrive over a second old.
func TestDatagramsStayFreshUnderCongestion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, 200*time.Millisecond)
		host, client := w.join(w.listen())
		wantFresh(t, w, host, client)
	})
}

func wantFresh(t *testing.T, w *world, host, client *Conn) {
	t.Helper()
	const ticks = 60 * 30
	w.setLoss(0.1)
	start := time.Now()
	go postTicks(host, ticks)
	var ages []time.Duration
	receiveTicks(client, (ticks+1)*tick, func(number int) {
		ages = append(ages, time.Since(start)-time.Duration(number)*tick)
	})
	if len(ages) < ticks/4 {
		t.Fatalf("only %d of %d arrived", len(ages), ticks)
	}
	slices.Sort(ages)
	if age := ages[len(ages)*9/10]; age > 300*time.Millisecond {
		t.Errorf("a tenth of the datagrams were over %v old", age)
	}
}

func TestDatagramsPassAStreamThatNobodyReads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		host, client := w.join(w.listen())
		for range 2 {
			check(t, host.Send(make([]byte, MaxHostMessage)))
		}
		for range 2 * hostReceiveWindow / MaxClientMessage {
			check(t, client.Send(make([]byte, MaxClientMessage)))
		}
		time.Sleep(10 * time.Second)
		for from, to := range map[*Conn]*Conn{host: client, client: host} {
			const ticks = 10
			got := 0
			postTicks(from, ticks)
			receiveTicks(to, time.Second, func(int) { got++ })
			if got != ticks || from.Unsent() == 0 {
				t.Errorf("%d of %d arrived, past %d bytes of messages", got, ticks, from.Unsent())
			}
		}
	})
}

func TestOversizeDatagramEndsTheConnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		host, _ := w.join(w.listen())
		host.Post(make([]byte, MaxDatagram+1))
		wantMention(t, ending(t, host), "1151 bytes")
	})
}
