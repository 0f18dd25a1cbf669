package transport

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"example.com/headstart/net/internal/identity"
	"example.com/headstart/net/link"
)

var pupil = netip.MustParseAddrPort("198.51.100.7:5000")

func anyHost([]*x509.Certificate) error { return nil }

// tapped is a stream that keeps a copy of what passes.
type tapped struct {
	net.Conn
	mu   sync.Mutex
	seen []byte
}

func (t *tapped) Write(b []byte) (int, error) {
	t.mu.Lock()
	t.seen = append(t.seen, b...)
	t.mu.Unlock()
	return t.Conn.Write(b)
}

// tunnelOver returns both ends of a tunnel over a link. It must be called inside a synctest bubble.
func tunnelOver(t *testing.T, over *link.Link) (host, client *Conn, wire *tapped) {
	t.Helper()
	l := newWorld(t, 0).listen()
	near, far := net.Pipe()
	wire = &tapped{Conn: near}
	accepted := make(chan *Conn)
	go func() { accepted <- must(l.Tunnel(t.Context(), far, pupil)) }()
	client = must(enterTunnel(t.Context(), wire, DialOptions{WrapStream: over.WrapStream}, anyHost))
	t.Cleanup(func() { client.Close(""); time.Sleep(2 * closeWait) })
	return <-accepted, client, wire
}

func linkOf(c link.Conditions) *link.Link { return link.New(c, 1) }

func TestATunnelCarriesAllThatQUICDoesAndShowsNoneOfIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host, client, wire := tunnelOver(t, linkOf(link.Conditions{RTT: usualRTT, Loss: 0.1}))
		wantMessage(t, client, host, "my password is swordfish")
		wantMessage(t, host, client, strings.Repeat("map ", 200_000))
		client.Post([]byte("an order"))
		if got := must(host.ReceiveDatagram(t.Context())); string(got) != "an order" {
			t.Errorf("the datagram is %q", got)
		}
		if from := Origin(host.RemoteAddr()); from.Addr() != pupil.Addr() || !host.WebSocket() {
			t.Errorf("the client is taken to be at %v", from)
		}
		time.Sleep(3 * IdleTimeout)
		client.CloseWith(Farewell, "goodbye")
		if err := ending(t, host); !ClosedWith(err, Farewell) {
			t.Errorf("the host's end ends with %v", err)
		}
		if bytes.Contains(wire.seen, []byte("swordfish")) || bytes.Contains(wire.seen, []byte("an order")) {
			t.Error("the stream is in the clear")
		}
	})
}

func TestATunnelMeasuresItsRoundTrip(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host, _, _ := tunnelOver(t, linkOf(link.Conditions{RTT: usualRTT}))
		for range 60 {
			host.Post([]byte("a snapshot"))
			time.Sleep(time.Second / 30)
		}
		if got := host.Path().RTT; (got - usualRTT).Abs() > time.Millisecond {
			t.Errorf("the round trip is %v", got)
		}
	})
}

// ages has a host send stamped snapshots of a size, or of what its window allows if that is less, and returns how old each is on arrival.
func ages(t *testing.T, host, client *Conn, size int, length time.Duration) (sorted []time.Duration) {
	t.Helper()
	ctx, stop := context.WithTimeout(t.Context(), length)
	defer stop()
	began := time.Now()
	go func() {
		for ; ctx.Err() == nil; time.Sleep(time.Second / 30) {
			host.Post(binary.BigEndian.AppendUint64(make([]byte, size-8), uint64(time.Since(began))))
		}
	}()
	for {
		datagram, err := client.ReceiveDatagram(ctx)
		if err != nil {
			time.Sleep(time.Second / 30)
			return slices.Sorted(slices.Values(sorted))
		}
		sorted = append(sorted, time.Since(began)-time.Duration(binary.BigEndian.Uint64(datagram[size-8:])))
	}
}

func TestSnapshotsDoNotPileUpBehindALinkThatIsTooNarrow(t *testing.T) {
	for _, rtt := range []time.Duration{10 * time.Millisecond, usualRTT, 4 * usualRTT} {
		synctest.Test(t, func(t *testing.T) {
			// It carries 10 kB a second, and is offered 30. Unchecked, the last would be three minutes old.
			host, client, _ := tunnelOver(t, linkOf(link.Conditions{RTT: rtt, Bandwidth: 80_000}))
			ages(t, host, client, 1000, 5*time.Second)
			got := ages(t, host, client, 1000, 90*time.Second)
			if worst := got[len(got)*99/100]; worst > rtt/2+500*time.Millisecond || len(got) < 500 {
				t.Errorf("at a round trip of %v, %d snapshots came, and one in a hundred was %v old", rtt, len(got), worst)
			}
		})
	}
}

func TestAnOutageLeavesFewStaleSnapshotsToDeliver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		over := linkOf(link.Conditions{RTT: usualRTT})
		host, client, _ := tunnelOver(t, over)
		time.AfterFunc(2*time.Second, func() { over.Cut(10 * time.Second) })
		got := ages(t, host, client, 100, 15*time.Second)
		if stale := len(got) - slices.IndexFunc(got, func(age time.Duration) bool { return age > time.Second }); stale > 16 || len(got) < 140 {
			t.Errorf("%d of %d snapshots were stale", stale, len(got))
		}
	})
}

func TestALongMessageHoldsSnapshotsUpOnlyALittle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host, client, _ := tunnelOver(t, linkOf(link.Conditions{RTT: usualRTT, Bandwidth: 1_000_000}))
		check(t, host.Send(make([]byte, 2<<20)))
		got := ages(t, host, client, 200, 40*time.Second)
		if median := got[len(got)/2]; median > usualRTT/2+100*time.Millisecond || len(got) < 1100 {
			t.Errorf("%d snapshots came, at a median age of %v", len(got), median)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := client.Receive(ctx)
		check(t, err)
	})
}

func TestATunnelThatGoesSilentOrIsCutIsWorthDiallingAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		over := linkOf(link.Conditions{RTT: usualRTT})
		host, client, _ := tunnelOver(t, over)
		over.Cut(time.Hour)
		wantIs(t, ending(t, host), ErrSilent)
		wantIs(t, ending(t, client), ErrSilent)

		_, client, wire := tunnelOver(t, linkOf(link.Conditions{}))
		check(t, wire.Close())
		wantIs(t, ending(t, client), ErrSilent)
	})
}

func TestAClientThatReadsNothingStaysConnectedUntilTooMuchWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host, _, _ := tunnelOver(t, linkOf(link.Conditions{RTT: usualRTT}))
		var err error
		sent := 0
		for ; err == nil; time.Sleep(100 * time.Millisecond) {
			err, sent = host.Send(make([]byte, 4000)), sent+4000
		}
		if wantIs(t, err, ErrNotReading); sent < clientReceiveWindow || sent > clientReceiveWindow+2*maxUnsent {
			t.Errorf("it was given up after %d bytes", sent)
		}
	})
}

// Whatever a client puts in a tunnel, the host holds no more of it than on QUIC, and ends the connection or goes on.
func FuzzTunnel(f *testing.F) {
	f.Add(appendRecord(appendRecord(nil, streamRecord, appendFrame(nil, []byte("hello"))), ackRecord, []byte{3, 0, 0}))
	f.Add(bytes.Repeat(appendRecord(nil, streamRecord, bytes.Repeat(appendFrame(nil, []byte("unread")), 200)), 12))
	f.Add(appendRecord(nil, closeRecord, []byte("\x00\x00\x00\x01\x1b[2J")))
	f.Fuzz(func(t *testing.T, records []byte) {
		synctest.Test(t, func(t *testing.T) {
			l := newWorld(t, 0).listen()
			near, far := net.Pipe()
			client := tls.Client(near, clientTLS())
			go func() {
				defer near.Close()
				go io.Copy(io.Discard, client) //nolint:errcheck // it ends with the pipe
				_, _ = client.Write(records)
				time.Sleep(time.Second)
			}()
			host := must(l.Tunnel(t.Context(), far, pupil))
			if err := ending(t, host); err != nil && err.Error() != printable(err.Error()) && len(err.Error()) <= maxReason {
				t.Errorf("the error is %q", err)
			}
			host.Close("")
			if held := host.session.(*tunnel).unread.Len(); held > hostReceiveWindow {
				t.Errorf("the host holds %d bytes", held)
			}
			time.Sleep(2 * closeWait)
		})
	})
}

func TestAWebSocketIsTriedOnlyWhenUDPDoesNotGetThrough(t *testing.T) {
	const never = time.Hour
	errWrongKey := errors.New("the wrong key")
	cases := map[string]struct {
		carrier     Carrier
		udp, socket time.Duration // that each takes
		distrusted  bool
		want        string
		within      time.Duration
	}{
		"UDP works":               {udp: 900 * time.Millisecond, want: "UDP", within: 900 * time.Millisecond},
		"UDP is slow but first":   {udp: 1500 * time.Millisecond, socket: time.Second, want: "UDP", within: 1500 * time.Millisecond},
		"UDP is blocked":          {udp: never, socket: 450 * time.Millisecond, want: "WebSocket", within: 1450 * time.Millisecond},
		"it was blocked before":   {carrier: Either, udp: never, socket: 450 * time.Millisecond, want: "WebSocket", within: 450 * time.Millisecond},
		"it is blocked no longer": {carrier: Either, udp: 150 * time.Millisecond, socket: 450 * time.Millisecond, want: "UDP", within: 150 * time.Millisecond},
		"it is not wanted":        {carrier: OnlyWebSocket, socket: time.Second, want: "WebSocket", within: time.Second},
		"the host is not trusted": {distrusted: true},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				names := map[*Conn]string{nil: ""}
				after := func(d time.Duration, name string) way {
					conn := new(Conn)
					names[conn] = name
					return func(ctx context.Context, trust func(identity.Fingerprint, bool) error) (*Conn, error) {
						select {
						case <-time.After(d):
						case <-ctx.Done():
							return nil, ctx.Err()
						}
						if err := trust(identity.Fingerprint{}, false); err != nil {
							return nil, err
						}
						return conn, nil
					}
				}
				asked, began := 0, time.Now()
				options := DialOptions{Carrier: c.carrier, Trust: func(identity.Fingerprint, bool) error {
					asked++
					return map[bool]error{true: errWrongKey}[c.distrusted]
				}}
				conn, err, _ := either(t.Context(), options, after(c.udp, "UDP"), after(c.socket, "WebSocket"))
				if names[conn] != c.want || time.Since(began) != c.within || asked != 1 || c.distrusted != errors.Is(err, errWrongKey) {
					t.Errorf("it took %q after %v, asked about %d keys, and has the error %v", names[conn], time.Since(began), asked, err)
				}
			})
		})
	}
}
