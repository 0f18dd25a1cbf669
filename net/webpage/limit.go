package webpage

import (
	"net"
	"net/http"
	"net/netip"
	"sync"

	"example.com/headstart/net/internal/transport"
)

// maxEach is how many connections one address may have, which is enough for a class that loads the page at once.
const maxEach = 256

// A limitedListener makes connections wait while a server has too many. One that becomes a WebSocket is
// the host's to count from then on, so that the page of a full host still loads, and can say that it is full.
type limitedListener struct {
	net.Listener
	held   chan struct{} // a semaphore
	closed chan struct{}
	once   sync.Once
	exempt func(netip.Addr) bool // from maxEach

	mu   sync.Mutex
	each map[netip.Prefix]int
}

// limit returns a listener that gives server at most so many connections at a time.
func limit(server *http.Server, listener net.Listener, most int, exempt func(netip.Addr) bool) net.Listener {
	l := &limitedListener{Listener: listener, held: make(chan struct{}, most), closed: make(chan struct{}), exempt: exempt, each: map[netip.Prefix]int{}}
	server.ConnState = func(conn net.Conn, state http.ConnState) {
		if state == http.StateClosed || state == http.StateHijacked {
			l.count(conn, -1)
			<-l.held
		}
	}
	return l
}

// count changes the number of connections from where one comes, and reports whether that is within its limit.
func (l *limitedListener) count(conn net.Conn, change int) bool {
	remote, _ := netip.ParseAddrPort(conn.RemoteAddr().String()) // a TCP listener's always is one
	from := transport.Origin(net.UDPAddrFromAddrPort(remote))
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.each[from] += change; l.each[from] == 0 {
		delete(l.each, from)
	}
	return l.each[from] <= maxEach || l.exempt(remote.Addr().Unmap())
}

func (l *limitedListener) Accept() (net.Conn, error) {
	select {
	case l.held <- struct{}{}:
	case <-l.closed:
		return nil, net.ErrClosed
	}
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			<-l.held
			return nil, err
		}
		if l.count(conn, 1) {
			return conn, nil
		}
		l.count(conn, -1)
		_ = conn.Close() // it is owed no more
	}
}

func (l *limitedListener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return l.Listener.Close()
}
