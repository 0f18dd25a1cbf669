package host

import (
	"testing"
	"time"

	"example.com/headstart/net/internal/transport"
)

func TestAClaimReachesNoFurtherBackThanTheLinkExplains(t *testing.T) {
	const ms, applied = time.Millisecond, 10 * time.Second
	for name, c := range map[string]struct{ rtt, waited, claimed, want time.Duration }{
		"honest":            {rtt: 200 * ms, waited: 50 * ms, claimed: 300 * ms, want: 300 * ms},
		"too old":           {rtt: 200 * ms, waited: 50 * ms, claimed: 900 * ms, want: 600 * ms},
		"stamped far ahead": {rtt: 200 * ms, waited: 800 * ms, claimed: 900 * ms, want: 670 * ms},
		"in the future":     {rtt: 200 * ms, claimed: -300 * ms},
		"on a dire link":    {rtt: 3 * time.Second, claimed: 3 * time.Second, want: time.Second},
	} {
		allowed := allowance(transport.Path{RTT: c.rtt}, Sync{TickRate: 30, SnapshotRate: 10}, applied-c.waited, 300)
		if got := allowed.Behind(applied - c.claimed); got != c.want {
			t.Errorf("%s: %v back, want %v", name, got, c.want)
		}
	}
}
