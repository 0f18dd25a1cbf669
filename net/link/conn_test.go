package link

import (
	"errors"
	"net"
	"os"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quic-go/quic-go/testutils/simnet"
)

// A synctest bubble fails if a goroutine outlives it, so each test here also
// proves that Close leaks none.

// bench is a perfect network on which the socket near is behind a link.
type bench struct {
	t         *testing.T
	router    simnet.PerfectRouter
	sockets   int
	link      *Link
	near, far net.PacketConn
}

func onBench(t *testing.T, c Conditions, test func(*bench)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		b := &bench{t: t, link: New(c, 1)}
		b.far, b.near = b.socket(), b.link.Wrap(b.socket())
		defer b.near.Close()
		test(b)
	})
}

func (b *bench) socket() net.PacketConn {
	b.sockets++
	return simnet.NewSimConn(&net.UDPAddr{IP: net.IPv4(10, 0, 0, 1), Port: b.sockets}, &b.router)
}

func (b *bench) send(from, to net.PacketConn, text string) {
	b.t.Helper()
	data := []byte(text)
	if _, err := from.WriteTo(data, to.LocalAddr()); err != nil {
		b.t.Fatal(err)
	}
	clear(data) // the buffer is the caller's again
	synctest.Wait()
}

// expect checks the next packet at a socket, and how long it takes to come.
func (b *bench) expect(at net.PacketConn, text string, wait time.Duration) {
	b.t.Helper()
	start, buffer := time.Now(), make([]byte, 2*mtu)
	n, _, err := at.ReadFrom(buffer)
	if got, took := string(buffer[:n]), time.Since(start); err != nil || got != text || took != wait {
		b.t.Fatalf("got %q, %v after %v; want %q after %v", got, err, took, text, wait)
	}
}

func TestEachWayTakesHalfTheRoundTrip(t *testing.T) {
	onBench(t, Conditions{RTT: 150 * ms}, func(b *bench) {
		b.send(b.near, b.far, "ping")
		b.expect(b.far, "ping", 75*ms)
		b.send(b.far, b.near, "pong")
		time.Sleep(25 * ms) // the delay runs even while nobody reads
		b.expect(b.near, "pong", 50*ms)
	})
}

func TestSetLeavesPacketsInFlightAloneAndInOrder(t *testing.T) {
	onBench(t, Conditions{RTT: 200 * ms}, func(b *bench) {
		b.send(b.near, b.far, "slow")
		b.link.Set(Conditions{Duplicate: 1})
		b.send(b.near, b.far, "fast")
		b.expect(b.far, "slow", 100*ms)
		b.expect(b.far, "fast", 0)
		b.expect(b.far, "fast", 0)
	})
}

func TestAReorderedPacketIsOvertaken(t *testing.T) {
	onBench(t, Conditions{Reorder: 1}, func(b *bench) {
		b.send(b.near, b.far, "first")
		b.link.Set(Conditions{})
		b.send(b.near, b.far, "second")
		b.expect(b.far, "second", 0)
		b.expect(b.far, "first", reorderHold)
	})
}

func TestACutDropsEverythingBothWaysAndThenMends(t *testing.T) {
	onBench(t, Conditions{RTT: 100 * ms}, func(b *bench) {
		for _, ends := range [][2]net.PacketConn{{b.near, b.far}, {b.far, b.near}} {
			from, to := ends[0], ends[1]
			b.send(from, to, "in flight") // and nobody reads until the cut is over
			b.link.Cut(time.Second)
			time.Sleep(990 * ms)
			if left := b.link.CutFor(); left != 10*ms {
				b.t.Errorf("CutFor() = %v, want 10ms", left)
			}
			b.send(from, to, "during")
			time.Sleep(10 * ms)
			b.send(from, to, "after")
			b.expect(to, "after", 50*ms)
		}
	})
}

func TestOnePeersBacklogDoesNotDelayAnother(t *testing.T) {
	onBench(t, Conditions{Bandwidth: 8 * kilobit}, func(b *bench) {
		other := b.socket()
		b.send(b.near, b.far, string(make([]byte, 200)))
		b.send(b.near, other, "hello")
		b.expect(other, "hello", 5*ms)
	})
}

func TestAnOversizedDatagramIsLostWhole(t *testing.T) {
	onBench(t, Conditions{}, func(b *bench) {
		fits := string(make([]byte, mtu))
		b.send(b.far, b.near, fits+"!")
		b.send(b.far, b.near, fits)
		b.expect(b.near, fits, 0)
	})
}

func TestADeadlineInterruptsEveryReadAndCanBeLifted(t *testing.T) {
	onBench(t, Conditions{RTT: 4 * time.Second}, func(b *bench) {
		b.send(b.far, b.near, "late")
		var readers sync.WaitGroup
		for range 3 {
			readers.Go(func() {
				if _, _, err := b.near.ReadFrom(nil); !errors.Is(err, os.ErrDeadlineExceeded) {
					b.t.Errorf("ReadFrom: %v", err)
				}
			})
		}
		synctest.Wait()
		err := b.near.SetDeadline(time.Now().Add(time.Second))
		readers.Wait()
		if _, err := b.near.WriteTo(nil, b.far.LocalAddr()); !errors.Is(err, os.ErrDeadlineExceeded) {
			b.t.Errorf("WriteTo: %v", err)
		}
		if err := errors.Join(err, b.near.SetDeadline(time.Time{})); err != nil {
			b.t.Fatal(err)
		}
		b.expect(b.near, "late", time.Second)
	})
}

func TestCloseDeliversTheGoodbyeWithoutWaitingLong(t *testing.T) {
	for rtt, want := range map[time.Duration]time.Duration{0: 0, 100 * ms: 50 * ms, maxRTT: linger} {
		onBench(t, Conditions{RTT: rtt}, func(b *bench) {
			b.send(b.near, b.far, "goodbye")
			start := time.Now()
			if err := b.near.Close(); err != nil || time.Since(start) != want {
				b.t.Errorf("Close() = %v after %v, want nil after %v", err, time.Since(start), want)
			}
			b.expect(b.far, "goodbye", 0)
		})
	}
}

func TestCloseEndsAReadAndRefusesFurtherUse(t *testing.T) {
	onBench(t, Conditions{}, func(b *bench) {
		time.AfterFunc(time.Second, func() { b.near.Close() })
		_, _, readErr := b.near.ReadFrom(nil)
		_, writeErr := b.near.WriteTo(nil, b.far.LocalAddr())
		for i, err := range []error{readErr, writeErr, b.near.SetDeadline(time.Now()), b.near.Close()} {
			if !errors.Is(err, net.ErrClosed) {
				b.t.Errorf("call %d returned %v", i, err)
			}
		}
	})
}

// stuckSocket blocks every read and write until it is closed.
type stuckSocket struct {
	net.PacketConn
	closed chan struct{}
}

func (s stuckSocket) WriteTo([]byte, net.Addr) (int, error) {
	<-s.closed
	return 0, net.ErrClosed
}

func (s stuckSocket) ReadFrom([]byte) (int, net.Addr, error) {
	<-s.closed
	return 0, nil, net.ErrClosed
}

func (s stuckSocket) Close() error {
	close(s.closed)
	return nil
}

func TestAStuckSocketBlocksNeitherWriteNorCloseAndFillsNoMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(Conditions{}, 1).Wrap(stuckSocket{closed: make(chan struct{})}).(*conn)
		for range maxInFlight + 100 {
			if _, err := c.WriteTo([]byte("x"), &net.UDPAddr{}); err != nil {
				t.Fatal(err)
			}
		}
		synctest.Wait()
		if n := len(c.out.queue.packets); n > maxInFlight {
			t.Errorf("%d packets are queued", n)
		}
		start := time.Now()
		if err := c.Close(); err != nil || time.Since(start) > time.Second {
			t.Errorf("Close() = %v after %v", err, time.Since(start))
		}
	})
}

func BenchmarkPacketThroughPipe(b *testing.B) {
	p, data, peer := newPipe(New(Conditions{}, 1), 1), make([]byte, 1200), &net.UDPAddr{IP: net.IPv6loopback}
	b.ReportAllocs()
	for b.Loop() {
		p.send(data, peer)
		arrived, err := p.receive()
		if err != nil {
			b.Fatal(err)
		}
		arrived.release()
	}
}
