package online

import (
	"example.com/headstart/game"
	"example.com/headstart/net/record"
	"example.com/headstart/predict"
)

// Cargo says what a [Flight] carries.
type Cargo uint8

// The cargoes.
const (
	Snapshot Cargo = iota // from the host
	Input                 // to the host: a datagram that acknowledges snapshots, and repeats any orders
	Order                 // to the host, in whichever input got there first
)

// Fate is what became of a [Flight].
type Fate uint8

// The fates.
const (
	Arrived Fate = iota
	Lost         // or overtaken, and so never read
	Unknown      // the host has had no word of it
)

// Flight is one message between the host and a player. The host's end of it is recorded,
// and the player's is half a round trip from that.
type Flight struct {
	Player game.Player
	Cargo  Cargo
	Fate   Fate
	// Left and Due are when it set out and when it arrived, or would have. An order then waited until it was Applied.
	Left, Due, Applied predict.Moment
}

// linkTicks is how many ticks of traffic an [Inquiry] keeps ready.
const linkTicks = 1024

// links is each player's traffic in one tick.
type links struct {
	tick  game.Tick
	read  bool
	seats [game.MaxPlayers + 1]record.Seat
}

func (q *Inquiry) link(p game.Player, tick game.Tick) *record.Seat {
	l := &q.links[tick%linkTicks]
	if !l.read || l.tick != tick {
		*l = links{tick: tick, read: true}
		if t := q.at(tick); t.Tick == tick {
			for p := range l.seats {
				l.seats[p], _ = t.Seat(game.Player(p))
			}
			for _, o := range t.Orders {
				if seat := &l.seats[o.Player]; seat.Bot {
					seat.Orders, seat.Waited, seat.RoundTrip = 1, 0, 0
				}
			}
		}
	}
	return &l.seats[p]
}

// Flights appends a player's messages that were under way at any time between two moments, which are at most five seconds apart.
func (q *Inquiry) Flights(flights []Flight, p game.Player, from, to predict.Moment) []Flight {
	first, last := q.archive.Ticks()
	// Word of a loss comes later, and what has just left the player reaches the record later too.
	first, last = max(first, game.Tick(from-q.span(maxClock/2)), 0), min(last, game.Tick(to)+record.LossSpan)
	add := func(f Flight) {
		if f.Player, f.Applied = p, max(f.Applied, f.Due); f.Left <= to && f.Applied >= from {
			flights = append(flights, f)
		}
	}
	var lost uint64 // bit n is for the snapshot that was sent n ticks before the one in hand
	// Going back in time, each snapshot is met after all that the host went on to hear of it.
	for tick := last; tick >= first; tick-- {
		seat, now := *q.link(p, tick), predict.Moment(tick)
		way := q.span(bounded(seat.RoundTrip, 0) / 2)
		if lost = lost>>1 | uint64(seat.Lost); seat.Inputs > 0 {
			add(Flight{Cargo: Input, Left: now - 0.5 - way, Due: now - 0.5})
		}
		if seat.InputsLost > 0 { // they were due some time since the last that came
			before := tick - 1
			for before > first && q.link(p, before).Inputs == 0 {
				before--
			}
			for i := range seat.InputsLost {
				due := now - 0.5 - predict.Moment(tick-before)*predict.Moment(i+1)/(predict.Moment(seat.InputsLost)+1)
				add(Flight{Cargo: Input, Fate: Lost, Left: due - way, Due: due})
			}
		}
		if seat.Orders > 0 {
			due := now - q.span(bounded(seat.Waited, 0))
			add(Flight{Cargo: Order, Left: due - way, Due: due, Applied: now})
		}
		if f := (Flight{Cargo: Snapshot, Left: now, Due: now + way}); seat.Sent > 0 {
			if lost&1 != 0 {
				f.Fate = Lost
			} else if !q.answered(p, tick, last, way) {
				f.Fate = Unknown
			}
			add(f)
		}
	}
	return flights
}

// answered reports whether an input that left after a tick's snapshot was due came soon enough for a loss to be recorded.
func (q *Inquiry) answered(p game.Player, sent, last game.Tick, way predict.Moment) bool {
	for tick := sent + game.Tick(2*way) + 1; tick <= min(last, sent+record.LossSpan-1); tick++ {
		if q.link(p, tick).Inputs > 0 {
			return true
		}
	}
	return false
}
