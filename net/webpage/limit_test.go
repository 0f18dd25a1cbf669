package webpage

import (
	"bufio"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
	"time"
)

func TestAWebSocketHoldsNoneOfThePagesConnections(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/socket" {
			w.WriteHeader(http.StatusSwitchingProtocols)
			if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
				t.Cleanup(func() { _ = conn.Close() })
			}
		}
	}))
	limited := limit(server.Config, server.Listener, 1, netip.Addr.IsLoopback)
	go func() { _ = server.Config.Serve(limited) }()
	defer server.Config.Close()
	for _, path := range []string{"/socket", "/socket", "/"} {
		conn, err := net.Dial("tcp", limited.Addr().String())
		check(t, err)
		defer conn.Close()
		check(t, conn.SetDeadline(time.Now().Add(30*time.Second)))
		check(t, httptest.NewRequest(http.MethodGet, path, nil).Write(conn))
		_, err = bufio.NewReader(conn).ReadString('\n')
		check(t, err)
	}
	equal(t, "connections that the page's holds", len(limited.(*limitedListener).held), 1)
}

func TestOneAddressCannotTakeAllOfThePagesConnections(t *testing.T) {
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	listener := limit(server.Config, server.Listener, maxEach+1, netip.Addr.IsMulticast)
	defer listener.Close()
	go func() { _ = server.Config.Serve(listener) }() // it ends with the listener
	var last net.Conn
	for range maxEach + 1 {
		conn, err := net.Dial("tcp", listener.Addr().String())
		check(t, err)
		defer conn.Close()
		last = conn
	}
	check(t, last.SetReadDeadline(time.Now().Add(30*time.Second)))
	if _, err := last.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("one connection too many ends with %v", err)
	}
}
