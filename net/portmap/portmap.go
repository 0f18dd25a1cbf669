// Package portmap asks a home router to forward a host's ports, by NAT-PMP or UPnP.
//
// It speaks only to the machine's default gateway, over IPv4, and believes little of what that says.
package portmap

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"example.com/headstart/net/fault"
	"example.com/headstart/net/internal/outward"
)

const (
	// lease is how long a mapping outlives a host that was killed.
	lease = 10 * time.Minute
	// A mapping is asked for again every renewTime, long before its lease is up,
	// because a router that restarts forgets it. A shorter lease makes that sooner, down to minWait.
	renewTime, minWait = time.Minute, 2 * time.Second
	// tries is how many outside ports are asked for, if the first are taken.
	tries = 8
)

// The error of a [Status] matches one of these, and says what the user can do.
var (
	ErrNoRouter  = fault.Errorf("portmap.no_router", "no router answered by UPnP or NAT-PMP")
	ErrRefused   = fault.Errorf("portmap.refused", "the router refused")
	ErrBehindNAT = fault.Errorf("portmap.behind_nat", "the router has no public address")
)

var errTaken = fault.Errorf("portmap.taken", "the ports are taken or not allowed")

// Ports are a host's. TCP is that of its page, or zero.
type Ports struct{ UDP, TCP uint16 }

func (p Ports) String() string { return p.phrase().Error() }

// phrase names the ports, as part of an error.
func (p Ports) phrase() error {
	switch p.TCP {
	case 0:
		return fault.Errorf("portmap.udp_port", "UDP port %d", p.UDP)
	case p.UDP:
		return fault.Errorf("portmap.one_port", "UDP and TCP port %d", p.UDP)
	}
	return fault.Errorf("portmap.two_ports", "UDP port %d and TCP port %d", p.UDP, p.TCP)
}

// Status is the outcome of asking.
type Status struct {
	// Address and Ports are where the internet reaches the host, unless there is an Err.
	Address netip.Addr
	Ports   Ports
	// By is "NAT-PMP" or "UPnP".
	By  string
	Err error
}

// Options say what to forward.
type Options struct {
	Ports Ports
	// Listening is the address that the host is bound to, if it is bound to one.
	Listening netip.Addr
	// Name labels the mappings in the router's own list.
	Name string
	// Changed is told the first outcome, and each that differs from the last. It is called on the mapper's goroutine.
	Changed func(Status)
}

type protocol string

const udp, tcp protocol = "UDP", "TCP"

// A mapping forwards a port of the router to one of this machine.
type mapping struct {
	protocol        protocol
	inside, outside uint16
	life            time.Duration
}

// A router is one that has answered, in one of the two protocols. Each call gives up within a few seconds.
type router interface {
	fmt.Stringer
	address() (netip.Addr, error)
	// add makes or renews a mapping, and returns it as granted: perhaps from another port, or for less time.
	add(mapping) (mapping, error)
	remove(mapping)
}

// A route is the way to the router.
type route struct {
	gateway, own netip.Addr
	name         string // to give it
}

func defaultRoute() (way route, err error) {
	way.gateway, way.own, err = outward.Route()
	return way, err
}

// A finder looks for a router that speaks one protocol.
type finder func(context.Context, route) (router, error)

// A Mapper keeps ports forwarded.
type Mapper struct {
	options Options
	route   func() (route, error)
	finders []finder
	renew   time.Duration

	router router // the last that granted mappings, if any has
	way    route
	held   []mapping
	wanted uint16 // the outside UDP port to ask for: the last one granted, so that links stay good

	stop context.CancelFunc
	done chan struct{}
}

// Start asks the router in the background. Until Close it renews what it was given and, after a failure, asks again.
func Start(options Options) *Mapper {
	m := &Mapper{options: options, route: defaultRoute, finders: []finder{findPMP, findUPnP}, renew: renewTime}
	return m.start()
}

func (m *Mapper) start() *Mapper {
	ctx, stop := context.WithCancel(context.Background())
	m.wanted, m.stop, m.done = m.options.Ports.UDP, stop, make(chan struct{})
	go m.run(ctx)
	return m
}

// Close removes the mappings, and waits for that.
func (m *Mapper) Close() {
	m.stop()
	<-m.done
}

func (m *Mapper) run(ctx context.Context) {
	defer close(m.done)
	defer m.release()
	var told string
	for retry := minWait; ctx.Err() == nil; {
		status, wait := m.ask(ctx), m.renew
		if news := fmt.Sprint(status); news != told && ctx.Err() == nil {
			told = news
			m.options.Changed(status)
		}
		if status.Err != nil {
			wait, retry = retry, min(2*retry, m.renew)
		} else {
			retry = minWait
			for _, held := range m.held {
				wait = min(wait, max(held.life/2, minWait))
			}
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
}

// ask renews the mappings or, failing that, looks for the router anew: one that has restarted may listen elsewhere.
func (m *Mapper) ask(ctx context.Context) Status {
	way, err := m.route()
	if err != nil {
		return Status{Err: fault.Errorf("portmap.no_route", "%w: this machine has no IPv4 route to the internet", ErrNoRouter)}
	}
	if bound := m.options.Listening.Unmap(); bound.IsValid() && !bound.IsUnspecified() && bound != way.own {
		return Status{Err: fault.Errorf("portmap.bound", "the router cannot reach a host that listens on %s alone: listen on %s, or on every address", bound, way.own)}
	}
	if way.name = m.options.Name; m.router != nil && way == m.way {
		if status := m.forward(m.router); status.Err == nil {
			return status
		}
	}
	failure := ErrNoRouter
	for _, find := range m.finders {
		r, err := find(ctx, way)
		if err != nil || ctx.Err() != nil {
			continue
		}
		status := m.forward(r)
		if status.Err == nil {
			m.way = way
			return status
		}
		if !errors.Is(failure, ErrBehindNAT) {
			failure = status.Err
		}
	}
	return Status{Err: advise(failure, m.options.Ports, way)}
}

func advise(failure error, ports Ports, way route) error {
	if errors.Is(failure, ErrBehindNAT) {
		return fault.Errorf("portmap.advice_nat", "%w, so it is offline or behind another NAT. If that is a second router of yours, forward %v on both. "+
			"If it is your provider's, ask them for a public address, or let a friend host", failure, ports.phrase())
	}
	return fault.Errorf("portmap.advice", "%w. In the router's settings, at http://%s, allow UPnP or forward %v to %s", failure, way.gateway, ports.phrase(), way.own)
}

// sharedSpace is what providers number their customers from, behind a NAT of their own (RFC 6598).
var sharedSpace = netip.MustParsePrefix("100.64.0.0/10")

// forward has a router forward all the ports, or none.
func (m *Mapper) forward(r router) Status {
	address, err := r.address()
	switch {
	case err != nil:
		return Status{Err: fmt.Errorf("%w (%w)", ErrRefused, err)}
	case !address.Is4() || !address.IsGlobalUnicast():
		return Status{Err: ErrBehindNAT}
	case address.IsPrivate() || sharedSpace.Contains(address):
		return Status{Err: fault.Errorf("portmap.has_address", "%w (it has %s)", ErrBehindNAT, address)}
	}
	for try := range uint16(tries) {
		var outside Ports
		if outside, err = m.add(r, unprivileged(m.wanted, try)); err == nil {
			m.wanted = outside.UDP
			return Status{Address: address, Ports: outside, By: r.String()}
		}
		if !errors.Is(err, errTaken) {
			break
		}
	}
	return Status{Err: fmt.Errorf("%w (%w)", ErrRefused, err)}
}

// add asks for one outside UDP port, and for the TCP port that is as far from it as it is inside.
// Ports of the same number thus stay so, which a client that falls back to WebSocket relies on.
func (m *Mapper) add(r router, port uint16) (Ports, error) {
	inside := m.options.Ports
	game, err := r.add(mapping{udp, inside.UDP, port, lease})
	if err != nil {
		return Ports{}, err
	}
	granted, page := []mapping{game}, mapping{}
	if inside.TCP != 0 {
		if page, err = r.add(mapping{tcp, inside.TCP, max(inside.TCP+game.outside-inside.UDP, 1), lease}); err != nil {
			if errors.Is(err, errTaken) || len(m.held) == 0 || m.held[0].outside != game.outside { // a lost renewal must not cut players off
				r.remove(game)
			}
			return Ports{}, err
		}
		granted = append(granted, page)
	}
	m.router, m.held = r, granted
	return Ports{game.outside, page.outside}, nil
}

// unprivileged returns the nth port to try. Routers seldom give out those under 1024.
func unprivileged(first, n uint16) uint16 {
	if port := first + n; n == 0 || port >= 1024 {
		return port
	}
	return first + n + 8000
}

func (m *Mapper) release() {
	for _, held := range m.held {
		m.router.remove(held)
	}
}
