package webpage

import (
	"net"
	"net/http"
	"sync"
)

// A limitedListener makes connections wait while a server has too many. One that becomes a WebSocket is
// the host's to count from then on, so that the page of a full host still loads, and can say that it is full.
type limitedListener struct {
	net.Listener
	held   chan struct{} // a semaphore
	closed chan struct{}
	once   sync.Once
}

// limit returns a listener that gives server at most so many connections at a time.
func limit(server *http.Server, listener net.Listener, most int) net.Listener {
	l := &limitedListener{Listener: listener, held: make(chan struct{}, most), closed: make(chan struct{})}
	server.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateClosed || state == http.StateHijacked {
			<-l.held
		}
	}
	return l
}

func (l *limitedListener) Accept() (net.Conn, error) {
	select {
	case l.held <- struct{}{}:
	case <-l.closed:
		return nil, net.ErrClosed
	}
	conn, err := l.Listener.Accept()
	if err != nil {
		<-l.held
	}
	return conn, err
}

func (l *limitedListener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return l.Listener.Close()
}
