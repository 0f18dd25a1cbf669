//go:build !js

package transport

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/internal/identity"
	"example.com/headstart/net/internal/socketstream"
)

// maxJoinInfo bounds join.json, in bytes.
const maxJoinInfo = 16 << 10

func dialNetwork(ctx context.Context, options DialOptions) (*Conn, error) {
	host, err := parseAddress(options.Address)
	if err != nil {
		return nil, err
	}
	page := options.Page
	var named string // the key that an authority vouches for, by way of the page
	if options.Page != nil && options.Referral == nil {
		var info JoinInfo
		if info, page, err = fetchJoinInfo(ctx, options); err != nil {
			return nil, err
		}
		if options.Address = net.JoinHostPort(strings.Trim(info.Host, "[]"), strconv.Itoa(int(info.Port))); options.Page.Scheme == "https" {
			named = info.Key
		}
	}

	bySocket := func(at string, limit time.Duration) way {
		return func(ctx context.Context, trust func(identity.Fingerprint, bool) error) (*Conn, error) {
			ctx, cancel := context.WithTimeout(ctx, limit)
			defer cancel()
			stream, err := openSocket(ctx, at, options)
			if err != nil {
				return nil, err
			}
			return enterTunnel(ctx, stream, options, func(chain []*x509.Certificate) error {
				key := identity.FingerprintOf(chain[0])
				return trust(key, vouched(chain, host, options.Roots) || key.String() == named)
			})
		}
	}
	socket := guessSocket(host, bySocket)
	if page != nil {
		socket = bySocket(socketURL(page, options.Referral), tunnelTimeout)
	}
	conn, udpErr, socketErr := either(ctx, options, func(ctx context.Context, trust func(identity.Fingerprint, bool) error) (*Conn, error) {
		options := options
		options.Trust = func(key identity.Fingerprint, vouched bool) error {
			// The page may have named any address, so a certificate counts only if that is the one dialled.
			same := strings.HasPrefix(strings.ToLower(options.Address), net.JoinHostPort(host.host, ""))
			return trust(key, vouched && same || key.String() == named)
		}
		return dialQUIC(ctx, options)
	}, socket)
	switch {
	case conn != nil:
		return conn, nil
	case options.Page == nil && options.Carrier != OnlyWebSocket: // most hosts have no page, so its lack is no news
		return nil, udpErr
	}
	return nil, bothFailed(options, udpErr, socketErr)
}

// guessSocket looks for the WebSocket of a host whose page is not known: on the TCP port of its
// own number and, if it has a domain name, where a public host serves HTTPS. It takes no longer than UDP does to fail.
func guessSocket(host address, bySocket func(at string, limit time.Duration) way) way {
	path := fmt.Sprintf("/%s?%s=%d", SocketPath, PortParameter, host.port)
	beside := bySocket("ws://"+strings.Replace(host.String(), "%", "%25", 1)+path, answerTimeout-udpStart)
	if _, err := netip.ParseAddr(host.host); err == nil || !strings.Contains(host.host, ".") {
		return beside
	}
	return func(ctx context.Context, trust func(identity.Fingerprint, bool) error) (*Conn, error) {
		conn, first, second := either(ctx, DialOptions{Carrier: Either, Trust: trust}, beside, bySocket("wss://"+host.host+path, answerTimeout-udpStart))
		return conn, errors.Join(first, second)
	}
}

// webClient goes through the proxy that the environment names, as a school's network may need.
func webClient(options DialOptions) *http.Client {
	return &http.Client{
		Transport: proxied{options.Roots},
		CheckRedirect: func(to *http.Request, via []*http.Request) error {
			if len(via) > 3 || to.URL.Hostname() != via[0].URL.Hostname() || via[0].URL.Scheme == "https" && to.URL.Scheme != "https" {
				return fault.Errorf("transport.redirected", "it leads on to %.100q: give that address, if you trust it", to.URL)
			}
			return nil
		},
	}
}

// fetchJoinInfo asks a page's server how to reach its host. It also returns where that turned out to be.
func fetchJoinInfo(ctx context.Context, options DialOptions) (info JoinInfo, at *url.URL, err error) {
	ctx, cancel := context.WithTimeout(ctx, tunnelTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, options.Page.JoinPath("join.json").String(), nil)
	if err != nil {
		return info, nil, err
	}
	response, err := webClient(options).Do(request)
	if err != nil {
		return info, nil, fault.Errorf("transport.page_unreachable", "cannot reach the page at %s: %w", options.Page, printed{errors.Unwrap(err)})
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(io.LimitReader(response.Body, maxJoinInfo)) // a part of it will not parse
	info, err = parseJoinInfo(options.Page.String(), response.StatusCode, text)
	return info, response.Request.URL, err
}

// openSocket opens a WebSocket, as a stream of bytes.
func openSocket(ctx context.Context, at string, options DialOptions) (net.Conn, error) {
	socket, response, err := websocket.Dial(ctx, at, &websocket.DialOptions{HTTPClient: webClient(options)})
	at, _, _ = strings.Cut(at, "?")
	switch {
	case err == nil:
		return socketstream.Of(socket), nil
	case response != nil:
		said, _ := io.ReadAll(response.Body) // the library has bounded it
		return nil, socketRefused(at, response.StatusCode, response.Header.Get("Content-Type"), string(said))
	}
	return nil, fault.Errorf("transport.socket_silent", "%w from the WebSocket at %s (%s)", ErrSilent, at, printable(err.Error()))
}

func socketRefused(at string, status int, mediaType, said string) error {
	if !strings.HasPrefix(mediaType, "text/plain") || said == "" {
		said = "a proxy on the way may not pass WebSockets"
	}
	return fault.Errorf("transport.socket_refused", "the WebSocket at %s was refused with HTTP status %d: %s", at, status, printable(strings.TrimSpace(said)))
}

// printed is an error whose text has been made [printable].
type printed struct{ error }

func (p printed) Error() string { return printable(p.error.Error()) }
func (p printed) Unwrap() error { return p.error }
