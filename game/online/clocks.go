package online

import (
	"time"

	"example.com/headstart/game"
	"example.com/headstart/net/lobby"
	"example.com/headstart/net/record"
	"example.com/headstart/predict"
)

// Source says who played a side, and so how much is known of what they saw.
type Source uint8

// The sources.
const (
	// Unplayed is the neutral side, which the rules move.
	Unplayed Source = iota
	// Bot has no screen. It acts on the host's state, through its fog, with no delay.
	Bot
	// Script has no screen either, but may aim its casts as if it saw others some Delay ago.
	Script
	// Estimated is a person whose clocks the host has worked out from the round trip.
	Estimated
	// Reported is a person whose client has said what times it draws.
	Reported
)

// Person reports whether the side had a client, and so a screen and a link.
func (s Source) Person() bool { return s >= Estimated }

// Clocks says how one player's screen stood to the host's clock.
type Clocks struct {
	Player game.Player
	Name   string
	Source Source
	// Own units are drawn Lead ahead of the host, which is negative with prediction off, and others Delay behind it.
	RoundTrip, Lead, Delay time.Duration
}

// OneWay is half the round trip. Nothing measures the two directions apart.
func (c Clocks) OneWay() time.Duration { return c.RoundTrip / 2 }

// maxClock bounds what a file can say of a link, and so how many ticks a screen has to look through.
const maxClock = 2 * time.Second

func bounded(m record.Milliseconds, least time.Duration) time.Duration {
	return min(max(m.Duration(), least), maxClock)
}

// Clocks returns a player's, in this tick.
func (t *Recorded) Clocks(p game.Player) Clocks {
	seat, seated := t.Seat(p)
	c := Clocks{Player: p, Name: lobby.CleanText(seat.Name, lobby.MaxName)}
	switch {
	case !seated:
	case seat.Connected && !seat.Bot:
		c.Source, c.RoundTrip, c.Lead, c.Delay = Estimated, bounded(seat.RoundTrip, 0), bounded(seat.Lead, -maxClock), bounded(seat.Delay, 0)
		if seat.Reported {
			c.Source = Reported
		}
	default:
		c.Source = Bot
		for _, s := range t.frame.State.stored.scripts {
			if s.Player == p {
				c.Source, c.Delay = Script, bounded(s.Lag, 0)
			}
		}
	}
	return c
}

// lookup reads an archive for code that asks it many things. After an error every tick is empty, and err says why.
type lookup struct {
	archive Archive
	rules   *game.Rules
	mover   *game.Mover
	err     error
}

func newLookup(a Archive) lookup { return lookup{archive: a, rules: a.playedBy()} }

func (l *lookup) at(tick game.Tick) *Recorded {
	if l.err == nil {
		var t *Recorded
		if t, l.err = l.archive.At(tick); l.err == nil {
			return t
		}
	}
	return &Recorded{State: new(game.State), rules: l.rules}
}

// span returns a duration in ticks.
func (l *lookup) span(d time.Duration) predict.Moment {
	return predict.Moment(d.Seconds() * float64(l.rules.TickRate))
}

// where returns the place at a moment of a unit that is known to have been as given at some tick. Past
// its death, or the archive's end, it walks on as it does on its owner's screen, where word of that has yet to come.
func (l *lookup) where(u game.Unit, known game.Tick, m predict.Moment) predict.Vec {
	tick, share := max(m, 0).Split()
	place := func(tick game.Tick) predict.Vec {
		for back := tick; back == tick || back > known; back-- {
			if t := l.at(back); t.Tick <= back && game.Find(t.Units, u.ID) != nil {
				u, known = *game.Find(t.Units, u.ID), t.Tick
				break
			}
		}
		if l.mover == nil && known < tick {
			l.mover = game.NewMover(*l.rules)
		}
		alone := []game.Unit{u}
		for known = max(known, tick-l.rules.TickRate.Ticks(2*maxClock)); known < tick; known++ {
			l.mover.Coast(known+1, alone, nil)
		}
		u = alone[0]
		return tiles(u.Pos)
	}
	from := place(game.Tick(tick))
	return predict.Lerp(from, place(game.Tick(tick)+1), share)
}
