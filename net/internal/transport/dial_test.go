package transport

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quic-go/quic-go"

	"example.com/headstart/net/internal/identity"
)

func TestSilentAddressIsReportedWithinFiveSeconds(t *testing.T) {
	for _, address := range []string{"192.0.2.1:4567", "localhost:4567"} {
		synctest.Test(t, func(t *testing.T) {
			w := newWorld(t, usualRTT)
			options := w.clientOptions()
			options.Address = address
			start := time.Now()
			_, err := Dial(t.Context(), options)
			wantIs(t, err, ErrSilent)
			wantMention(t, err, "UDP port 4567")
			if waited := time.Since(start); waited >= 5*time.Second {
				t.Errorf("%s: reported after %v", address, waited)
			}
			_, _, err = options.Socket.ReadFrom(nil)
			wantIs(t, err, net.ErrClosed)
		})
	}
}

func TestDialUsuallySucceedsOnASlowLossyLink(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, 800*time.Millisecond)
		const tries = 100
		w.setLoss(0.2)
		joined := 0
		for range tries {
			l := w.listen()
			if client, err := Dial(t.Context(), w.clientOptions()); err == nil {
				ctx, cancel := context.WithTimeout(t.Context(), IdleTimeout)
				if _, err := l.Accept(ctx); err == nil {
					joined++
				}
				cancel()
				client.Close("")
			}
			check(t, l.Close())
		}
		if t.Logf("%d of %d joined", joined, tries); joined < tries*9/10 {
			t.Fail()
		}
	})
}

func TestDialStopsWithItsContextButTheConnDoesNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		l := w.listen()
		hasty, cancel := context.WithTimeout(t.Context(), w.rtt/4)
		defer cancel()
		_, err := Dial(hasty, w.clientOptions())
		wantIs(t, err, context.DeadlineExceeded)

		patient, cancel := context.WithCancel(t.Context())
		client := must(Dial(patient, w.clientOptions()))
		defer client.Close("")
		cancel()
		wantMessage(t, client, must(l.Accept(t.Context())), "hello")
	})
}

func TestTrustJudgesTheHostsKey(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		w.listen()
		refusal := errors.New("not the host I know")
		var shown []identity.Fingerprint
		options := w.clientOptions()
		options.Trust = func(f identity.Fingerprint, _ bool) error {
			shown = append(shown, f)
			return refusal
		}
		_, err := Dial(t.Context(), options)
		wantIs(t, err, refusal)
		if len(shown) != 1 || shown[0] != w.key.Fingerprint() {
			t.Errorf("Trust was shown %v, want %v once", shown, w.key.Fingerprint())
		}
	})
}

func TestTrustIsNotAskedAboutAKeyThatTheHostDoesNotHold(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		borrowed := must(w.key.Certificate())
		borrowed.PrivateKey = must(must(identity.NewKey()).Certificate()).PrivateKey
		socket := w.clientOptions().Socket
		defer socket.Close()
		impostor := must(quic.Listen(socket, hostTLS(func() *tls.Certificate { return &borrowed }), hostConfig()))
		defer impostor.Close()

		options := w.clientOptions()
		options.Address = socket.LocalAddr().String()
		options.Trust = func(identity.Fingerprint, bool) error {
			t.Error("Trust was called")
			return nil
		}
		_, err := Dial(t.Context(), options)
		wantMention(t, err, "invalid signature")
	})
}
