package instrument

import (
	"slices"
	"time"

	"example.com/headstart/game"
	"example.com/headstart/game/online"
)

const (
	// Listed is how many incidents a [Docket] offers.
	Listed = 6
	// Lookback is how far before the present it looks for them, when it starts or after a seek.
	Lookback = 8 * time.Second
	// mostKept bounds those that it remembers, for playing backward.
	mostKept = 512
)

// Docket is the recent shots, deaths and corrections, which are over too soon to be clicked themselves. The zero value has none.
type Docket struct {
	// Recent starts with the newest. An empty place has no Kind.
	Recent [Listed]online.Incident

	found    []filed   // in order of tick
	from, to game.Tick // that have been searched; to is not included
}

// filed is an incident, and the tick that has it. A correction reaches the host after it has happened.
type filed struct {
	tick game.Tick
	online.Incident
}

// Update searches the ticks up to now that it has not yet. While it is held, as by the cursor, its list stays as it is.
func (d *Docket) Update(search func(game.Tick) []online.Incident, now game.Tick, rate game.TickRate, held bool) {
	first := now - rate.Ticks(Lookback)
	if now < d.from || first > d.to {
		d.found, d.from, d.to = d.found[:0], first, first
	}
	for ; d.from > first; d.from-- {
		for _, in := range slices.Backward(search(d.from - 1)) {
			d.found = slices.Insert(d.found, 0, filed{d.from - 1, in})
		}
	}
	for ; d.to <= now; d.to++ {
		for _, in := range search(d.to) {
			d.found = append(d.found, filed{d.to, in})
		}
	}
	for len(d.found) > mostKept && d.found[0].tick < first {
		d.from, d.found = max(d.from, d.found[0].tick+1), d.found[1:]
	}
	d.found = slices.DeleteFunc(d.found, func(f filed) bool { return f.tick < d.from || f.tick > now })
	if d.to = now + 1; held {
		return
	}
	clear(d.Recent[:])
	for i := range min(len(d.found), Listed) {
		d.Recent[i] = d.found[len(d.found)-1-i].Incident
	}
}
