package transport

import (
	"context"
	"crypto/x509"
	"errors"
	"net/url"
	"strings"
	"syscall/js"
	"time"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/internal/identity"
	"example.com/headstart/net/webapi"
)

// pageDialTimeout covers a fetch and a whole handshake, since a browser does not
// say when the first packet has come back.
const pageDialTimeout = 10 * time.Second

// dialNetwork joins the host that served the page, or one that this has referred it to.
// Whoever served the code is trusted already, so its word is taken for the host's certificate.
func dialNetwork(ctx context.Context, options DialOptions) (*Conn, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, pageDialTimeout, fault.Errorf("transport.timed_out", "nothing came within %v", pageDialTimeout))
	defer cancel()
	info, err := findHost(ctx, &options)
	if err != nil {
		return nil, err
	}
	conn, udpErr, socketErr := either(ctx, options, func(ctx context.Context, _ func(identity.Fingerprint, bool) error) (*Conn, error) {
		return dialWebTransport(ctx, info, options)
	}, func(ctx context.Context, trust func(identity.Fingerprint, bool) error) (*Conn, error) {
		if options.Page == nil {
			return nil, fault.Errorf("transport.no_websocket", "the host has no WebSocket")
		}
		stream, err := openSocket(ctx, socketURL(options.Page, options.Referral))
		if err != nil {
			return nil, fault.Errorf("transport.proxy", "the page's server answers, but a WebSocket to it gets %w: a proxy on the way may not pass WebSockets", ErrSilent)
		}
		return enterTunnel(ctx, stream, options, func(chain []*x509.Certificate) error {
			if options.Referral == nil {
				return nil
			}
			return trust(identity.FingerprintOf(chain[0]), false)
		})
	})
	if conn == nil {
		return nil, bothFailed(options, udpErr, socketErr)
	}
	return conn, nil
}

// findHost returns where to dial and how to know the host there, and fills in the options' Page.
func findHost(ctx context.Context, options *DialOptions) (JoinInfo, error) {
	if options.Referral != nil {
		host, err := parseAddress(options.Address)
		return JoinInfo{Host: host.host, Port: host.port, Hashes: options.Referral.Hashes}, err
	}
	var err error
	if options.Page, err = url.Parse(js.Global().Get("document").Get("baseURI").String()); err != nil {
		return JoinInfo{}, err
	}
	return fetchJoinInfo(ctx) // for each dial, because the certificate is renewed
}

// fetchJoinInfo says what went wrong in a player's words. A browser's own say nothing: "Failed to fetch".
func fetchJoinInfo(ctx context.Context) (JoinInfo, error) {
	var text js.Value
	at := "join.json?origin=" + url.QueryEscape(js.Global().Get("location").Get("origin").String())
	response, err := webapi.Await(ctx, js.Global().Call("fetch", at, map[string]any{"cache": "no-store"}))
	if err == nil {
		text, err = webapi.Await(ctx, response.Call("text"))
	}
	if err != nil {
		return JoinInfo{}, fault.Errorf("transport.not_answering", "the host at %s is not answering. It may have stopped, or your connection may be down", webapi.Server())
	}
	return parseJoinInfo(webapi.Server(), response.Get("status").Int(), []byte(text.String()))
}

func dialWebTransport(ctx context.Context, info JoinInfo, options DialOptions) (*Conn, error) {
	if info.NoUDP != "" {
		return nil, errors.New(printable(info.NoUDP))
	} else if !js.Global().Get("WebTransport").Truthy() {
		return nil, fault.Errorf("transport.no_webtransport", "this page has no WebTransport, which needs a recent browser, and HTTPS or localhost")
	}
	host := address{host: strings.Trim(info.Host, "[]"), port: info.Port}
	at, settings := "https://"+host.String()+"/play", map[string]any{"requireUnreliable": true, "congestionControl": "low-latency"}
	var accepted []any
	for _, hash := range info.Hashes {
		accepted = append(accepted, map[string]any{"algorithm": "sha-256", "value": webapi.Bytes(hash)})
		settings["serverCertificateHashes"] = accepted
	}
	if options.Referral != nil && options.Referral.Pass != "" {
		at += "?" + PassParameter + "=" + url.QueryEscape(options.Referral.Pass)
	}
	var transport js.Value
	err := webapi.Try(func() { transport = js.Global().Get("WebTransport").New(at, settings) })
	if err == nil {
		if _, err = webapi.Await(ctx, transport.Get("ready")); err != nil {
			_ = webapi.Try(func() { // it may have failed already
				transport.Get("closed").Call("catch", js.Global().Get("Boolean")) // or the console would report it
				transport.Call("close")
			})
		}
	}
	if err != nil { // a browser keeps the cause from a page, so that pages cannot scan networks
		return nil, fault.Errorf("transport.udp_stopped", "%w from %s on UDP port %d, which a firewall, a proxy or a VPN may be stopping. The browser says: %w", ErrSilent, host.host, host.port, err)
	}
	s := newPageSession(transport, host, options.Wrap)
	return newConn(context.Background(), s, clientRole, s.release), nil
}
