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

	"example.com/headstart/game"
	"example.com/headstart/game/online"
	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
)

const ownPage = "http://192.0.2.1:8080"

func withPage(o *online.HostOptions) {
	o.AllowPage = func(origin, _ string) bool { return origin == ownPage }
}

// browser is an HTTP/3 connection to the host.
type browser struct {
	*quic.Conn
	t *testing.T
}

func (m *match) browse(ip net.IP) browser {
	m.t.Helper()
	endpoint := &quic.Transport{Conn: m.network.socketAt(ip)}
	m.t.Cleanup(func() { _, _ = endpoint.Close(), endpoint.Conn.Close() })
	conn, err := endpoint.Dial(m.t.Context(), hostAddress, &tls.Config{NextProtos: []string{http3.NextProtoH3}, InsecureSkipVerify: true},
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
	_, session, err := web.Dial(b.t.Context(), "https://"+hostAddress.String()+"/play", http.Header{"Origin": {origin}})
	return session, err
}

// greet opens a session and says hello. It returns the start of the match, or why there is none.
func (b browser) greet() (*webtransport.Session, *wire.Start, error) {
	b.t.Helper()
	session, err := b.open(ownPage)
	check(b.t, err)
	stream, err := session.OpenStream()
	check(b.t, err)
	hello := new(wire.Codec).Encode(&wire.Hello{Protocol: rts.Protocol, Name: "Bo"})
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
		m := newMatch(t, pair, withPage)
		ada := m.join(person("Ada"))
		bo, start, err := m.browse(elsewhere).greet()
		check(t, err)

		to := game.At(30, 30)
		order := encoded(0, game.Order{Verb: game.Move, Units: []game.UnitID{2}, To: to})
		check(t, bo.SendDatagram(new(wire.Codec).Encode(&wire.Input{Match: start.Match, Seq: 1, First: 1, Orders: []wire.Order{order}})))
		for snapshot := new(wire.Snapshot); snapshot.Echo != 1; {
			datagram, err := bo.ReceiveDatagram(t.Context())
			check(t, err)
			check(t, new(wire.Codec).Decode(datagram, snapshot))
		}
		m.await("Ada to see Bo's unit arrive", 20*time.Second, func() bool { return ada.view.Find(2).Pos == tiles(to) })
		equal(t, "the other player", ada.view.Seats[2].Name, "Bo")

		check(t, bo.CloseWithError(webtransport.SessionErrorCode(transport.Farewell), "any words"))
		m.run(time.Second)
		equal(t, "a seat given up is kept", ada.view.Seats[2].Away, false)
		m.wantLog("client left", "Bo", "any words")
	})
}

func TestAnotherSitesPageIsRefused(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, pair, withPage)
		_, err := m.browse(home).open("https://example.com")
		wantError(t, err, "403")
		m.wantRefusals("origin", 1)
		m.wantLog("client refused", "own page", "example.com")
	})
}

// Firefox opens a spare connection just before the one that it uses.
func TestABrowsersSpareConnectionTakesNoPlaceAndIsNoRefusal(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, pair, withPage, limited(8, 1, 1))
		spare, began := m.browse(home), time.Now()
		_, _, err := m.browse(home).greet()
		check(t, err)

		<-spare.Context().Done()
		wantError(t, context.Cause(spare.Context()), "no session")
		atMost(t, "its time on the host", time.Since(began), 12*time.Second)
		m.wantRefusals("protocol", 0)
		equal(t, "a refusal is logged", mentions(m.log.String(), []string{"refused"}), false)
		_, _, err = m.browse(home).greet()
		wantError(t, err, "at most 1 clients from one address")
	})
}

func TestTheWordsOfAFarewellDoNotFreeASeat(t *testing.T) {
	synctest.Test(parallel(t), func(t *testing.T) {
		m := newMatch(t, pair)
		ada := m.join(person("Ada"))
		bo, _ := m.joinBare()
		bo.Close("the player left")
		m.run(2 * time.Second)
		equal(t, "the seat is kept", ada.view.Seats[2].Away, true)
	})
}
