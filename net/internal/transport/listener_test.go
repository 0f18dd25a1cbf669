package transport

import (
	"context"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quic-go/quic-go"
)

// bareClient shakes hands and does nothing more.
func bareClient(t *testing.T, w *world) *quic.Conn {
	t.Helper()
	e := newEndpoint(w.clientOptions().Socket, nil)
	t.Cleanup(func() { check(t, e.close()) })
	o := handshake(t.Context(), e, must(net.ResolveUDPAddr("udp", simulatedHost)), time.Now().Add(answerTimeout))
	return must(o.conn, o.err)
}

func TestClientThatNeverSpeaksDelaysNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		l := w.listen()
		bareClient(t, w)
		mute := must(l.Accept(t.Context()))
		host, client := w.join(l)
		wantMessage(t, client, host, "hello")

		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := mute.Receive(ctx)
		wantIs(t, err, context.DeadlineExceeded)
	})
}

func TestClientHasOneStreamAndMustKeepIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		l := w.listen()
		client := bareClient(t, w)
		host := must(l.Accept(t.Context()))
		stream := must(client.OpenStream())
		if _, err := client.OpenStream(); err == nil {
			t.Error("a second stream was allowed")
		}
		must(client.OpenUniStream()) // for its departure
		if _, err := client.OpenUniStream(); err == nil {
			t.Error("a second one-way stream was allowed")
		}
		check(t, stream.Close())
		wantIs(t, ending(t, host), errStreamEnded)
	})
}

func TestClosingTheListenerTellsEveryClient(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		l := w.listen()
		host, accepted := w.join(l)
		waiting := dial(t, w.clientOptions())
		time.Sleep(w.rtt)
		check(t, l.Close())
		wantClosed(t, ending(t, accepted), shuttingDown.reason)
		wantClosed(t, ending(t, waiting), shuttingDown.reason)
		wantIs(t, ending(t, host), net.ErrClosed)
	})
}

func TestClosingTheListenerEndsAccept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		l := w.listen()
		time.AfterFunc(time.Second, func() { _ = l.Close() })
		for range 2 { // pending, then later
			_, err := l.Accept(t.Context())
			wantIs(t, err, net.ErrClosed)
		}
	})
}
