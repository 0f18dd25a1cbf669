package host

import (
	"context"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func addressNumbered(n int) netip.Prefix {
	return netip.PrefixFrom(netip.AddrFrom4([4]byte{10, 0, byte(n >> 8), byte(n)}), 32)
}

func TestGuessersAreHeldToTheRateAndOnlyDelayARightCode(t *testing.T) {
	const span = time.Minute
	for name, c := range map[string]struct {
		addresses, each int
		limit           rateLimit
		right           int // the address that the right codes come from
		wait            time.Duration
	}{
		"one in the class":             {1, 1, inviteLimit, 0, time.Second},
		"all but one of its places":    {1, DefaultLimits().PerAddress - 1, inviteLimit, 0, inviteWait},
		"one somewhere else":           {1, DefaultLimits().PerAddress, inviteLimit, 1, 0},
		"a hundred addresses together": {100, 3, allInvitesLimit, 100, 11 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				g := newGuesses()
				ctx, cancel := context.WithTimeout(t.Context(), span)
				defer cancel()
				var all sync.WaitGroup
				var guessed atomic.Int64
				for i := range c.addresses * c.each {
					all.Go(func() {
						for ctx.Err() == nil {
							g.try(ctx, addressNumbered(i/c.each), func() bool { guessed.Add(1); return true })
						}
					})
				}
				time.Sleep(span / 2)
				for range 30 {
					all.Go(func() {
						began := time.Now()
						if tried := g.try(t.Context(), addressNumbered(c.right), func() bool { return false }); !tried {
							t.Error("a right code was turned away")
						} else if waited := time.Since(began); waited > c.wait {
							t.Errorf("a right code waited %v, want at most %v", waited, c.wait)
						}
					})
				}
				all.Wait()
				if most := int64(c.limit.burst) + int64(float64(c.limit.perSecond)*span.Seconds()); guessed.Load() > most || guessed.Load() < most-2 {
					t.Errorf("%d guesses in %v, want %d", guessed.Load(), span, most)
				}
				time.Sleep(span)
				if g.join(addressNumbered(0)); len(g.each) != 1 {
					t.Errorf("%d addresses are remembered", len(g.each))
				}
			})
		})
	}
}
