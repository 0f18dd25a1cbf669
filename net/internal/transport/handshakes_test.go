package transport

import (
	"context"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quic-go/quic-go"
)

func TestOnlyARushOfHandshakesMustProveTheirAddresses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		l := w.listen()
		roundTrips := func() int {
			began := time.Now()
			dial(t, w.clientOptions())
			defer func() { must(l.Accept(t.Context())) }()
			return int(time.Since(began) / w.rtt)
		}
		for range maxUnverified {
			l.handshakes.mustVerify(nil)
		}
		rush := roundTrips()
		time.Sleep(time.Second)
		if calm := roundTrips(); calm != 1 || rush != 2 {
			t.Errorf("a handshake takes %d round trips, and %d in a rush; want 1 and 2", calm, rush)
		}
		if l.handshakes.pending != 0 || len(l.handshakes.each) != 0 {
			t.Errorf("%d accepted connections still count as handshakes", l.handshakes.pending)
		}
	})
}

// crowd begins so many handshakes from an address, and returns how many were let through.
func crowd(ctx context.Context, g *handshakeLimiter, n int, ip string, proven bool) (begun int) {
	for range n {
		if _, err := g.begin(ctx, &quic.ClientInfo{RemoteAddr: &net.UDPAddr{IP: net.ParseIP(ip)}, AddrVerified: proven}); err == nil {
			begun++
		}
	}
	return begun
}

func TestHandshakesThatNeverFinishAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var handshakes handshakeLimiter
		ctx, giveUp := context.WithCancel(t.Context())
		for _, c := range []struct {
			ip          string
			proven      bool
			tries, want int
		}{
			{"192.0.2.2", false, maxUnverified, maxUnverified}, // forged, so they are not held against its owner
			{"192.0.2.2", true, 100, maxHandshakesEach},
			{"2001:db8::1", true, 100, maxHandshakesEach},
			{"2001:db8::2", true, 1, 0},
			{"127.0.0.1", true, maxHandshakes, maxHandshakes - maxUnverified - 2*maxHandshakesEach},
		} {
			if got := crowd(ctx, &handshakes, c.tries, c.ip, c.proven); got != c.want {
				t.Errorf("%+v: %d began", c, got)
			}
			if !handshakes.mustVerify(nil) {
				t.Errorf("%+v: the next is taken on trust", c)
			}
		}
		giveUp()
		synctest.Wait()
		if handshakes.mustVerify(nil) || len(handshakes.each) != 0 {
			t.Errorf("%d handshakes that have ended still count", handshakes.pending)
		}
	})
}

func TestAHandshakePastTheLimitIsRefusedInWords(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		l := w.listen()
		crowd(t.Context(), &l.handshakes, maxHandshakes, "127.0.0.1", true)
		_, err := Dial(t.Context(), w.clientOptions())
		if wantMention(t, err, "too many newcomers"); l.Refused() == 0 {
			t.Error("the refusal was not counted")
		}
	})
}

func TestAHandshakeThatIsAbandonedStopsCounting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		l := w.listen()
		time.AfterFunc(w.rtt/4, func() { w.setLoss(1) })
		_, err := Dial(t.Context(), w.clientOptions())
		wantIs(t, err, ErrSilent)
		for _, want := range []int{1, 0} {
			l.handshakes.mu.Lock()
			if l.handshakes.pending != want {
				t.Errorf("%d handshakes are under way, want %d", l.handshakes.pending, want)
			}
			l.handshakes.mu.Unlock()
			time.Sleep(2 * IdleTimeout)
		}
	})
}
