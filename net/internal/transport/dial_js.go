package transport

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"syscall/js"
	"time"

	"example.com/headstart/net/webapi"
)

// pageDialTimeout covers a fetch and a whole handshake, since a browser does not
// say when the first packet has come back.
const pageDialTimeout = 10 * time.Second

// dialNetwork joins the host that served the page. Whoever served the code is
// trusted already, so its word is taken for the host's certificate.
func dialNetwork(ctx context.Context, options DialOptions) (*Conn, error) {
	if !js.Global().Get("WebTransport").Truthy() {
		return nil, errors.New("this page has no WebTransport: it needs a recent browser, and HTTPS or localhost")
	}
	ctx, cancel := context.WithTimeoutCause(ctx, pageDialTimeout, fmt.Errorf("nothing came within %v", pageDialTimeout))
	defer cancel()
	host, referral, err := findHost(ctx, options)
	if err != nil {
		return nil, err
	}
	transport, err := openWebTransport(ctx, host, referral)
	if err != nil {
		// A browser keeps the cause from a page, so that pages cannot scan networks.
		return nil, fmt.Errorf("%w from %s on UDP port %d. The page came over TCP, but play needs UDP, "+
			"which a firewall, a proxy or a VPN may be stopping. The browser says: %w", ErrSilent, host.host, host.port, err)
	}
	s := newPageSession(transport, host, options.Wrap)
	return newConn(context.Background(), s, clientRole, s.release), nil
}

// findHost returns where to dial, and how to know the host there.
func findHost(ctx context.Context, options DialOptions) (address, Referral, error) {
	if options.Referral != nil {
		host, err := parseAddress(options.Address)
		return host, *options.Referral, err
	}
	d, err := fetchJoinInfo(ctx) // for each dial, because the certificate is renewed
	return address{host: strings.Trim(d.Host, "[]"), port: d.Port}, Referral{Hashes: d.Hashes}, err
}

// fetchJoinInfo says what went wrong in a player's words. A browser's own say nothing: "Failed to fetch".
func fetchJoinInfo(ctx context.Context) (d JoinInfo, err error) {
	var text js.Value
	response, err := webapi.Await(ctx, js.Global().Call("fetch", "join.json", map[string]any{"cache": "no-store"}))
	if err == nil {
		text, err = webapi.Await(ctx, response.Call("text"))
	}
	if err != nil {
		return d, fmt.Errorf("the host at %s is not answering. It may have stopped, or your connection may be down", webapi.Server())
	}
	switch status := response.Get("status").Int(); {
	case status >= 500: // a proxy's, for a host that is down
		return d, fmt.Errorf("the host at %s is not ready (HTTP status %d). It may have stopped, or be starting again", webapi.Server(), status)
	case json.Unmarshal([]byte(text.String()), &d) != nil || d.Host == "" || d.Port == 0:
		return d, fmt.Errorf("%s serves the page, but there is no host behind it (HTTP status %d for join.json)", webapi.Server(), status)
	}
	return d, nil
}

func openWebTransport(ctx context.Context, host address, referral Referral) (transport js.Value, err error) {
	options := map[string]any{"requireUnreliable": true, "congestionControl": "low-latency"}
	var accepted []any
	for _, hash := range referral.Hashes {
		accepted = append(accepted, map[string]any{"algorithm": "sha-256", "value": webapi.Bytes(hash)})
		options["serverCertificateHashes"] = accepted
	}
	at := "https://" + host.String() + "/play"
	if referral.Pass != "" {
		at += "?" + passParameter + "=" + url.QueryEscape(referral.Pass)
	}
	err = webapi.Try(func() { transport = js.Global().Get("WebTransport").New(at, options) })
	if err != nil {
		return transport, err
	}
	if _, err = webapi.Await(ctx, transport.Get("ready")); err != nil {
		_ = webapi.Try(func() { transport.Call("close") }) // it may have failed already
	}
	return transport, err
}
