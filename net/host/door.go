package host

import (
	"crypto/sha256"
	"crypto/subtle"
	"maps"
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

// pass is a connection's place in the door's count.
type pass struct {
	from netip.Prefix
	// crowded, if set, is the refusal that it gets unless it has a seat to return to.
	crowded error
}

// enter counts a connection in, until it leaves.
func (d *door) enter(from netip.Prefix) (pass, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if err := d.crowding(from, maxReturning); err != nil {
		return pass{}, err
	}
	p := pass{from, d.crowding(from, 0)}
	d.total++
	d.inside[from]++
	return p, nil
}

// crowding returns the refusal for one more connection, if it would be more than slack past a limit.
func (d *door) crowding(from netip.Prefix, slack int) error {
	switch {
	case d.total-slack >= d.limits.Connections:
		return refuseAt(causeFull, "the host is full: it takes %d clients", d.limits.Connections)
	case d.limits.spent(from, d.inside[from]-slack):
		return refuseAt(causeAddress, "the host takes at most %d clients from one address", d.limits.PerAddress)
	}
	return nil
}

func (d *door) leave(p pass) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.total--
	if d.inside[p.from]--; d.inside[p.from] == 0 {
		delete(d.inside, p.from)
	}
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
		return refuse(causePassword, wire.TooManyGuesses)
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
