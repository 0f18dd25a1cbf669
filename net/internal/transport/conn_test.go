package transport

import (
	"context"
	"net"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestMessagesArriveOnceAndInOrderDespiteLoss(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		host, client := w.join(w.listen())
		w.setLoss(0.1)
		message := func(i int) string { return strings.Repeat(strconv.Itoa(i), i+1) }
		for i := range 200 {
			check(t, client.Send([]byte(message(i))))
		}
		for i := range 200 {
			if got := must(host.Receive(t.Context())); string(got) != message(i) {
				t.Fatalf("message %d = %q", i, got)
			}
		}
	})
}

func TestSendTakesMessagesUpToTheLimitAndNoOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		host, client := w.join(w.listen())
		wantMention(t, client.Send(nil), "0 bytes")
		wantMention(t, client.Send(make([]byte, MaxClientMessage+1)), "4097 bytes")
		wantMention(t, host.Send(make([]byte, MaxHostMessage+1)), "4194305 bytes")
		wantMessage(t, client, host, strings.Repeat("c", MaxClientMessage))
		wantMessage(t, host, client, strings.Repeat("h", MaxHostMessage))
	})
}

func TestHostDisconnectsAClientThatSendsTooLongAMessage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		host, client := w.join(w.listen())
		client.outgoing.add(make([]byte, MaxClientMessage+1))
		const reason = "a message of 4097 bytes is over the limit of 4096"
		_, err := host.Receive(t.Context())
		wantMention(t, err, reason)
		wantClosed(t, ending(t, client), reason)
	})
}

func TestReceiveThatGivesUpLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		host, client := w.join(w.listen())
		wantMessage(t, client, host, "hello")
		const size = 1 << 20 // several round trips' worth
		check(t, host.Send(make([]byte, size)))
		ctx, cancel := context.WithTimeout(t.Context(), w.rtt)
		defer cancel()
		_, err := client.Receive(ctx)
		wantIs(t, err, context.DeadlineExceeded)
		_, err = client.ReceiveDatagram(ctx)
		wantIs(t, err, context.DeadlineExceeded)
		if got := must(client.Receive(t.Context())); len(got) != size {
			t.Errorf("received %d bytes, want %d", len(got), size)
		}
	})
}

func TestPeerThatNeverReadsIsDisconnected(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		host, client := w.join(w.listen())
		wantMessage(t, client, host, "hello")
		message := make([]byte, 1<<10)
		var err error
		for sent := 0; err == nil && sent < 2<<20; sent += len(message) {
			err = host.Send(message)
			if unsent := host.Unsent(); unsent > maxUnsent+2*len(message) {
				t.Fatalf("%d bytes are waiting", unsent)
			}
			time.Sleep(tick / 4)
		}
		if wantIs(t, err, ErrNotReading); err != nil {
			wantClosed(t, ending(t, client), ErrNotReading.Error())
		}
	})
}

func TestCloseTellsThePeerWhy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		l := w.listen()
		host, client := w.join(l)
		otherHost, otherClient := w.join(l)
		for closer, peer := range map[*Conn]*Conn{host: client, otherClient: otherHost} {
			closer.Close("good game")
			closer.Close("second thoughts")
			_, err := peer.Receive(t.Context())
			wantClosed(t, err, "good game")
			wantClosed(t, ending(t, peer), "good game")
			wantClosed(t, peer.Send([]byte("wait")), "good game")
			wantIs(t, ending(t, closer), net.ErrClosed)
			wantIs(t, closer.Send([]byte("wait")), net.ErrClosed)
		}
	})
}

func TestPeersReasonIsMadePrintableAndShort(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		host, client := w.join(w.listen())
		host.session.close(closeFrame{reason: "a\n\x1b[J\u202eb" + strings.Repeat("界", 300)})
		wantClosed(t, ending(t, client), "a  [J b"+strings.Repeat("界", 168))
	})
}

func TestQuietConnectionStaysOpen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		host, client := w.join(w.listen())
		time.Sleep(10 * IdleTimeout)
		wantMessage(t, client, host, "still there?")
		wantMessage(t, host, client, "yes")
	})
}

func TestVanishedPeerIsReportedAsSilent(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		host, client := w.join(w.listen())
		w.setLoss(1)
		start := time.Now()
		wantIs(t, ending(t, client), ErrSilent)
		wantIs(t, ending(t, host), ErrSilent)
		if waited := time.Since(start); (waited - IdleTimeout).Abs() > 2*keepAlivePeriod {
			t.Errorf("noticed after %v, want about %v", waited, IdleTimeout)
		}
	})
}

func TestEvenAQuietClientSoonLearnsOfARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		l := w.listen()
		_, client := w.join(l)
		time.Sleep(time.Minute)
		w.setLoss(1) // a crash says no goodbye
		check(t, l.Close())
		w.setLoss(0)

		l = w.listen()
		start := time.Now()
		wantIs(t, ending(t, client), ErrRestarted)
		if waited := time.Since(start); waited > keepAlivePeriod+2*w.rtt {
			t.Errorf("noticed after %v", waited)
		}
		host, client := w.join(l)
		wantMessage(t, client, host, "back again")
	})
}
