package client

import (
	"math"

	"example.com/headstart/net/replicate"
)

// lossGauge measures the link by the numbers on the host's datagrams. The buffer goes
// by ticks instead, since a snapshot that the host never sent is as much missed there.
type lossGauge struct {
	newest     replicate.Seq
	sent, came float64 // each fades, by the datagram
}

// count notes a datagram's arrival. One that was overtaken makes good the gap that it left.
func (g *lossGauge) count(seq replicate.Seq) {
	const outage = 16 // a gap this long is not loss
	if gap := seq - g.newest; gap > 0 {
		if g.newest == 0 || gap >= outage {
			gap = 1
		}
		fade := math.Pow(1-1.0/lossMemory, float64(gap))
		g.newest, g.sent, g.came = seq, g.sent*fade+float64(gap), g.came*fade
	}
	g.came++
}

// share returns how many of the recent datagrams never came, from 0 to 1.
func (g *lossGauge) share() float64 { return max(g.sent-g.came, 0) / max(g.sent, 1) }
