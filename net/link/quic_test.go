package link

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"testing"
	"time"

	"github.com/quic-go/quic-go"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func selfSigned(t *testing.T) *tls.Config {
	t.Helper()
	public, private, err := ed25519.GenerateKey(rand.Reader)
	check(t, err)
	der, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{}, &x509.Certificate{}, public, private)
	check(t, err)
	return &tls.Config{
		Certificates:       []tls.Certificate{{Certificate: [][]byte{der}, PrivateKey: private}},
		NextProtos:         []string{"test"},
		InsecureSkipVerify: true,
	}
}

func TestQUICFeelsTheLinkSurvivesItAndSaysGoodbyeThroughIt(t *testing.T) {
	onBench(t, Conditions{RTT: 200 * ms}, func(b *bench) {
		t := b.t
		config := selfSigned(t)
		listening, dialling := &quic.Transport{Conn: b.far}, &quic.Transport{Conn: b.near}
		defer listening.Close()
		defer dialling.Close()
		listener, err := listening.Listen(config, nil)
		check(t, err)
		client, err := dialling.Dial(t.Context(), b.far.LocalAddr(), config, nil)
		check(t, err)
		host, err := listener.Accept(t.Context())
		check(t, err)
		time.Sleep(time.Second) // until it has a sample, QUIC reports a guess
		assertNear(t, "QUIC's round trip in seconds", client.ConnectionStats().SmoothedRTT.Seconds(), 0.2)

		awful, err := Preset("awful")
		check(t, err)
		b.link.Set(awful)
		sent := bytes.Repeat([]byte("headstart"), 3000)
		out, err := client.OpenUniStream()
		check(t, err)
		go func() {
			defer out.Close()
			if _, err := out.Write(sent); err != nil {
				t.Error(err)
			}
		}()
		in, err := host.AcceptUniStream(t.Context())
		check(t, err)
		if got, err := io.ReadAll(in); err != nil || !bytes.Equal(got, sent) {
			t.Fatalf("%d of %d bytes came through: %v", len(got), len(sent), err)
		}

		b.link.Set(Conditions{RTT: 200 * ms})
		time.Sleep(time.Second)
		check(t, errors.Join(client.CloseWithError(7, ""), dialling.Close(), b.near.Close()))
		_, err = host.AcceptStream(t.Context())
		if goodbye, ok := errors.AsType[*quic.ApplicationError](err); !ok || goodbye.ErrorCode != 7 {
			t.Errorf("the host saw %v, want the client's goodbye", err)
		}
	})
}
