package host

import (
	"crypto/sha256"
	"crypto/subtle"
	"maps"
	"net"
	"net/netip"
	"sync"

	"golang.org/x/time/rate"

	"example.com/headstart/net/internal/wire"
)

// maxGuessers bounds the addresses whose wrong passwords are remembered.
const maxGuessers = 4096

// door decides who may come in: how many, from where, and with what password.
type door struct {
	limits   Limits
	password string

	mu       sync.Mutex
	total    int
	inside   map[netip.Prefix]int
	guessers map[netip.Prefix]*rate.Limiter
}

func newDoor(limits Limits, password string) *door {
	return &door{limits: limits, password: password, inside: map[netip.Prefix]int{}, guessers: map[netip.Prefix]*rate.Limiter{}}
}

// origin returns the addresses that count as one with addr. Whoever has one IPv6 address has a /64.
func origin(addr net.Addr) netip.Prefix {
	udp, _ := addr.(*net.UDPAddr)
	ip := udp.AddrPort().Addr().Unmap().WithZone("")
	prefix, _ := ip.Prefix(min(ip.BitLen(), 64))
	if ip.IsLoopback() {
		prefix, _ = ip.Prefix(ip.BitLen())
	}
	return prefix
}

// enter counts a connection in, until leave is called.
func (d *door) enter(from netip.Prefix) (leave func(), err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.total >= d.limits.Connections:
		return nil, refuseAt(causeFull, "the host is full: it takes %d clients", d.limits.Connections)
	case d.inside[from] >= d.limits.PerAddress && !from.Addr().IsLoopback():
		return nil, refuseAt(causeAddress, "the host takes at most %d clients from one address", d.limits.PerAddress)
	}
	d.total++
	d.inside[from]++
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.total--
		if d.inside[from]--; d.inside[from] == 0 {
			delete(d.inside, from)
		}
	}, nil
}

// challenge checks a password. An address that keeps guessing is not told
// whether it was right, however many connections it opens at once.
func (d *door) challenge(from netip.Prefix, password string) error {
	if d.password == "" {
		return nil
	}
	if password == "" {
		return refuse(causePassword, wire.NeedsPassword)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.guessers) >= maxGuessers {
		maps.DeleteFunc(d.guessers, func(_ netip.Prefix, l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) })
	}
	guesses, known := d.guessers[from]
	if known && guesses.Tokens() < 1 || !known && len(d.guessers) >= maxGuessers {
		return refuse(causePassword, "too many wrong passwords: wait a few seconds and try again")
	}
	got, want := sha256.Sum256([]byte(password)), sha256.Sum256([]byte(d.password))
	if subtle.ConstantTimeCompare(got[:], want[:]) == 1 {
		return nil
	}
	if !known {
		guesses = guessPace.limiter()
		d.guessers[from] = guesses
	}
	guesses.Allow()
	return refuse(causePassword, wire.WrongPassword)
}
