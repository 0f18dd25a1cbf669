//go:build !js

package transport

import (
	"bytes"
	"crypto/sha256"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quic-go/webtransport-go"

	"example.com/headstart/net/internal/identity"
)

// onTheWeb runs a test with a host that lets browsers in.
func onTheWeb(t *testing.T, rtt time.Duration, test func(*world, *Listener)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, rtt)
		test(w, w.listenForBrowsers(nil))
	})
}

func TestBrowserHasBothLanesAtTheirFullSize(t *testing.T) {
	onTheWeb(t, usualRTT, func(w *world, l *Listener) {
		t := w.t
		host, b := w.browse(l)
		page := b.play()
		wantMessage(t, page, host, strings.Repeat("c", MaxClientMessage))
		wantMessage(t, host, page, strings.Repeat("h", MaxHostMessage))
		for from, to := range map[*Conn]*Conn{host: page, page: host} {
			full := bytes.Repeat([]byte{7}, MaxDatagram)
			if from.Post(full); !bytes.Equal(must(to.ReceiveDatagram(t.Context())), full) {
				t.Error("a full datagram was changed on its way")
			}
		}
		if path := host.Path(); (path.RTT-w.rtt).Abs() > w.rtt/4 || path.Window < 2*MaxDatagram {
			t.Errorf("path = %+v, on a link of %v", path, w.rtt)
		}
	})
}

func TestBrowsersDatagramsStayFreshUnderCongestion(t *testing.T) {
	onTheWeb(t, 200*time.Millisecond, func(w *world, l *Listener) {
		t := w.t
		host, b := w.browse(l)
		wantFresh(t, w, host, b.play())
	})
}

func TestReasonForAClosePassesEitherWayThoughItsFirstPacketIsLost(t *testing.T) {
	onTheWeb(t, usualRTT, func(w *world, l *Listener) {
		t := w.t
		for _, hostCloses := range []bool{true, false} {
			closer, b := w.browse(l)
			other := b.play()
			if wantMessage(t, other, closer, "hello"); !hostCloses {
				closer, other = other, closer
			}
			w.setLoss(1)
			start := time.Now()
			if closer.Close("good\nbye"); time.Since(start) != 0 {
				t.Errorf("Close waited %v for the peer", time.Since(start))
			}
			time.Sleep(w.rtt)
			w.setLoss(0)
			wantClosed(t, ending(t, other), "good bye")
		}
	})
}

func TestBrowsersReasonCountsThoughItsStreamEndsFirst(t *testing.T) {
	onTheWeb(t, usualRTT, func(w *world, l *Listener) {
		t := w.t
		host, b := w.browse(l)
		session := must(b.open(ownPage, webPath))
		stream := must(session.OpenStream())
		must(stream.Write(padding[:]))
		check(t, stream.Close())
		time.AfterFunc(w.rtt, func() { _ = session.CloseWithError(0, "bye") })
		wantClosed(t, ending(t, host), "bye")
	})
}

func TestACloseCodePassesEitherWayOnEitherCarrier(t *testing.T) {
	onTheWeb(t, usualRTT, func(w *world, l *Listener) {
		browse := func(l *Listener) (host, page *Conn) {
			host, b := w.browse(l)
			return host, b.play()
		}
		for _, connect := range []func(*Listener) (*Conn, *Conn){w.join, browse} {
			const hostsOwn CloseCode = 1<<16 + 5
			for _, code := range []CloseCode{Farewell, hostsOwn} {
				other, closer := connect(l)
				if wantMessage(w.t, closer, other, "hello"); code == hostsOwn {
					closer, other = other, closer
				}
				closer.CloseWith(code, "any words")
				if err := ending(w.t, other); !ClosedWith(err, code) {
					w.t.Errorf("error = %#v, want the code %d", err, code)
				}
			}
		}
	})
}

func TestBrowserIsToldTheThreeLimitsThatSafariWantsAndCanPlayUnderThem(t *testing.T) {
	onTheWeb(t, usualRTT, func(w *world, l *Listener) {
		t := w.t
		w.browserLimits = &webtransport.Config{MaxIncomingStreams: 1, MaxIncomingUniStreams: 1, MaxIncomingData: 1 << 16}
		host, b := w.browse(l)
		page := b.play()
		for name, id := range map[string]uint64{"data": 0x2b61, "one-way streams": 0x2b64, "two-way streams": 0x2b65} {
			if host.session.(*webSession).server.H3.AdditionalSettings[id] == 0 {
				t.Errorf("no limit on %s is stated", name)
			}
		}
		for range 2 * hostReceiveWindow / MaxClientMessage {
			wantMessage(t, page, host, strings.Repeat("c", MaxClientMessage))
		}
		wantMessage(t, host, page, strings.Repeat("h", 1<<18))
		host.Close("bye")
		wantClosed(t, ending(t, page), "bye")
	})
}

func TestLastWordsOnTheStreamEndTheSession(t *testing.T) {
	onTheWeb(t, usualRTT, func(w *world, l *Listener) {
		t := w.t
		host, b := w.browse(l)
		session := must(b.open(ownPage, webPath))
		must(must(session.OpenStream()).Write(closingFrames(closeFrame{Farewell, "good\nbye"})))
		err := ending(t, host)
		if wantClosed(t, err, "good bye"); !ClosedWith(err, Farewell) {
			t.Errorf("error = %#v, want a farewell", err)
		}
		if time.Sleep(w.rtt); session.Context().Err() == nil {
			t.Error("the host has not hung up")
		}
	})
}

func TestBrowserRefusedBeforeItsSessionOpensLearnsWhy(t *testing.T) {
	onTheWeb(t, usualRTT, func(w *world, l *Listener) {
		t := w.t
		host, b := w.browse(l)
		host.Close("full")
		wantClosed(t, ending(t, b.play()), "full")
	})
}

func TestClosingTheListenerTellsABrowser(t *testing.T) {
	onTheWeb(t, usualRTT, func(w *world, l *Listener) {
		t := w.t
		_, b := w.browse(l)
		page := b.play()
		check(t, l.Close())
		wantClosed(t, ending(t, page), shuttingDown.reason)
	})
}

func TestAnyRequestButTheOwnPagesOneSessionEndsTheConnection(t *testing.T) {
	opening := func(origin, path string) func(browser) bool {
		return func(b browser) bool { _, err := b.open(origin, path); return err == nil }
	}
	for name, c := range map[string]struct {
		granted func(browser) bool
		want    error
	}{
		"another origin":   {opening("http://example.com:8080", webPath), ErrForeignPage},
		"no origin":        {opening("", webPath), ErrForeignPage},
		"another path":     {opening(ownPage, "/"), ErrNotPlaying},
		"a second request": {func(b browser) bool { must(b.open(ownPage, webPath)); return get(b) }, ErrNotPlaying},
		"a plain request":  {get, ErrNotPlaying},
	} {
		t.Run(name, func(t *testing.T) {
			onTheWeb(t, usualRTT, func(w *world, l *Listener) {
				t := w.t
				host, b := w.browse(l)
				if c.granted(b) {
					t.Error("it was granted")
				}
				wantIs(t, ending(t, host), c.want)
				if time.Sleep(lingerTime + w.rtt); b.conn.Context().Err() == nil {
					t.Error("the connection is still open")
				}
			})
		})
	}
}

func get(b browser) (granted bool) {
	response, err := b.RoundTrip(must(http.NewRequest(http.MethodGet, "https://"+simulatedHost+webPath, nil)))
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}

func TestBrowserHasOneStreamBesideItsSession(t *testing.T) {
	onTheWeb(t, usualRTT, func(w *world, l *Listener) {
		t := w.t
		_, b := w.browse(l)
		session := must(b.open(ownPage, webPath))
		must(session.OpenStream())
		if _, err := session.OpenStream(); err == nil {
			t.Error("a second stream was allowed")
		}
	})
}

func TestOnlySoManyClosedConnectionsLinger(t *testing.T) {
	onTheWeb(t, 0, func(w *world, l *Listener) {
		t := w.t
		l.web.lingering = make(chan struct{}, 2)
		var open []bool
		for range 3 {
			host, b := w.browse(l)
			host.Close("full")
			time.Sleep(lingerTime / 10)
			open = append(open, b.conn.Context().Err() == nil)
		}
		if !slices.Equal(open, []bool{true, true, false}) {
			t.Errorf("still open: %v, want the first two", open)
		}
	})
}

func TestBrowsersCertificateRenewsWhileANativeClientSeesOneKey(t *testing.T) {
	onTheWeb(t, usualRTT, func(w *world, l *Listener) {
		t := w.t
		first := must(l.BrowserHashes())
		for range 10 {
			hashes := must(l.BrowserHashes())
			time.Sleep(5 * 24 * time.Hour)
			b := must(w.tryBrowser(hashes))
			host := must(l.Accept(t.Context()))
			wantMessage(t, b.play(), host, "hello")
			host.Close("")

			options := w.clientOptions()
			options.Trust = func(f identity.Fingerprint, _ bool) error {
				if f != w.key.Fingerprint() {
					t.Errorf("a native client was shown the key %v", f)
				}
				return nil
			}
			native := dial(t, options)
			host = must(l.Accept(t.Context()))
			wantMessage(t, native, host, "hello")
			host.Close("")
		}
		if _, err := w.tryBrowser(first); err == nil {
			t.Error("the hashes of seven weeks ago still hold")
		}
	})
}

func TestBrowserIsShownAGivenCertificateAndNeedsNoHash(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, given := newWorld(t, usualRTT), must(must(identity.NewKey()).Certificate())
		if hashes := must(w.listenForBrowsers(&given).BrowserHashes()); len(hashes) != 0 {
			t.Errorf("there are %d hashes", len(hashes))
		}
		_, err := w.tryBrowser([]identity.CertificateHash{sha256.Sum256(given.Certificate[0])})
		check(t, err)
	})
}

func TestHostWithNoPageDoesNotSpeakToBrowsers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, usualRTT)
		_, err := w.tryBrowser(must(w.listen().BrowserHashes()))
		wantMention(t, err, "no application protocol")
	})
}
