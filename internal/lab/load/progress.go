package load

import (
	"time"

	"example.com/headstart/game"
)

// leastGap is the shortest wait for a new tick that counts as a [Break] by itself.
const leastGap = 5 * frameInterval / 2

// Break is a gap in one client's play, a move to another host or a step back, or all three.
type Break struct {
	// Since is the last frame that had a new tick, and Gap the time until the next that did.
	Since time.Time
	Gap   time.Duration
	// Back is by how much that next tick was earlier.
	Back  time.Duration
	Moved bool
	// ForResult says that it was only a wait for the result, which a host holds back until its store has it.
	ForResult bool
}

// progress follows a match's ticks as one client hears of them.
type progress struct {
	rate game.TickRate

	// The last frame that had a new tick.
	at   time.Time
	tick game.Tick
	host string

	furthest game.Tick
	// heard is for how long the client has had new ticks in each frame: the match's time, with the gaps left out.
	heard time.Duration
}

// hear takes in a frame, and adds what it shows to seen.
func (p *progress) hear(seen *Seen, now time.Time, tick game.Tick, host string, over bool) {
	if p.at.IsZero() {
		p.at, p.tick, p.host, p.furthest = now, tick, host, tick
	}
	if tick == p.tick {
		return
	}
	b := Break{Since: p.at, Gap: now.Sub(p.at), Back: p.rate.Duration(max(p.tick-tick, 0)), Moved: host != p.host}
	if b.ForResult = over && !b.Moved && b.Back == 0; b.Gap >= leastGap || b.Back > 0 || b.Moved {
		seen.add(b)
	}
	seen.Ticks, seen.Played = seen.Ticks+tick-p.tick, seen.Played+b.Gap
	p.at, p.tick, p.host, p.furthest, p.heard = now, tick, host, max(p.furthest, tick), p.heard+min(b.Gap, frameInterval)
}

// add notes a break. A client may learn of its new host some frames apart from the first tick there, which is still one break.
func (s *Seen) add(b Break) {
	if n := len(s.Breaks); n > 0 {
		if last := &s.Breaks[n-1]; b.Since.Sub(last.Since) < last.Gap+leastGap && (b.Gap < leastGap || last.Gap < leastGap) {
			last.Gap, last.Back, last.Moved = max(last.Gap, b.Gap), max(last.Back, b.Back), last.Moved || b.Moved
			last.ForResult = last.ForResult && b.ForResult
			return
		}
	}
	s.Breaks = append(s.Breaks, b)
}
