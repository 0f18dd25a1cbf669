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

// maxFailedLogins bounds the addresses whose wrong passwords are remembered.
const maxFailedLogins = 4096

// admission decides who may come in: how many, from where, and with what password.
type admission struct {
	limits   Limits
	password string

	mu           sync.Mutex
	connected    headcount // whatever they have said
	admitted     headcount // those of them that have been let in
	failedLogins map[netip.Prefix]*rate.Limiter
}

// headcount counts connections, in all and by where they are from.
type headcount struct {
	total int
	each  map[netip.Prefix]int
}

// count adds a connection to a headcount until leave is called, unless that would
// pass a limit. One that may be returning to its seat can go some way past.
func (a *admission) count(heads *headcount, from netip.Prefix, returning bool) (leave func(), err error) {
	slack := 0
	if returning {
		slack = maxReturning
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	switch {
	case heads.total-slack >= a.limits.Connections:
		return nil, refuse(causeFull, lobby.HostFull, a.limits.Connections)
	case a.limits.spent(from, heads.each[from]-slack):
		return nil, refuse(causeAddress, lobby.AddressFull, a.limits.PerAddress)
	case heads.each == nil:
		heads.each = map[netip.Prefix]int{}
	}
	heads.total++
	heads.each[from]++
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		heads.total--
		if heads.each[from]--; heads.each[from] == 0 {
			delete(heads.each, from)
		}
	}, nil
}

// checkPassword refuses a wrong or missing one. An address that keeps guessing is not told
// whether it was right, however many connections it opens at once.
func (a *admission) checkPassword(from netip.Prefix, password string) error {
	if a.password == "" {
		return nil
	}
	if password == "" {
		return refuse(causePassword, lobby.PasswordNeeded)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.failedLogins) >= maxFailedLogins {
		maps.DeleteFunc(a.failedLogins, func(_ netip.Prefix, l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) })
	}
	guesses, known := a.failedLogins[from]
	if known && guesses.Tokens() < 1 || !known && len(a.failedLogins) >= maxFailedLogins {
		return refuse(causePassword, lobby.TooManyGuesses)
	}
	got, want := sha256.Sum256([]byte(password)), sha256.Sum256([]byte(a.password))
	if subtle.ConstantTimeCompare(got[:], want[:]) == 1 {
		return nil
	}
	if !known {
		guesses = guessLimit.limiter()
		a.failedLogins[from] = guesses
	}
	guesses.Allow()
	return refuse(causePassword, lobby.WrongPassword)
}
