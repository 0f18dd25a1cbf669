package endtoend

import (
	"context"
	"crypto/tls"
	"encoding/binary"
	"io"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	"github.com/quic-go/webtransport-go"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/nettest/rig"
	"example.com/headstart/predict"
)

const ownPage = "http://192.0.2.1:8080"

func withPage(o *options) {
	o.AllowPage = func(origin, _ string) bool { return origin == ownPage }
}

// browser is an HTTP/3 connection to the host.
type browser struct {
	*quic.Conn
	t *testing.T
}

func (m *match) browse(ip net.IP) browser {
	m.t.Helper()
	endpoint := &quic.Transport{Conn: m.network.SocketAt(ip)}
	m.t.Cleanup(func() { _, _ = endpoint.Close(), endpoint.Conn.Close() })
	conn, err := endpoint.Dial(m.t.Context(), rig.HostAddress, &tls.Config{NextProtos: []string{http3.NextProtoH3}, InsecureSkipVerify: true},
		&quic.Config{
			InitialPacketSize: 1200, DisablePathMTUDiscovery: true,
			EnableDatagrams: true, EnableStreamResetPartialDelivery: true, RequireStreamCreditRelease: true,
		})
	check(m.t, err)
	synctest.Wait()
	return browser{conn, m.t}
}

func (b browser) open(origin string) (*webtransport.Session, error) {
	b.t.Helper()
	web, err := new(webtransport.Transport).NewClientConn(b.Conn)
	check(b.t, err)
	_, session, err := web.Dial(b.t.Context(), "https://"+rig.HostAddress.String()+"/play", http.Header{"Origin": {origin}})
	return session, err
}

// greet opens a session and says hello. It returns the start of the match, or why there is none.
func (b browser) greet() (*webtransport.Session, *wire.Start, error) {
	b.t.Helper()
	session, err := b.open(ownPage)
	check(b.t, err)
	stream, err := session.OpenStream()
	check(b.t, err)
	hello := new(wire.Codec).Encode(&wire.Hello{Protocol: rules.Protocol, Name: "Bo"})
	_, err = stream.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(hello))), hello...))
	check(b.t, err)
	for {
		var length uint32
		if err := binary.Read(stream, binary.BigEndian, &length); err != nil {
			return nil, nil, err
		}
		message, err := io.ReadAll(io.LimitReader(stream, int64(length)))
		check(b.t, err)
		var notice wire.Notice
		if check(b.t, new(wire.Codec).Decode(message, &notice)); notice.Start != nil {
			return session, notice.Start, nil
		}
	}
}

func TestABrowserAndANativeClientShareAMatch(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, withPage)
		ada := m.join(person("Ada"))
		bo, start, err := m.browse(rig.Elsewhere).greet()
		check(t, err)

		to := predict.Vec{X: 30, Y: 30}
		given := encoded(0, order{Verb: move, Pawns: span(2, 2), To: to})
		check(t, bo.SendDatagram(new(wire.Codec).Encode(&wire.Input{Match: start.Match, Seq: 1, First: 1, Orders: []wire.Order{given}})))
		for snapshot := new(wire.Snapshot); snapshot.Echo != 1; {
			datagram, err := bo.ReceiveDatagram(t.Context())
			check(t, err)
			check(t, new(wire.Codec).Decode(datagram, snapshot))
		}
		m.await("Ada to see Bo's unit arrive", 20*time.Second, func() bool { return ada.find(2).Pos == to })
		m.run(time.Second)
		equal(t, "the other player", ada.view.Seats[1].Name, "Bo")

		check(t, bo.CloseWithError(webtransport.SessionErrorCode(transport.Farewell), "any words"))
		m.run(time.Second)
		equal(t, "a seat given up is kept", ada.view.Seats[1].Away, false)
		m.log.Want(t, "client left", "Bo", "any words")
	})
}

func TestAnotherSitesPageIsRefused(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, withPage)
		_, err := m.browse(rig.Home).open("https://example.com")
		wantError(t, err, "403")
		m.wantRefusals("origin", 1)
		m.log.Want(t, "client refused", "own page", "example.com")
	})
}

// Firefox opens a spare connection just before the one that it uses.
func TestABrowsersSpareConnectionTakesNoPlaceAndIsNoRefusal(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, withPage, limited(8, 1, 1))
		spare, began := m.browse(rig.Home), time.Now()
		_, _, err := m.browse(rig.Home).greet()
		check(t, err)

		<-spare.Context().Done()
		wantError(t, context.Cause(spare.Context()), "no session")
		between(t, "its time on the host", time.Since(began), 0, 12*time.Second)
		m.wantRefusals("protocol", 0)
		equal(t, "a refusal is logged", rig.Mentions(m.log.String(), "refused"), false)
		_, _, err = m.browse(rig.Home).greet()
		wantError(t, err, "at most 1 clients from one address")
	})
}

func TestTheWordsOfAFarewellDoNotFreeASeat(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t)
		ada := m.join(person("Ada"))
		bo, _ := m.joinBare()
		bo.Close("the player left")
		m.run(2 * time.Second)
		equal(t, "the seat is kept", ada.view.Seats[1].Away, true)
	})
}

func TestABrowserPlaysThroughANarrowHop(t *testing.T) {
	for family, hop := range rig.NarrowHops {
		t.Run(family, func(t *testing.T) {
			synctest.Test(parallel(t), func(t *testing.T) {
				m := newMatch(t, withPage, withCrowd)
				m.network.MaxPayload.Store(hop.Payload)
				session, start, err := m.browse(hop.IP).greet()
				check(t, err)
				given := encoded(0, order{Verb: move, Pawns: span(1, 1000), To: predict.Vec{X: 90, Y: 90}})
				check(t, session.SendDatagram(new(wire.Codec).Encode(&wire.Input{Match: start.Match, Seq: 1, First: 1, Orders: []wire.Order{given}})))

				largest := 0
				for range 60 {
					datagram, err := session.ReceiveDatagram(t.Context())
					check(t, err)
					largest = max(largest, len(datagram))
				}
				between(t, "the largest snapshot", largest, transport.MaxDatagram-wire.SnapshotOverhead, transport.MaxDatagram)
				equal(t, "packets too large for the hop", m.network.TooLarge.Load(), 0)
			})
		})
	}
}
