package host

import (
	"crypto/sha256"
	"crypto/subtle"
	"maps"
	"net/netip"
	"sync"

	"golang.org/x/time/rate"

	"example.com/headstart/net/lobby"
)

// maxGuessers bounds the addresses whose wrong passwords are remembered.
const maxGuessers = 4096

// door decides who may come in: how many, from where, and with what password.
type door struct {
	limits   Limits
	password string

	mu        sync.Mutex
	connected headcount // whatever they have said
	admitted  headcount // those of them that have been let in
	guessers  map[netip.Prefix]*rate.Limiter
}

func newDoor(limits Limits, password string) *door {
	return &door{limits: limits, password: password, guessers: map[netip.Prefix]*rate.Limiter{}}
}

// headcount counts connections, in all and by where they are from.
type headcount struct {
	total int
	each  map[netip.Prefix]int
}

// enter counts a new connection until leave is called.
func (d *door) enter(from netip.Prefix) (leave func(), err error) {
	return d.count(&d.connected, from, maxReturning)
}

// admit gives a connection that has said hello one of the host's places, until
// leave is called. One that is returning to its seat gets a place in any case.
func (d *door) admit(from netip.Prefix, returning bool) (leave func(), err error) {
	if returning {
		return d.count(&d.admitted, from, maxReturning)
	}
	return d.count(&d.admitted, from, 0)
}

// count adds one to a headcount, unless that would take it more than slack past a limit.
func (d *door) count(heads *headcount, from netip.Prefix, slack int) (leave func(), err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case heads.total-slack >= d.limits.Connections:
		return nil, refuse(causeFull, lobby.HostFull, d.limits.Connections)
	case d.limits.spent(from, heads.each[from]-slack):
		return nil, refuse(causeAddress, lobby.AddressFull, d.limits.PerAddress)
	case heads.each == nil:
		heads.each = map[netip.Prefix]int{}
	}
	heads.total++
	heads.each[from]++
	return func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		heads.total--
		if heads.each[from]--; heads.each[from] == 0 {
			delete(heads.each, from)
		}
	}, nil
}

func (d *door) locked() bool { return d.password != "" }

// challenge checks a password. An address that keeps guessing is not told
// whether it was right, however many connections it opens at once.
func (d *door) challenge(from netip.Prefix, password string) error {
	if !d.locked() {
		return nil
	}
	if password == "" {
		return refuse(causePassword, lobby.PasswordNeeded)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.guessers) >= maxGuessers {
		maps.DeleteFunc(d.guessers, func(_ netip.Prefix, l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) })
	}
	guesses, known := d.guessers[from]
	if known && guesses.Tokens() < 1 || !known && len(d.guessers) >= maxGuessers {
		return refuse(causePassword, lobby.TooManyGuesses)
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
	return refuse(causePassword, lobby.WrongPassword)
}
