package share

import (
	"cmp"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"strings"
	"sync"

	"example.com/headstart/net/host"
	"example.com/headstart/net/internal/outward"
	"example.com/headstart/net/nearby"
	"example.com/headstart/net/portmap"
	"example.com/headstart/net/webpage"
)

// Reach is how far a host can be found and joined from. Its methods may be called from any goroutine.
type Reach struct {
	host      *host.Host
	page      *webpage.Server // nil if it has none
	log       *slog.Logger
	announcer *nearby.Announcer // nil unless it is announced

	mapper *portmap.Mapper // nil unless the router is being asked; only steps touch it

	mu     sync.Mutex
	status Status
	steps  chan struct{} // closed once the last that was given to then is done
	closed bool
}

// Router is how far asking the router has got.
type Router uint8

// The stages.
const (
	NotAsked Router = iota
	Asking
	Forwarding
	Failed // it is still asked again from time to time
)

// Way is how to reach a host from somewhere.
type Way struct {
	// Join is a join string. Page is a URL, or is empty if the page cannot be reached from there.
	Join, Page string
}

// Status is where a host is reached.
type Status struct {
	// Local is for the same network, and Public for the internet while the Router is Forwarding.
	Local, Public Way
	// Unlisted is why a host that is to be announced is not, if it is not.
	Unlisted error
	Router   Router
	// Refusal is why the Router has Failed, and what to do about it.
	Refusal error
}

// Addresses returns those at which others may reach a socket, the likeliest first.
// For one that listens everywhere, those are this machine's own.
func Addresses(listening net.Addr) (addresses []string) {
	socket := listening.(*net.UDPAddr).AddrPort()
	if !socket.Addr().Unmap().IsUnspecified() {
		return []string{listening.String()}
	}
	for _, ip := range outward.Addresses() {
		addresses = append(addresses, netip.AddrPortFrom(ip, socket.Port()).String())
	}
	return addresses
}

// Spread makes a host known as the options say, until [Reach.Close]. Its page must have been started, or be nil.
func Spread(h *host.Host, page *webpage.Server, options Options) *Reach {
	r := &Reach{host: h, page: page, log: cmp.Or(options.Logger, slog.New(slog.DiscardHandler))}
	r.status.Local.Join = h.JoinString(Addresses(h.Addr())[0])
	if page != nil {
		r.status.Local.Page = page.SharedURL()
	}
	if options.Announce {
		about := h.About()
		machine, _ := os.Hostname() // a host with no name is listed by its address
		key, _, _ := strings.Cut(r.status.Local.Join, "@")
		r.announcer = nearby.Announce(nearby.Card{
			Game: about.Game, Protocol: about.Protocol, Locked: about.Locked,
			Name: cmp.Or(options.Name, machine), Key: key, Page: r.status.Local.Page,
		}, r.listening())
		if err := r.announcer.Err(); err != nil {
			r.log.Warn("the host is not listed on the local network", "cause", err)
		}
	}
	r.MapPort(options.MapPort)
	return r
}

func (r *Reach) listening() netip.AddrPort { return r.host.Addr().(*net.UDPAddr).AddrPort() }

// Status does not wait, and may be called in every frame.
func (r *Reach) Status() Status {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.announcer != nil {
		r.status.Unlisted = r.announcer.Err()
	}
	return r.status
}

// MapPort starts asking the router to forward the host's ports, or removes what it gave. It does not wait.
// While they are forwarded, the host's invite links have the public address.
func (r *Reach) MapPort(on bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case on == (r.status.Router != NotAsked) || r.closed:
	case on:
		r.status.Router = Asking
		r.then(r.startMapping)
	default:
		r.show(NotAsked, portmap.Status{})
		r.then(r.stopMapping)
	}
}

// Close says goodbye to the network and removes the router's mappings, and waits for both.
func (r *Reach) Close() {
	if r.announcer != nil {
		r.announcer.Close()
	}
	r.mu.Lock()
	r.closed = true
	done := r.then(r.stopMapping)
	r.mu.Unlock()
	<-done
}

// then runs a step once those before it are done, or an old mapper could remove what a new one has made.
func (r *Reach) then(step func()) <-chan struct{} {
	before, done := r.steps, make(chan struct{})
	r.steps = done
	go func() {
		defer close(done)
		if before != nil {
			<-before
		}
		step()
	}()
	return done
}

func (r *Reach) startMapping() {
	ports := portmap.Ports{UDP: r.listening().Port()}
	if r.page != nil && !r.page.Addr().Addr().IsLoopback() {
		ports.TCP = r.page.Addr().Port()
	}
	r.mapper = portmap.Start(portmap.Options{Ports: ports, Listening: r.listening().Addr(), Name: r.host.About().Game, Changed: r.hear})
}

func (r *Reach) stopMapping() {
	if r.mapper != nil {
		r.mapper.Close()
		r.mapper = nil
	}
}

func (r *Reach) hear(news portmap.Status) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.status.Router == NotAsked:
	case news.Err != nil:
		r.show(Failed, news)
		r.log.Warn("the ports are not forwarded", "cause", news.Err)
	default:
		r.show(Forwarding, news)
		r.log.Info("the router forwards the ports", "by", news.By, "join", r.status.Public.Join, "page", r.status.Public.Page)
	}
}

// show changes the status, and the address in invite links.
func (r *Reach) show(stage Router, news portmap.Status) {
	s := &r.status
	if s.Router, s.Refusal, s.Public = stage, news.Err, (Way{}); stage == Forwarding {
		s.Public.Join = r.host.JoinString(netip.AddrPortFrom(news.Address, news.Ports.UDP).String())
	}
	if r.page == nil {
		return
	}
	s.Public.Page = r.page.SetForwarded(webpage.Forwarded{Address: news.Address, Page: news.Ports.TCP, Game: news.Ports.UDP})
	if err := r.host.SetPageURL(cmp.Or(s.Public.Page, s.Local.Page)); err != nil {
		r.log.Warn("invite links keep their old address", "cause", err)
	}
}
