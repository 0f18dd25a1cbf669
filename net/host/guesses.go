package host

import (
	"context"
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// guesses limits how fast rooms' codes can be guessed, from each address and in all.
//
// Once a limit is spent, a right code cannot be let straight in, or a guesser could go on at any speed and
// only listen for a yes. Nor is it refused, or a guesser could shut everyone out. Instead all codes wait in line, and only a wrong one
// holds up the next. An address has one place at a time in the line that all share, so a guesser chiefly delays its own.
type guesses struct {
	all *turnstile

	mu   sync.Mutex
	each map[netip.Prefix]*turnstile
}

func newGuesses() *guesses {
	return &guesses{all: newTurnstile(allInvitesLimit), each: map[netip.Prefix]*turnstile{}}
}

// try calls guess when it is an address's turn, and reports whether that came in time.
func (g *guesses) try(ctx context.Context, from netip.Prefix, guess func() (wrong bool)) (tried bool) {
	ctx, cancel := context.WithTimeout(ctx, inviteWait)
	defer cancel()
	own := g.join(from)
	defer g.leave(own)
	attempt := func() (wrong bool) {
		wrong, tried = guess(), true
		own.turnUnspent = !wrong
		return wrong
	}
	own.pass(ctx, func() (wrong bool) {
		if !own.turnUnspent {
			return g.all.pass(ctx, attempt)
		}
		if wrong = attempt(); wrong {
			g.all.wrong.Reserve() // which those in line make up for
		}
		return wrong
	})
	return tried
}

// join returns an address's turnstile. It forgets any that is as good as new, so there are only as many as have lately guessed wrong.
func (g *guesses) join(from netip.Prefix) *turnstile {
	g.mu.Lock()
	defer g.mu.Unlock()
	maps.DeleteFunc(g.each, func(_ netip.Prefix, t *turnstile) bool {
		return t.users == 0 && t.wrong.Tokens() >= float64(t.wrong.Burst())
	})
	if g.each[from] == nil {
		g.each[from] = newTurnstile(inviteLimit)
	}
	g.each[from].users++
	return g.each[from]
}

func (g *guesses) leave(t *turnstile) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if t.users--; t.users == 0 {
		t.turnUnspent = false
	}
}

// turnstile lets guesses through one at a time, in the order in which they came, while there is a wrong one to spare.
type turnstile struct {
	turn  chan struct{} // is full while one is going through
	wrong *rate.Limiter
	users int // belongs to the guesses, under its lock
	// turnUnspent says that an address's turn in the shared line has had no wrong guess yet, so that a class goes through
	// together. It belongs to whoever is going through.
	turnUnspent bool
}

func newTurnstile(limit rateLimit) *turnstile {
	return &turnstile{turn: make(chan struct{}, 1), wrong: limit.limiter()}
}

// pass calls guess in its turn, unless ctx ends first, and reports whether it was wrong.
func (t *turnstile) pass(ctx context.Context, guess func() (wrong bool)) (wrong bool) {
	select {
	case t.turn <- struct{}{}:
		defer func() { <-t.turn }()
	case <-ctx.Done():
		return false
	}
	if lack := 1 - t.wrong.Tokens(); lack > 0 {
		pause(ctx, time.Duration(lack/float64(t.wrong.Limit())*float64(time.Second)))
	}
	if wrong = ctx.Err() == nil && guess(); wrong {
		t.wrong.Reserve()
	}
	return wrong
}
