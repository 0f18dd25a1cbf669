package nearby

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/miekg/dns"
	"golang.org/x/net/ipv4"

	"example.com/headstart/net/fault"
)

const (
	maxPacket = 9000 // bytes, as RFC 6762 allows
	// rescanTime is how soon a network is noticed that the machine has joined or left.
	rescanTime = 3 * time.Second
)

var group = netip.MustParseAddrPort("224.0.0.251:5353")

var errNoNetwork = fault.Errorf("mdns.no_network", "this machine is on no local IPv4 network")

// A link is the mDNS group on one of the machine's networks.
type link struct {
	own   netip.Prefix // this machine's address there, and the network's size
	heard <-chan packet
	send  func(message *dns.Msg, to netip.AddrPort)
}

type packet struct {
	*dns.Msg
	from netip.AddrPort
}

// links runs a function on each of the machine's networks, as they come and go.
type links struct {
	only  netip.Addr // the one address whose network is wanted, unless it is unspecified
	serve func(context.Context, link)

	stop    context.CancelFunc
	running sync.WaitGroup
	open    map[netip.Prefix]context.CancelFunc

	mu  sync.Mutex
	err error
}

func onLinks(only netip.Addr, serve func(context.Context, link)) *links {
	ctx, stop := context.WithCancel(context.Background())
	l := &links{only: only.Unmap(), serve: serve, stop: stop, open: map[netip.Prefix]context.CancelFunc{}}
	l.err = l.rescan(ctx)
	l.running.Go(func() {
		for {
			select {
			case <-time.After(rescanTime):
			case <-ctx.Done():
				return
			}
			err := l.rescan(ctx)
			l.mu.Lock()
			l.err = err
			l.mu.Unlock()
		}
	})
	return l
}

// Err says why no network is in use, if none is. It is tried again every few seconds.
func (l *links) Err() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.err
}

// Close stops, and waits for the sockets to close. A host says goodbye first.
func (l *links) Close() {
	l.stop()
	l.running.Wait()
}

func (l *links) rescan(ctx context.Context) error {
	networks, failure := networks(), errNoNetwork
	if !l.only.IsUnspecified() {
		failure = fault.Errorf("mdns.bound", "the host listens on %s alone, which is on no local IPv4 network", l.only)
	}
	for own, leave := range l.open {
		if networks[own] == nil {
			leave()
			delete(l.open, own)
		}
	}
	for own, device := range networks {
		if l.open[own] != nil || !l.only.IsUnspecified() && l.only != own.Addr() {
			continue
		}
		socket, err := net.ListenMulticastUDP("udp4", device, net.UDPAddrFromAddrPort(group))
		if err != nil {
			failure = fault.Errorf("mdns.unusable", "cannot use multicast DNS: %w", err)
			continue
		}
		// Without these a link still works, but for programs on this machine and for the strictest peers.
		options := ipv4.NewPacketConn(socket)
		_, _ = options.SetMulticastLoopback(true), options.SetMulticastTTL(255)
		joined, leave := context.WithCancel(ctx)
		l.open[own] = leave
		l.running.Go(func() { l.run(joined, own, socket) })
	}
	if len(l.open) > 0 {
		return nil
	}
	return failure
}

func (l *links) run(ctx context.Context, own netip.Prefix, socket *net.UDPConn) {
	defer socket.Close()
	heard := make(chan packet)
	l.running.Go(func() {
		buffer := make([]byte, maxPacket)
		for {
			n, from, err := socket.ReadFromUDPAddrPort(buffer)
			if errors.Is(err, net.ErrClosed) {
				return
			}
			if p, ok := readPacket(buffer[:n], from, own); ok && err == nil {
				select {
				case heard <- p:
				case <-ctx.Done():
					return
				}
			}
		}
	})
	l.serve(ctx, link{own, heard, func(message *dns.Msg, to netip.AddrPort) {
		if packed, err := message.Pack(); err == nil {
			_, _ = socket.WriteToUDPAddrPort(packed, to) // as good as lost on the way, which the protocol allows for
		}
	}})
}

// readPacket takes only what comes from the link's own network. The socket also hears the machine's
// other links, and anyone who can reach its port, whom an answer would make this host an amplifier for.
func readPacket(data []byte, from netip.AddrPort, own netip.Prefix) (packet, bool) {
	p := packet{new(dns.Msg), from}
	return p, own.Contains(from.Addr()) && p.Unpack(data) == nil && p.Opcode == dns.OpcodeQuery && p.Rcode == dns.RcodeSuccess
}

// networks returns the machine's IPv4 addresses on devices that carry multicast. A tunnel is not nearby.
func networks() map[netip.Prefix]*net.Interface {
	const wanted, unwanted = net.FlagUp | net.FlagMulticast, net.FlagLoopback | net.FlagPointToPoint
	found := map[netip.Prefix]*net.Interface{}
	devices, _ := net.Interfaces() // what cannot be listed cannot be used
	for _, device := range devices {
		if device.Flags&(wanted|unwanted) != wanted {
			continue
		}
		addresses, _ := device.Addrs()
		for _, address := range addresses {
			if own, err := netip.ParsePrefix(address.String()); err == nil && own.Addr().Is4() {
				found[own] = &device
			}
		}
	}
	return found
}
