//go:build !js

package transport

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"io"
	"net"
	"net/http"
	"net/url"

	"golang.org/x/net/http/httpproxy"
)

// maxProxyAnswer bounds a proxy's answer to CONNECT, in bytes.
const maxProxyAnswer = 16 << 10

var webPorts = map[string]string{"http": "80", "https": "443"}

// proxied sends each request through the proxy that the environment names for it, if any. Most proxies
// drop an upgrade, so a ws:// one goes in a tunnel, as RFC 6455 asks. net/http does that only for wss://.
type proxied struct{ roots *x509.CertPool }

func (p proxied) RoundTrip(r *http.Request) (*http.Response, error) {
	proxy, err := httpproxy.FromEnvironment().ProxyFunc()(r.URL)
	if err != nil {
		return nil, err
	}
	web := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: p.roots}, DisableKeepAlives: true}
	if proxy == nil || webPorts[proxy.Scheme] == "" || r.URL.Scheme != "http" || r.Header.Get("Upgrade") == "" {
		web.Proxy = http.ProxyURL(proxy)
		return web.RoundTrip(r)
	}

	conn, err := new(net.Dialer).DialContext(r.Context(), "tcp", hostAndPort(proxy))
	if err != nil {
		return nil, err
	}
	if proxy.Scheme == "https" {
		conn = tls.Client(conn, &tls.Config{RootCAs: p.roots, ServerName: proxy.Hostname()})
	}
	answer, err := askForTunnel(r.Context(), conn, hostAndPort(r.URL), proxy.User)
	if err == nil && answer.StatusCode/100 == 2 {
		web.DialContext = func(context.Context, string, string) (net.Conn, error) { return conn, nil }
		if answer, err = web.RoundTrip(r); err == nil {
			return answer, nil
		}
	}
	_ = conn.Close() // there is a better error, or the proxy's refusal
	return answer, err
}

// askForTunnel returns the status with which a proxy answers CONNECT, as a response that has nothing else.
func askForTunnel(ctx context.Context, proxy net.Conn, to string, user *url.Userinfo) (*http.Response, error) {
	defer context.AfterFunc(ctx, func() { _ = proxy.Close() })() // which ends the write or the read
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: to}, Host: to, Header: http.Header{}}
	if user != nil {
		password, _ := user.Password()
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	if err := request.Write(proxy); err != nil {
		return nil, err
	}
	// The far end does not speak first, so the buffer takes nothing of the tunnel's.
	answer, err := http.ReadResponse(bufio.NewReader(io.LimitReader(proxy, maxProxyAnswer)), request) // its body is the tunnel, so it is not closed
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return &http.Response{StatusCode: answer.StatusCode, Header: http.Header{}, Body: http.NoBody}, nil
}

func hostAndPort(u *url.URL) string {
	return net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), webPorts[u.Scheme]))
}
