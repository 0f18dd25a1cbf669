// Package host runs the authoritative simulation and serves it over QUIC.
//
// One UDP port holds a lobby and many matches. Each match is stepped by a
// goroutine of its own, which never touches a socket and which nothing waits
// for. Each client has a reader that leaves its inputs in an inbox, and a sender
// that takes only the latest snapshot, so no client's link can hold up a tick.
//
// A connection is admitted (admission.go, session.go), becomes a member of the
// lobby (member.go, lobby.go, requests.go), takes a slot in a room (room.go,
// seating.go), and gets a seat in that room's match (match.go, tick.go, seat.go),
// which it may pause (pause.go), give up or play again (ending.go).
// A room's code leads straight into it (invite.go, guesses.go), and its owner can put somebody out (removal.go).
// The lobby knows no game: it follows a [lobby.Rules], and reaches a match only through handles.go.
//
// With a [Fleet], rooms outlive their host and move between hosts; start at membership.go.
package host

import (
	"context"
	"crypto/sha256"
	"crypto/tls"
	"errors"
	"net"
	"net/netip"
	"sync"

	"golang.org/x/time/rate"

	"example.com/headstart/net/internal/transport"
	"example.com/headstart/net/internal/wire"
	"example.com/headstart/net/sim"
)

// Host is a listening host. Its methods may be called from any goroutine.
type Host struct {
	listener  *transport.Listener
	admission *admission
	lobby     *lobbyServer
	counters  *counters
	tunnels   chan *transport.Conn
}

// Listen opens the host's socket. Call [Host.Serve] next, which closes it.
// The error of a game that is not well described says what is wrong with it.
func Listen[S, H, O any](game *sim.Game[S, H, O], options Options) (*Host, error) {
	key, err := prepare(&options, game)
	if err != nil {
		if options.Socket != nil {
			err = errors.Join(err, options.Socket.Close())
		}
		return nil, err
	}
	listen := transport.ListenOptions{
		Address: options.Address, Socket: options.Socket,
		Key: key, Certificate: options.Certificate, AllowPage: options.AllowPage, Pacing: transport.Pacing{Clock: options.Pace},
	}
	listen.AllowPass = options.Fleet != nil && options.Fleet.Bus != nil
	if options.Link != nil {
		listen.Wrap, listen.WrapStream = options.Link.WrapServer, options.Link.WrapStream
	}
	listener, err := transport.Listen(listen)
	if err != nil {
		return nil, err
	}

	h := &Host{
		listener: listener, counters: newCounters(), tunnels: make(chan *transport.Conn),
		admission: &admission{limits: options.Limits, password: options.Password, failedLogins: map[netip.Prefix]*rate.Limiter{}},
	}
	h.lobby = &lobbyServer{options: &options, counters: h.counters, members: map[*member]struct{}{}, guesses: newGuesses()}
	h.lobby.sync.Store(&options.Sync)
	if fleets && options.Fleet != nil {
		if h.lobby.fleet, err = newFleetMember(h, key.Pass()); err != nil {
			return nil, errors.Join(err, listener.Close())
		}
	}
	return h, nil
}

// Addr returns the address that the host listens on, with its real port.
func (h *Host) Addr() net.Addr { return h.listener.Addr() }

// JoinString returns what a client gives as its address to join this host and no
// other, given the address at which it can reach it: the fingerprint of the host's
// key, an @, and that address.
func (h *Host) JoinString(address string) string {
	return h.listener.Fingerprint().String() + "@" + address
}

// SetCertificate takes the place of [Options.Certificate] while the host runs. Its Leaf must be set. Nobody is
// disconnected. If it is for another key, then [Host.JoinString] changes, and its clients and its fleet are told.
func (h *Host) SetCertificate(renewed *tls.Certificate) {
	l := h.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	old := h.listener.Fingerprint()
	h.listener.SetCertificate(renewed)
	key := h.listener.Fingerprint()
	if f := l.fleet; fleets && f != nil && f.Bus != nil {
		f.self.Key, f.self.Hashes = key.String(), nil
	}
	if key != old {
		for m := range l.members {
			m.notify(&wire.Notice{Key: key.String()})
		}
	}
}

// BrowserHashes returns what a page gives WebTransport as serverCertificateHashes: the
// SHA-256 of the certificate that browsers are shown now, and of the next. They change
// every few days. There are none without [Options.AllowPage], or with [Options.Certificate].
func (h *Host) BrowserHashes() ([][sha256.Size]byte, error) { return h.listener.BrowserHashes() }

// SetPageURL tells clients, and the other hosts of a fleet, where this host's page is as others reach it.
// Invite links lead there, and so does a client of another host for which UDP is blocked.
func (h *Host) SetPageURL(page string) error {
	if err := wire.Check(&wire.Notice{Page: page}); err != nil {
		return err
	}
	l := h.lobby
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.page = page; l.fleet != nil {
		l.fleet.self.Page = page
	}
	for m := range l.members {
		m.notify(&wire.Notice{Page: page})
	}
	return nil
}

// Serve runs the host until ctx ends, then tells every client and closes the socket. With a [Fleet], it
// first hands its rooms to other hosts, or leaves them in the store. It returns an error only if the socket or the bus fails.
func (h *Host) Serve(ctx context.Context) (err error) {
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	h.lobby.ctx = running
	finish := sync.OnceFunc(func() {
		if fleets && h.lobby.fleet != nil {
			h.lobby.fleet.leave()
		}
		stop()
	})
	if fleets && h.lobby.fleet != nil {
		err = h.lobby.fleet.join()
	}
	defer context.AfterFunc(ctx, finish)()
	var sessions sync.WaitGroup
	sessions.Go(func() { h.acceptTunnels(running, &sessions) })
	for err == nil {
		var conn *transport.Conn
		if conn, err = h.listener.Accept(running); err == nil {
			sessions.Go(func() { h.handleConn(running, conn) })
		}
	}
	finish()
	sessions.Wait()
	h.lobby.shutDown()
	if ctx.Err() != nil {
		err = nil
	}
	return errors.Join(err, h.listener.Close())
}

// Drain makes the host refuse newcomers and new matches, and hand its rooms to any other host that can take them.
// The channel is closed once nobody is playing here. Those who were cut off are waited for, and can come back.
func (h *Host) Drain() <-chan struct{} { return h.lobby.drain() }

// SetSync changes how clients are kept in step, while they play. A new tick
// rate starts every match again.
func (h *Host) SetSync(s Sync) error {
	s = s.withDefaults(h.lobby.options.tickRate)
	if err := s.Check(); err != nil {
		return err
	}
	if s.TickRate != h.lobby.sync.Load().TickRate { // which the game may refuse
		if err := h.lobby.options.rehearse(s); err != nil {
			return err
		}
	}
	h.lobby.sync.Store(&s)
	h.lobby.eachMatch(func(m matchHandle) { m.setSync(*h.lobby.sync.Load()) })
	return nil
}

// Restart plays every match again from its start, with the same clients.
func (h *Host) Restart() { h.lobby.eachMatch(matchHandle.restart) }
